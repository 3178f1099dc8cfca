// Carries a set of variables from one mode to another. In a dense network that takes many flips, each of which tells
// every neighbour. But what the centre of a mode adds to its neighbours through pair features never changes, so the
// shuttle flips the few variables that are off centre, trades one centre for the other at once, and flips a few again.

import type { FlipState } from "@markov-logic/graph";

/** Gives each variable its slot in `target`. The state is near centre `from` and the target near `to`, or it is slow. */
export type Shuttle = (target: Int32Array, from: number, to: number) => void;

/** Each of `centres` has a slot for each of `variables`. */
export function shuttle(state: FlipState, variables: Int32Array, centres: readonly Int32Array[]): Shuttle {
  const { current, active, slotScore } = state;
  const { start, partner, weight } = state.couplings;
  /** The places in `variables` that can be carried. */
  const riders = Int32Array.from(variables.keys()).filter((at) =>
    centres.every((centre) => state.isPaired(centre[at])),
  );
  const places = new Map<number, number>();
  const sums = centres.map((centre) => {
    const field: number[] = [];
    for (const rider of riders) {
      for (let at = start[centre[rider]]; at < start[centre[rider] + 1]; at++) {
        const place = places.get(partner[at]) ?? places.set(partner[at], places.size).size - 1;
        while (field.length <= place) field.push(0);
        field[place] += weight[at];
      }
    }
    return field;
  });
  const neighbours = Int32Array.from(places.keys());
  const fields = sums.map((field) => Float64Array.from(neighbours, (_, place) => field[place] ?? 0));
  const tradeWork = 2 * neighbours.length + 8 * riders.length;
  const flipWork = (slot: number, other: number): number =>
    slot === other ? 0 : 16 + start[slot + 1] - start[slot] + start[other + 1] - start[other];

  const gain = (before: Int32Array, after: Int32Array): number => {
    let sum = 0;
    for (let at = 0; at < riders.length; at++) sum += slotScore[after[riders[at]]] - slotScore[before[riders[at]]];
    return sum;
  };

  const trade = (from: number, to: number): void => {
    const [before, after] = [centres[from], centres[to]];
    for (let at = 0; at < riders.length; at++) state.flip(before[riders[at]]);
    const first = gain(before, after);
    for (let at = 0; at < neighbours.length; at++) slotScore[neighbours[at]] += fields[to][at] - fields[from][at];
    // The score is quadratic along the way, so the mean of its slopes at the two ends is exact.
    state.score += (first + gain(before, after)) / 2;
    for (let at = 0; at < riders.length; at++) {
      active[before[riders[at]]] = 0;
      active[after[riders[at]]] = 1;
      current[variables[riders[at]]] = after[riders[at]];
    }
    state.work += tradeWork;
  };

  return (target, from, to) => {
    let saved = -tradeWork;
    for (let index = 0; index < riders.length; index++) {
      const at = riders[index];
      const now = current[variables[at]];
      saved += flipWork(now, target[at]) - flipWork(now, centres[from][at]) - flipWork(centres[to][at], target[at]);
    }
    if (saved > 0) trade(from, to);
    for (let at = 0; at < target.length; at++) state.flip(target[at]);
    state.work += 8 * target.length;
  };
}
