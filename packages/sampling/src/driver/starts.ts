// Dispersed starting states. Chains that agree prove little if they all began in one basin, and random states all fall
// into the widest basin, which need not be the heaviest. So most starts are chosen to be awkward: every variable at the
// same value, the opposite of wherever earlier chains settled, and a well-connected variable held where none has been.

import {
  type Assignment,
  type FactorGraph,
  innerGate,
  makeTransitive,
  type Random,
  type StopSignal,
  valueCount,
  type Weights,
} from "@markov-logic/graph";
import { GibbsKernel } from "../kernels/gibbs.js";
import type { Plan, Tally } from "../kernels/kernel.js";
import { emptyTally } from "../kernels/tally.js";
import { climb, moveTo, repair } from "./feasible.js";

const MAX_UNIFORM_STARTS = 12;
const SETTLING_STEPS = 3;
const ANNEALING_STEPS = 10;
const REGROUPINGS = 3;
const HEAVY_FEATURES = 32;

export interface Starts {
  /** All feasible, unless `feasible` is 0. */
  readonly states: Assignment[];
  /** The share of the tries that found a feasible state. The others were replaced by copies. */
  readonly feasible: number;
  readonly work: number;
}

/** At least eight starts. Finding a feasible state for each may take `effort` work. With `searching`, one is a MAP state. */
export function dispersedStarts(
  plan: Plan,
  random: Random,
  effort: number,
  searching: boolean,
  signal?: StopSignal,
): Starts {
  const { graph, weights, partitions = [] } = plan;
  const kernel = new GibbsKernel({ graph, weights, partitions, kernel: "gibbs" });
  const { walker } = kernel;
  const { state } = walker;
  const sizes = Array.from({ length: graph.variableCount }, (_, variable) => valueCount(graph, variable));
  const seen = emptyTally({ graph });
  const ignored = emptyTally({ graph });
  const found: Assignment[] = [];
  let tries = 0;

  const settle = (tally: Tally, steps: number): void => {
    for (let step = 0; step < steps; step++) kernel.step(random, tally);
  };
  const mend = (work: number): boolean => {
    // Local search cannot regroup records, but the kernel's own moves never break more than they mend.
    for (let step = 0; !repair(walker, random, work, signal) && partitions.length > 0 && step < REGROUPINGS; step++) {
      settle(ignored, ANNEALING_STEPS);
    }
    return state.broken.size === 0;
  };
  const begin = (values: ArrayLike<number>): void => {
    const assignment = Int32Array.from(values);
    for (const partition of partitions) makeTransitive(graph, partition, assignment);
    moveTo(walker, assignment);
  };
  const keep = (): void => {
    tries++;
    if (mend(effort)) found.push(state.assignment());
    settle(ignored, SETTLING_STEPS - 1);
    settle(seen, 1);
  };

  const largest = sizes.reduce((most, size) => Math.max(most, size), 2);
  // Hard features seldom let every variable have the same value.
  const uniform = Math.min(largest, graph.hard.includes(1) ? 3 : MAX_UNIFORM_STARTS);
  for (let value = 0; value < uniform; value++) {
    begin(sizes.map((size) => Math.round((value * (size - 1)) / (uniform - 1))));
    keep();
  }
  begin(sizes.map((size) => random.below(size)));
  keep();
  begin(sizes.map((_, variable) => leastSeen(graph, seen.slots, variable)));
  keep();
  begin(
    pleaseHeavyFeatures(
      graph,
      weights,
      sizes.map((size) => random.below(size)),
    ),
  );
  keep();

  for (let step = 0; step < ANNEALING_STEPS; step++) {
    walker.beta = step / ANNEALING_STEPS;
    walker.penalty = 1 + step;
    settle(ignored, 1);
  }
  walker.beta = 1;
  walker.penalty = Infinity;
  if (searching) climb(walker, weights, random, Math.min(effort, 1000 * graph.inputs.length), signal);
  keep();

  const influence = influences(graph, weights);
  for (let held = 0; held < 2; held++) {
    const merit = influence.map((size, variable) => {
      const unseen = seen.slots[graph.slotStart[variable] + leastSeen(graph, seen.slots, variable)] < 0.1;
      return unseen && !walker.reserved[variable] ? size * (1 + random.float()) : 0;
    });
    const variable = merit.reduce((best, each, at) => (each > merit[best] ? at : best), 0);
    if (merit[variable] > 0) {
      state.flip(graph.slotStart[variable] + leastSeen(graph, seen.slots, variable));
      walker.reserved[variable] = 1;
      // The value may well be impossible, so it gets less effort.
      mend(effort / 10);
      settle(ignored, SETTLING_STEPS);
      walker.reserved[variable] = 0;
      influence[variable] = 0;
    } else begin(sizes.map((size) => random.below(size)));
    keep();
  }

  const pool = found.length > 0 ? found : [state.assignment()];
  const states = Array.from({ length: tries }, (_, chain) => pool[chain % pool.length]);
  return { states, feasible: found.length / tries, work: state.work };
}

function leastSeen({ slotStart }: FactorGraph, seen: Float64Array, variable: number): number {
  let least = slotStart[variable];
  for (let slot = least + 1; slot < slotStart[variable + 1]; slot++) if (seen[slot] < seen[least]) least = slot;
  return least - slotStart[variable];
}

/** How much weight reads each variable, a hard feature or an inner gate counting as a heavy one. */
function influences(graph: FactorGraph, weights: Weights): Float64Array {
  const sums = new Float64Array(graph.variableCount);
  for (let gate = 0; gate < graph.gateCount; gate++) {
    const weight = gate >= graph.featureCount || graph.hard[gate] ? 5 : Math.abs(weights.features[gate]);
    for (let at = graph.inputStart[gate]; at < graph.inputStart[gate + 1]; at++) {
      if (graph.inputs[at] >= 0) sums[graph.slotVariable[graph.inputs[at] >> 1]] += weight;
    }
  }
  return sums;
}

/** Changes `values` to earn the heaviest long features. A long conjunction is a mode with no basin around it. */
function pleaseHeavyFeatures(graph: FactorGraph, weights: Weights, values: number[]): number[] {
  const { inputStart, inputs } = graph;
  const force = (gate: number, truth: boolean): void => {
    const count = truth ? graph.atLeast[gate] : graph.atLeast[gate] > 0 ? 0 : Infinity;
    for (let at = inputStart[gate]; at < inputStart[gate + 1]; at++) {
      const input = inputs[at];
      const wanted = at - inputStart[gate] < count !== Boolean((input < 0 ? ~input : input) & 1);
      if (input < 0) force(innerGate(input), wanted);
      else {
        const variable = graph.slotVariable[input >> 1];
        const value = (input >> 1) - graph.slotStart[variable];
        if (wanted) values[variable] = value;
        else if (values[variable] === value) values[variable] = (value + 1) % valueCount(graph, variable);
      }
    }
  };
  const heavy: number[] = [];
  for (let feature = 0; feature < graph.featureCount; feature++) {
    const inner = inputs[inputStart[feature]] < 0;
    const long = inner || inputStart[feature + 1] - inputStart[feature] > 3;
    if (long && !graph.hard[feature] && Math.abs(weights.features[feature]) > 2) heavy.push(feature);
  }
  heavy.sort((a, b) => Math.abs(weights.features[a]) - Math.abs(weights.features[b]));
  for (const feature of heavy.slice(-HEAVY_FEATURES)) force(feature, weights.features[feature] > 0);
  return values;
}
