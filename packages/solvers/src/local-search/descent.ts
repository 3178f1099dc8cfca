// Greedy descent over a work list. Invariant: every variable with an improving flip is in `touched`.

import type { Search } from "./search.js";

/** Cai's "best from multiple selections": the best of a few is nearly as good as the best of all, in constant time. */
const SAMPLE = 16;

/**
 * A good improving flip among the touched variables, or -1 if there is none. A variable is barred while its entry in
 * `barredUntil` is above `now`.
 */
export function improvingFlip(search: Search, price: number, barredUntil?: Float64Array, now = 0): number {
  const { touched, random } = search;
  let best = -1;
  let most = search.epsilon;
  let at = touched.size > SAMPLE ? random.below(touched.size) : 0;
  for (let seen = 0; seen < SAMPLE && seen < touched.size; ) {
    if (at >= touched.size) at = 0;
    const variable = touched.items[at];
    const slot = barredUntil !== undefined && barredUntil[variable] > now ? -1 : search.bestSlot(variable, price);
    const merit = slot < 0 ? 0 : search.merit(slot, price);
    if (merit <= search.epsilon) {
      touched.delete(variable);
      continue;
    }
    if (merit > most) {
      most = merit;
      best = slot;
    }
    seen++;
    at++;
  }
  return best;
}

/** Flips until no single flip improves. */
export function descend(search: Search): void {
  search.track(() => {
    for (let variable = 0; variable < search.graph.variableCount; variable++) search.touched.add(variable);
    while (!search.over) {
      const slot = improvingFlip(search, search.hardPrice);
      if (slot < 0) break;
      search.flip(slot);
    }
  });
}
