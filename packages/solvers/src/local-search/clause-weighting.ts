// Clause weighting for hard features: Morris's breakout, with the objective as one more weighted constraint, "beat the
// best", as in Zheng and others' SPB-MaxSAT. At each local optimum whatever is violated grows dearer, until a flip pays.
// Between optima that are infeasible it walks as WalkSAT does, flipping a variable of a random broken feature.
//
// Invariant: penalties are back at 1 on return, so that `breaks` counts features again.

import { improvingFlip } from "./descent.js";
import { repairingFlip } from "./repair.js";
import type { Search } from "./search.js";

/** A penalty at which all are halved, so that old lessons fade. */
const HEAVY = 200;
/** How much more the objective weighs after each optimum that fails to beat the best. */
const PRESSURE = 1.01;
/** A flipped variable is tabu for at most this many steps. */
const TENURE = 3;
const SAMPLE = 16;

/** Searches while about `work` is spent. `scale` is the size of a typical gain. */
export function clauseWeighting(search: Search, scale: number, work: number): void {
  const { state, random, graph, touched } = search;
  const barredUntil = new Float64Array(graph.variableCount);
  const { broken } = state;
  const raised: number[] = [];
  let repairing = -1;
  const began = search.work;
  /** What one unit of penalty is worth in score. */
  let price = search.bestBroken > 0 ? search.hardPrice : scale;
  search.track(() => {
    for (let variable = 0; variable < graph.variableCount; variable++) touched.add(variable);
    for (let step = 0; search.work - began < work && !search.over; step++) {
      // A repair that takes several flips is seen through, since nothing rewards its first steps.
      let slot =
        repairing >= 0 && broken.has(repairing) ? repairingFlip(search, repairing, price, barredUntil, step) : -1;
      if (slot < 0) {
        repairing = -1;
        slot = improvingFlip(search, price, barredUntil, step);
      }
      if (slot < 0) {
        if (search.bestBroken === 0 && state.score <= search.bestScore + search.epsilon) {
          price = Math.max(Math.min(price, 4 * scale) / PRESSURE, scale / HEAVY / 16);
        }
        if (raise(search, raised) >= HEAVY) {
          for (const feature of raised) state.penalise(feature, -((state.penalty[feature] - 1) >> 1));
          search.work += 4 * raised.length;
          price *= 2;
        }
        if (broken.size > 0) repairing = broken.items[random.below(broken.size)];
        slot =
          repairing >= 0
            ? repairingFlip(search, repairing, price, barredUntil, step)
            : temptingFlip(search, price, barredUntil, step);
        if (slot < 0) continue;
      }
      barredUntil[graph.slotVariable[slot]] = step + 2 + random.below(TENURE);
      search.flip(slot);
      search.record();
    }
  });
  for (const feature of raised) state.penalise(feature, 1 - state.penalty[feature]);
}

/** Adds to the penalty of each broken feature, and returns the largest of them. */
function raise(search: Search, raised: number[]): number {
  const { state, scopes } = search;
  let largest = 0;
  for (let at = 0; at < state.broken.size; at++) {
    const feature = state.broken.items[at];
    if (state.penalty[feature] === 1) raised.push(feature);
    state.penalise(feature, 1);
    largest = Math.max(largest, state.penalty[feature]);
    search.work += scopes.start[feature + 1] - scopes.start[feature];
  }
  search.work++;
  return largest;
}

/** The way out of a feasible optimum: the best of a few flips, those that would raise the score first. */
function temptingFlip(search: Search, price: number, barredUntil: Float64Array, now: number): number {
  let best = -1;
  let most = -Infinity;
  for (let draw = 0; draw < SAMPLE; draw++) {
    const variable = search.random.below(barredUntil.length);
    const slot = barredUntil[variable] > now ? -1 : search.bestSlot(variable, 0);
    if (slot < 0) continue;
    const merit = search.merit(slot, price) - (search.state.gain(slot) > 0 ? 0 : search.hardPrice);
    if (merit <= most) continue;
    most = merit;
    best = slot;
  }
  return best;
}
