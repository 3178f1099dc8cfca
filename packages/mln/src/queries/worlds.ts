// Worlds drawn from the distribution: independently where a component can be solved exactly, and otherwise from Markov
// chains, thinned until successive draws differ about as often as independent draws with the true marginals would.

import {
  type Assignment,
  type Executor,
  type FactorGraph,
  InfeasibleError,
  inputHolds,
  Random,
  type RunOptions,
  subgraph,
  TooLargeError,
  TRUE,
  type WeightedGraph,
} from "@markov-logic/graph";
import { OptionError, printFormula } from "@markov-logic/logic-core";
import { PersistentChains, sampleMarginals } from "@markov-logic/sampling";
import { ExactSolver } from "@markov-logic/solvers";
import { ground } from "../ground/index.js";
import { namingContradictions } from "../infer/contradiction.js";
import { type ProblemOptions, readProblem } from "../infer/problem.js";
import { findsFeasible } from "../map/feasibility.js";
import { variablesRead } from "./trees.js";

/** A model, its evidence, the atoms to report and how many worlds to draw. */
export interface SampleOptions extends ProblemOptions {
  /** Default 1. */
  readonly count?: number;
  readonly executor?: Executor;
}

/** Each world is the list of its true query atoms, apart from those that the evidence gives. */
export interface SampledWorlds extends Iterable<string[]> {
  readonly openPredicates: readonly string[];
  /** Whether the worlds are exact, independent draws. */
  readonly exact: boolean;
  /** False if Markov chains were needed and did not pass their test of mixing. */
  readonly converged: boolean;
}

const MAX_VALUES = 2 ** 28;
const CHAINS = 4;
const PILOT_DRAWS = 100;
/** The visits to inputs that all pilot runs of one component may make. */
const PILOT_WORK = 2e9;
const REFERENCE_TOLERANCE = 0.01;

/** Draws worlds given the evidence. Throws as `infer` does. */
export async function sampleWorlds(options: SampleOptions): Promise<SampledWorlds> {
  const { count = 1, seed = 0, signal } = options;
  if (!(Number.isSafeInteger(count) && count > 0))
    throw new OptionError(`count must be a whole number above 0, not ${count}`);
  const problem = readProblem(options);
  if (problem.formulas.length > 0)
    throw new OptionError(`the query ${printFormula(problem.formulas[0])} is a formula, and a world lists only atoms`);
  if (problem.options.query.length === 0) throw new OptionError("the query is empty: name a predicate or an atom");
  return namingContradictions(problem, async () => {
    const network = ground(problem.model, problem.evidence, problem.options);
    const { graph, weights } = network;
    // Each world also costs about as much as 64 values in bookkeeping.
    const most = Math.floor(MAX_VALUES / (graph.variableCount + 64));
    if (count > most) throw new TooLargeError(`at most ${most} worlds of this size can be drawn in one run`);
    let converged = await findsFeasible(graph, options);
    const random = Random.seeded(seed);
    const { samples, unsolved } = new ExactSolver().sample(graph, weights, count, () => random.float(), { signal });
    const answers = network.answers();
    const wanted = variablesRead(graph, answers.literals);
    const parts = unsolved.filter(({ variables }) => variables.some((v) => wanted[v]));
    for (const { variables, features } of parts) {
      const keep = (index: number, state: Assignment): void => {
        for (let v = 0; v < state.length; v++) samples[index][variables[v]] = state[v];
      };
      const mixed = await drawByChains(subgraph(graph, weights, variables, features), count, keep, {
        ...options,
        seed: random.below(2 ** 31),
      });
      converged &&= mixed;
    }
    const holds = (literal: number, state: Assignment): boolean =>
      literal < 0 ? literal === TRUE : inputHolds(graph, literal, state);
    return {
      openPredicates: network.openPredicates,
      exact: parts.length === 0,
      converged,
      *[Symbol.iterator]() {
        for (const state of samples)
          yield [...answers.literals.keys()]
            .filter((at) => holds(answers.literals[at], state))
            .map((at) => answers.text(at));
      },
    };
  });
}

async function drawByChains(
  source: WeightedGraph,
  count: number,
  keep: (index: number, state: Assignment) => void,
  options: RunOptions & { readonly executor?: Executor },
): Promise<boolean> {
  const { graph, weights } = source;
  const { seed, signal, onProgress, executor } = options;
  const reference = await sampleMarginals(graph, weights, {
    seed,
    signal,
    onProgress,
    executor,
    tolerance: REFERENCE_TOLERANCE,
  });
  const chains = startChains(source, seed);
  const draw = (sweeps: number): Assignment[] => {
    if (!signal?.aborted) chains.sample(1, { burnIn: sweeps - 1, expectations: false });
    return chains.states();
  };
  const pilotCost = CHAINS * PILOT_DRAWS * (graph.inputs.length + graph.slotVariable.length);
  let thinning = 1;
  let mixed = false;
  while (!mixed && !signal?.aborted && (thinning === 1 || 4 * thinning * pilotCost <= PILOT_WORK)) {
    thinning *= 2;
    onProgress?.({ phase: "thinning the chains", detail: `${thinning} sweeps a world` });
    mixed = changesAsExpected(graph, reference.slots, () => draw(thinning));
  }
  // The test is blind to slight correlation, which twice the distance squares.
  for (let done = 0; done < count; ) {
    onProgress?.({ phase: "drawing worlds", done, total: count });
    for (const state of draw(mixed ? 2 * thinning : thinning).slice(0, count - done)) keep(done++, state);
  }
  return mixed && reference.converged && !signal?.aborted;
}

/** The chains' own search for a first state is no proof of a contradiction. */
function startChains({ graph, weights }: WeightedGraph, seed: number | undefined): PersistentChains {
  try {
    return new PersistentChains(graph, weights, { chains: CHAINS, seed });
  } catch (error) {
    throw error instanceof InfeasibleError
      ? new TooLargeError("no world that keeps every hard formula was found to start from")
      : error;
  }
}

/** Independent draws change a slot of probability p at the rate 2p(1 - p). A chain that lingers changes it less. */
function changesAsExpected(graph: FactorGraph, marginals: Float64Array, draw: () => Assignment[]): boolean {
  const changes = new Int32Array(marginals.length);
  let before = draw();
  for (let round = 0; round < PILOT_DRAWS; round++) {
    const after = draw();
    for (const [chain, state] of after.entries()) {
      for (let v = 0; v < state.length; v++) {
        if (state[v] === before[chain][v]) continue;
        changes[graph.slotStart[v] + state[v]]++;
        changes[graph.slotStart[v] + before[chain][v]]++;
      }
    }
    before = after;
  }
  return marginals.every((p, slot) => {
    const expected = CHAINS * PILOT_DRAWS * 2 * Math.max(0, p * (1 - p) - 2 * REFERENCE_TOLERANCE);
    return changes[slot] >= expected - 4.5 * Math.sqrt(expected);
  });
}
