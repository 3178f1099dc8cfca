// Kirkpatrick, Gelatt and Vecchi's simulated annealing, by sweeps. A visit that flips nothing reads two numbers, so on
// soft features this covers more ground than picking unsatisfied clauses does.

import type { Search } from "./search.js";

/** A flip that loses this many temperatures is refused without a draw. */
const HOPELESS = 10;

/** What the variables' best flips lose, in rising order. At a local optimum these set the scale of temperature. */
export function losses(search: Search): Float64Array {
  const found: number[] = [];
  for (let variable = 0; variable < search.graph.variableCount; variable++) {
    const slot = search.bestSlot(variable);
    const loss = slot < 0 ? 0 : Math.abs(search.state.gain(slot));
    if (loss > search.epsilon) found.push(loss);
  }
  return found.length > 0 ? Float64Array.from(found).sort() : Float64Array.of(search.hardPrice / 16);
}

/** Cools geometrically from `hot` to `cold` while about `work` is spent. */
export function anneal(search: Search, hot: number, cold: number, work: number): void {
  const { state, random, hardPrice } = search;
  const { slotStart, variableCount } = search.graph;
  const { current, slotScore, slotHard } = state;
  const began = search.work;
  while (search.work - began < work && !search.over) {
    const temperature = hot * (cold / hot) ** ((search.work - began) / work);
    for (let variable = 0; variable < variableCount; variable++) {
      const first = slotStart[variable];
      const size = slotStart[variable + 1] - first;
      const held = current[variable];
      const slot = size === 2 ? 2 * first + 1 - held : first + random.below(size);
      const loss = slotScore[held] - slotScore[slot] + hardPrice * (slotHard[held] - slotHard[slot]);
      if (loss > HOPELESS * temperature || slot === held) continue;
      // Barker's rule. Metropolis would take every level flip, and sweeps would then march in step.
      if (random.float() * (1 + Math.exp(loss / temperature)) < 1) search.flip(slot);
    }
    search.work += variableCount;
    if (search.hasHard) search.record();
  }
}
