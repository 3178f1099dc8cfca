// Glover's ejection chains: force one flip, repair what it breaks, take what it frees, and judge the whole as one move.
// That steps between feasible states which no single flip joins, such as two matchings or two clusterings.
//
// Invariant: no variable flips twice in a chain, so a repair never simply undoes the flip that called for it.

import { improvingFlip } from "./descent.js";
import { repairingFlip } from "./repair.js";
import type { Search } from "./search.js";

/** Repairs that do not improve the state, after which a chain is given up. */
const MOST_REPAIRS = 24;

/** Tries chains from random flips while about `work` is spent, accepting losses at a temperature that falls from `hot`. */
export function ejectionChains(search: Search, hot: number, work: number): void {
  const { state, random, graph, touched, hardPrice } = search;
  const barredUntil = new Float64Array(graph.variableCount);
  const trail: number[] = [];
  const began = search.work;
  search.track(() => {
    for (let chain = 0; search.work - began < work && !search.over; chain++) {
      const { score } = state;
      const broken = state.broken.size;
      touched.clear();
      let slot = firstFlip(search);
      for (let repairs = 0; slot >= 0; ) {
        const variable = graph.slotVariable[slot];
        trail.push(state.current[variable]);
        barredUntil[variable] = chain + 1;
        search.flip(slot);
        slot = improvingFlip(search, hardPrice, barredUntil, chain);
        if (slot >= 0 || state.broken.size <= broken || repairs++ === MOST_REPAIRS) continue;
        const feature = state.broken.items[random.below(state.broken.size)];
        slot = repairingFlip(search, feature, hardPrice, barredUntil, chain);
      }
      const temperature = hot * (1 - (search.work - began) / work);
      if (search.beats(broken, score + Math.max(0, temperature) * Math.log(random.float()))) search.record();
      else {
        state.touched = undefined;
        for (const undo of trail) search.flip(undo);
        state.touched = touched;
        state.score = score;
      }
      trail.length = 0;
    }
  });
}

/** A random flip, leaning to those that lose less. */
function firstFlip(search: Search): number {
  const { state, random, graph } = search;
  let best = -1;
  for (let draw = 0; draw < 3; draw++) {
    const slot = random.below(graph.slotVariable.length);
    if (!state.active[slot] && (best < 0 || state.gain(slot) > state.gain(best))) best = slot;
  }
  search.work += 8;
  return best;
}
