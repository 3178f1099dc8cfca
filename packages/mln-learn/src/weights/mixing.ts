// Whether sampling can be trusted under some weights. Chains that start at the truth never see a distant mode, such as
// "every atom is true", and never notice that they are stuck. Inference starts from everywhere, so it meets both.

import { type FactorGraph, valueCount, type Weights } from "@markov-logic/graph";
import { PersistentChains } from "@markov-logic/sampling";
import type { Example } from "./training-set.js";

const SWEEPS_PER_LOOK = 3;
const FEWEST_LOOKS = 3;
const MOST_LOOKS = 100;
/** The literals that the sweeps of one chain may read, if every variable flipped. */
const WORK = 5e5;
/** Two estimates of a probability that differ by more than this come from different modes. */
const APART = 0.8;

/** Whether chains from opposite corners of the state space come to agree on all but a share of the variables. */
export function chainsMeet({ graph, truth }: Example, weights: Weights, share: number, seed: number): boolean {
  const affordable = WORK / SWEEPS_PER_LOOK / (graph.inputs.length + graph.variableCount);
  const corners = [truth.map(() => 0), truth.map((_, variable) => valueCount(graph, variable) - 1)];
  const chains = corners.map((start, i) => new PersistentChains(graph, weights, { chains: 1, seed: seed + i, start }));
  for (let look = 0; look < Math.max(FEWEST_LOOKS, Math.min(MOST_LOOKS, affordable)); look++) {
    const [low, high] = chains.map((chain) => chain.sample(SWEEPS_PER_LOOK, { expectations: false }).slots);
    if (countApart(graph, low, high) <= share * graph.variableCount) return true;
  }
  return false;
}

function countApart({ variableCount, slotStart }: FactorGraph, low: Float64Array, high: Float64Array): number {
  let apart = 0;
  for (let variable = 0; variable < variableCount; variable++) {
    let distance = 0;
    for (let slot = slotStart[variable]; slot < slotStart[variable + 1]; slot++)
      distance += Math.abs(low[slot] - high[slot]);
    if (distance / 2 > APART) apart++;
  }
  return apart;
}
