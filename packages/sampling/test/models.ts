import { FactorGraphBuilder } from "@markov-logic/graph";
import { expect } from "vitest";

/** Five standard errors: with honest errors, a test of thousands of slots then passes on nearly every seed. */
export function expectWithinErrors(found, truth) {
  const excess = truth.map((p, slot) => Math.abs(found.slots[slot] - p) / (found.standardErrors[slot] + 1e-10));
  expect(Math.max(...excess)).toBeLessThan(5);
}

/** A square grid of variables that gain `coupling` for each equal neighbour and `field` for the last value. */
export function lattice(side, coupling, field, values = 2) {
  const builder = new FactorGraphBuilder();
  for (let cell = 0; cell < side * side; cell++)
    builder.addFeature(builder.is(builder.addVariable(values), values - 1), field);
  for (let cell = 0; cell < side * side; cell++) {
    for (const next of [cell % side < side - 1 ? cell + 1 : Infinity, cell + side]) {
      for (let value = 0; value < values && next < side * side; value++) {
        builder.addFeature(builder.and([builder.is(cell, value), builder.is(next, value)]), coupling);
      }
    }
  }
  return builder.build();
}
