// Whether sampling can be trusted under some weights. Chains that start at the truth never see a distant mode, such as
// "every atom is true", and never notice that they are stuck. Inference starts from everywhere, so it meets both.

import { type FactorGraph, valueCount, type Weights } from "@markov-logic/graph";
import { PersistentChains } from "@markov-logic/sampling";
import type { Example } from "./training-set.js";

const FIRST_SWEEPS = 2;
const MOST_SWEEPS = 128;
/** The chains are stuck once a run twice as long as the last leaves this share of their disagreement. */
const STUCK = 0.75;
/** Two estimates of a probability that differ by more than this come from different modes. */
const APART = 0.8;
/** A few tight pairs freeze a simple chain, but not the moves that inference has for them. */
const HARMLESS = 0.005;

/** Whether chains from opposite corners of the state space come to agree. A variable counts as often as it is read. */
export function chainsMeet({ graph, truth }: Example, weights: Weights, seed: number): boolean {
  const reads = new Int32Array(graph.variableCount);
  for (let at = 0; at < graph.inputs.length; at++) {
    if (graph.inputs[at] >= 0) reads[graph.slotVariable[graph.inputs[at] >> 1]]++;
  }
  const corners = [truth.map(() => 0), truth.map((_, variable) => valueCount(graph, variable) - 1)];
  const chains = corners.map((start, i) => new PersistentChains(graph, weights, { chains: 1, seed: seed + i, start }));
  let before = Infinity;
  for (let sweeps = FIRST_SWEEPS; sweeps <= MOST_SWEEPS; sweeps *= 2) {
    const [low, high] = chains.map((chain) => chain.sample(sweeps, { expectations: false }).slots);
    const apart = reads.reduce((sum, count, v) => (distance(graph, v, low, high) > APART ? sum + count : sum), 0);
    if (apart <= HARMLESS * graph.inputs.length) return true;
    if (apart > STUCK * before) return false;
    before = apart;
  }
  return false;
}

/** The total variation between two estimates of one variable's distribution. */
function distance({ slotStart }: FactorGraph, variable: number, low: Float64Array, high: Float64Array): number {
  let sum = 0;
  for (let slot = slotStart[variable]; slot < slotStart[variable + 1]; slot++) sum += Math.abs(low[slot] - high[slot]);
  return sum / 2;
}
