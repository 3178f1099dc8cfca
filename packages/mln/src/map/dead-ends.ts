// Desmet's dead-end elimination, which on hard clauses is the pure literal rule. If one value of a variable, at its
// worst, earns as much as every other at its best, then some optimal state has that value.
//
// The bounds hold whatever the other variables do, so all such variables can be fixed at once.

import { type FactorGraph, innerGate, type Weights } from "@markov-logic/graph";

/** A clamp that loses no optimal score: the dominant value of each variable that has one, else -1. */
export function dominantValues(graph: FactorGraph, weights: Weights): { clamp: Int32Array; count: number } {
  const { worst, best } = slotRanges(graph, weights);
  const clamp = new Int32Array(graph.variableCount).fill(-1);
  let count = 0;
  for (let variable = 0; variable < graph.variableCount; variable++) {
    const first = graph.slotStart[variable];
    const end = graph.slotStart[variable + 1];
    // Among values that are equally safe, the one with more to gain is the only one that can dominate.
    let safest = first;
    for (let slot = first + 1; slot < end; slot++) {
      if (worst[slot] > worst[safest] || (worst[slot] === worst[safest] && best[slot] > best[safest])) safest = slot;
    }
    let dominant = true;
    for (let slot = first; slot < end && dominant; slot++) dominant = slot === safest || best[slot] <= worst[safest];
    if (!dominant) continue;
    clamp[variable] = safest - first;
    count++;
  }
  return { clamp, count };
}

/** The least and the most that each slot can add to the score by becoming active. A hard feature counts as infinite. */
function slotRanges(graph: FactorGraph, weights: Weights): { worst: Float64Array; best: Float64Array } {
  const { inputStart, inputs, atLeast, atMost } = graph;
  const worst = weights.slots.slice(0, graph.slotVariable.length);
  const best = worst.slice();
  // `helps` and `hurts` say whether the gate's becoming true can raise and lower the score.
  const spread = (gate: number, stake: number, helps: boolean, hurts: boolean): void => {
    const rises = atLeast[gate] > 0;
    const falls = atMost[gate] < inputStart[gate + 1] - inputStart[gate];
    const up = (rises && helps) || (falls && hurts);
    const down = (rises && hurts) || (falls && helps);
    for (let at = inputStart[gate]; at < inputStart[gate + 1]; at++) {
      const input = inputs[at];
      const negated = (input < 0 ? ~input : input) & 1;
      if (input < 0) spread(innerGate(input), stake, negated ? down : up, negated ? up : down);
      else {
        if (negated ? down : up) best[input >> 1] += stake;
        if (negated ? up : down) worst[input >> 1] -= stake;
      }
    }
  };
  for (let feature = 0; feature < graph.featureCount; feature++) {
    const weight = graph.hard[feature] ? Infinity : weights.features[feature];
    spread(feature, Math.abs(weight), weight > 0, weight < 0);
  }
  return { worst, best };
}
