// Restarts from far away. Where many atoms pull on each other, the other mode lies behind a barrier that no local move
// crosses, but it is usually near the best state's mirror image, or near a state with the same value everywhere.

import { valueCount } from "@markov-logic/graph";
import { crossover } from "./crossover.js";
import { descend } from "./descent.js";
import type { Search } from "./search.js";

/** Returns a technique that works through the starts, a few at each call: the mirror, each uniform state, then random ones. */
export function restarts(): (search: Search, work: number) => void {
  let count = 0;
  let byDegree: Int32Array | undefined;
  return (search, work) => {
    const { graph, best, random } = search;
    byDegree ??= Int32Array.from(best.keys()).sort((a, b) => search.degree(a) - search.degree(b));
    const widest = byDegree.reduce((most, variable) => Math.max(most, valueCount(graph, variable)), 0);
    for (const began = search.work; search.work - began < work && !search.over; count++) {
      search.moveTo(
        best.map((slot, variable) => {
          const size = valueCount(graph, variable);
          if (count === 0) return (slot - graph.slotStart[variable] + 1) % size;
          return count <= widest ? (count - 1) % size : random.below(size);
        }),
      );
      // The least connected variables adapt first, or the hubs would be dragged straight back by them.
      for (const variable of byDegree) {
        const slot = search.bestSlot(variable);
        if (slot >= 0 && search.merit(slot) > search.epsilon) search.flip(slot);
      }
      descend(search);
      crossover(search);
    }
  };
}
