import { enumerate } from "@markov-logic/backend-kit";
import { expect } from "vitest";

/** Five standard errors: with honest errors, a test of thousands of slots then passes on nearly every seed. */
export function expectWithinErrors(found, truth) {
  truth.forEach((probability, slot) => {
    expect(Math.abs(found.slots[slot] - probability), `slot ${slot}`).toBeLessThan(5 * found.standardErrors[slot]);
  });
}

export const exactSlots = ({ graph, weights }) => enumerate(graph, weights).slots;
