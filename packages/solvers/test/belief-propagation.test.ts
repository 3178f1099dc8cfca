import { checkMarginalBackend, enumerate } from "@markov-logic/backend-kit";
import { FactorGraphBuilder, not } from "@markov-logic/graph";
import { expect, test } from "vitest";
import { beliefPropagation, ExactSolver } from "../src/index.js";
import { matching, randomMatrix, range } from "./shapes.js";

const run = async ({ graph, weights }, request = {}) =>
  (await beliefPropagation.prepare(graph, weights)).marginals(request);
const worst = (a, b) => Math.max(...a.map((x, i) => Math.abs(x - b[i])));

test("belief propagation conforms, and is exact on trees", () =>
  checkMarginalBackend(beliefPropagation, { rightOn: "trees" }));

test.each([1, 1000])(
  "a tree of nested gates, bounds and value sets is exact with weights of size %i",
  async (scale) => {
    const builder = new FactorGraphBuilder();
    const [a, b, c, d, e] = range(5).map(() => builder.is(builder.addVariable()));
    const colour = builder.addVariable(4);
    for (const [i, input] of [a, b, c, d, e].entries()) builder.addFeature(input, scale + i / 3);
    builder.addHard(builder.gate([a, b, c], 1, 2));
    builder.addFeature(builder.iff(c, builder.or([not(d), builder.is(colour, 1), builder.is(colour, 3)])), scale);
    builder.addHard(builder.iff(e, not(d)));
    const given = builder.build();
    expect(worst((await run(given)).slots, enumerate(given.graph, given.weights).slots)).toBeLessThan(1e-6);
  },
);

test("a matching converges near the truth, with each column's total at one", async () => {
  const given = matching(randomMatrix(10, 2), "categorical");
  const { slots, converged } = await run(given);
  expect(converged).toBe(true);
  expect(range(10).reduce((sum, row) => sum + slots[10 * row], 0)).toBeCloseTo(1, 5);
  expect(worst(slots, new ExactSolver().marginals(given.graph, given.weights).slots)).toBeLessThan(0.1);
});

test("a run that ends early says that it has not converged", async () => {
  expect((await run(matching(randomMatrix(10, 2), "categorical"), { budget: 2 })).converged).toBe(false);
});
