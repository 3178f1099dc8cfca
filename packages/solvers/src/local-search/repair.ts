// WalkSAT's step for gate trees. A flip counts as a repair if it moves the gate's count the right way, even where one
// flip is not enough: three atoms under "at most one" show no gain to any single flip.

import { innerGate } from "@markov-logic/graph";
import type { Search } from "./search.js";

/**
 * The flip of greatest merit, good or bad, that brings a broken hard feature nearer to holding, or -1 if all are barred.
 * A variable is barred while its entry in `barredUntil` is above `now`.
 */
export function repairingFlip(
  search: Search,
  feature: number,
  price: number,
  barredUntil: Float64Array,
  now: number,
): number {
  const { state, graph, random } = search;
  const { inputStart, inputs, atLeast, atMost, slotVariable } = graph;
  const holds = (gate: number): boolean =>
    state.trueInputCount(gate) >= atLeast[gate] && state.trueInputCount(gate) <= atMost[gate];

  const change = (gate: number): number => {
    const size = inputStart[gate + 1] - inputStart[gate];
    const count = state.trueInputCount(gate);
    const more = count < atLeast[gate] || (count <= atMost[gate] && atMost[gate] < size);
    const fewer = count > atMost[gate] || (count >= atLeast[gate] && atLeast[gate] > 0);
    let best = -1;
    let most = -Infinity;
    search.work += size;
    for (let seen = 0, at = random.below(size); seen < size; seen++, at = at + 1 === size ? 0 : at + 1) {
      const input = inputs[inputStart[gate] + at];
      const isTrue =
        input < 0 ? Number(holds(innerGate(input))) ^ (~input & 1) : state.active[input >> 1] ^ (input & 1);
      if (!(isTrue ? fewer : more)) continue;
      let slot = input >> 1;
      if (input < 0) slot = change(innerGate(input));
      else if (barredUntil[slotVariable[slot]] > now) continue;
      else if (state.active[slot]) slot = search.bestSlot(slotVariable[slot], price);
      if (slot < 0 || search.merit(slot, price) <= most) continue;
      most = search.merit(slot, price);
      best = slot;
    }
    return best;
  };
  return change(feature);
}
