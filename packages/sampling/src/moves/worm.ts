// A move across hard features, after Prokof'ev and Svistunov's worm: break something with one flip, then keep flipping
// variables of the broken features, favouring repairs, until all hold again. In a matching that is an alternating cycle.
//
// The reverse proposal runs through the same states backwards, so each state on the way gives both of its chances.

import type { Random } from "@markov-logic/graph";
import type { Move, Walker } from "./walker.js";

/** Keeps proposal weights, and their sums, finite and positive. */
const LOG_LIMIT = 300;

export function worm(walker: Walker): Move {
  const { state, reserved } = walker;
  const { variableCount, slotStart, slotVariable } = state.graph;
  const { current, slotScore, slotHard, broken } = state;
  const shares = new Float64Array(slotVariable.length);
  /** The variables on offer, each with the sum of its other values' shares. */
  const offered: number[] = [];
  const totals = new Float64Array(variableCount);
  const isOffered = new Uint8Array(variableCount);
  const slots: number[] = [];

  const weigh = (variable: number, price: number): number => {
    const now = current[variable];
    let total = 0;
    for (let slot = slotStart[variable]; slot < slotStart[variable + 1]; slot++) {
      const merit = walker.beta * (slotScore[slot] - slotScore[now]) + price * (slotHard[slot] - slotHard[now]);
      shares[slot] = slot === now ? 0 : Math.exp(Math.max(-LOG_LIMIT, Math.min(LOG_LIMIT, merit)));
      total += shares[slot];
    }
    state.work += 12 * (slotStart[variable + 1] - slotStart[variable]);
    return total;
  };

  const offer = (price: number): void => {
    for (const variable of offered) isOffered[variable] = 0;
    offered.length = 0;
    for (let at = 0; at < broken.size; at++) {
      for (const slot of state.featureSlots(broken.items[at], slots)) {
        const variable = slotVariable[slot];
        if (isOffered[variable] || reserved[variable]) continue;
        isOffered[variable] = 1;
        totals[offered.length] = weigh(variable, price);
        offered.push(variable);
      }
      state.work += 5 * slots.length;
    }
  };

  const totalWithout = (variable: number): number => {
    let total = 0;
    for (let at = 0; at < offered.length; at++) if (offered[at] !== variable) total += totals[at];
    return total;
  };

  const attempt = (random: Random): boolean => {
    state.work += 20;
    let variable = random.below(variableCount);
    if (broken.size > 0 || reserved[variable]) return false;
    let total = weigh(variable, 0);
    if (total === 0) return false;
    let slot = random.weighted(shares, slotStart[variable], slotStart[variable + 1], total);
    if (state.breaks(slot) === 0) return false;
    // Both are drawn afresh, so that some worms are short and greedy and others long and patient.
    const price = 1 + 7 * random.float();
    const length = 4 << random.below(5);
    let hastings = Math.log(total / shares[slot]);
    walker.begin();
    for (;;) {
      const back = current[variable];
      walker.propose(slot);
      if (broken.size === 0) {
        total = weigh(variable, 0);
        return walker.settle(hastings + Math.log(shares[back] / total), random);
      }
      if (walker.left.length === length) return walker.undo();
      offer(price);
      total = totalWithout(variable);
      if (!isOffered[variable] || total === 0) return walker.undo();
      const last = offered.indexOf(variable);
      const lastTotal = totals[last];
      totals[last] = 0;
      const next = random.weighted(totals, 0, offered.length, total);
      totals[last] = lastTotal;
      variable = offered[next];
      slot = random.weighted(shares, slotStart[variable], slotStart[variable + 1], totals[next]);
      hastings += Math.log(shares[back] / totalWithout(variable)) - Math.log(shares[slot] / total);
    }
  };
  return { limit: 4 * variableCount, attempt };
}
