// Whether sampling can be trusted under some weights. Chains that start at the truth never see a distant mode, such as
// "every atom is true", and never notice that they are stuck. Inference starts from everywhere, so it meets both.

import { valueCount, type Weights } from "@markov-logic/graph";
import { PersistentChains } from "@markov-logic/sampling";
import type { Example } from "./training-set.js";

const FEWEST_SWEEPS = 4;
const MOST_SWEEPS = 100;
/** The literals that the sweeps of one chain may read, if every variable flipped. */
const WORK = 2e6;
/** Two estimates of a probability that differ by more than this come from different modes. */
const APART = 0.8;

/** The share of the variables on which chains from opposite corners of the state space disagree outright. */
export function frozenShare({ graph, truth }: Example, weights: Weights, seed: number): number {
  const affordable = Math.floor(WORK / (graph.inputs.length + graph.variableCount));
  const sweeps = Math.max(FEWEST_SWEEPS, Math.min(MOST_SWEEPS, affordable));
  const corners = [truth.map(() => 0), truth.map((_, variable) => valueCount(graph, variable) - 1)];
  const [low, high] = corners.map((start, i) => {
    const chain = new PersistentChains(graph, weights, { chains: 1, seed: seed + i, start });
    return chain.sample(sweeps, { burnIn: sweeps, expectations: false }).slots;
  });
  let frozen = 0;
  for (let variable = 0; variable < graph.variableCount; variable++) {
    let distance = 0;
    for (let slot = graph.slotStart[variable]; slot < graph.slotStart[variable + 1]; slot++) {
      distance += Math.abs(low[slot] - high[slot]) / 2;
    }
    if (distance > APART) frozen++;
  }
  return frozen / graph.variableCount;
}
