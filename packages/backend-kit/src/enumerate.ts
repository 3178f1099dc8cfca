// The oracle: every assignment, one after another.

import {
  type Assignment,
  type FactorGraph,
  gateHolds,
  isFeasible,
  score,
  valueCount,
  type Weights,
} from "@markov-logic/graph";

/** All that can be asked of a factor graph. Where it is not feasible, the probabilities are 0 and the scores -Infinity. */
export interface Enumeration {
  readonly feasible: boolean;
  readonly logPartition: number;
  readonly slots: Float64Array;
  readonly features: Float64Array;
  readonly bestScore: number;
  readonly best: Assignment;
}

/** Every assignment that agrees with `clamp`, each in an array of its own. */
export function* assignments(graph: FactorGraph, clamp?: Int32Array): Generator<Assignment> {
  const state = Int32Array.from({ length: graph.variableCount }, (_, v) => Math.max(clamp?.[v] ?? 0, 0));
  const free = [...state.keys()].filter((v) => (clamp?.[v] ?? -1) < 0);
  for (;;) {
    yield state.slice();
    let at = 0;
    while (at < free.length && ++state[free[at]] === valueCount(graph, free[at])) state[free[at++]] = 0;
    if (at === free.length) return;
  }
}

/** Exact answers by brute force, for small graphs. */
export function enumerate(graph: FactorGraph, weights: Weights, clamp?: Int32Array): Enumeration {
  const states: { state: Assignment; value: number }[] = [];
  let bestScore = -Infinity;
  let best: Assignment = new Int32Array(graph.variableCount);
  for (const state of assignments(graph, clamp)) {
    if (!isFeasible(graph, state)) continue;
    const value = score(graph, weights, state);
    states.push({ state, value });
    if (value > bestScore) [best, bestScore] = [state, value];
  }
  const total = states.reduce((sum, { value }) => sum + Math.exp(value - bestScore), 0);
  const slots = new Float64Array(graph.slotStart[graph.variableCount]);
  const features = new Float64Array(graph.featureCount);
  for (const { state, value } of states) {
    const probability = Math.exp(value - bestScore) / total;
    for (let v = 0; v < graph.variableCount; v++) slots[graph.slotStart[v] + state[v]] += probability;
    for (let f = 0; f < graph.featureCount; f++) if (gateHolds(graph, f, state)) features[f] += probability;
  }
  return { feasible: states.length > 0, logPartition: bestScore + Math.log(total), slots, features, bestScore, best };
}
