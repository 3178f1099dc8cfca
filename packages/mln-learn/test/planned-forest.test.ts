import { FactorGraphBuilder, not } from "@markov-logic/graph";
import fc from "fast-check";
import { expect, test } from "vitest";
import { enumerate } from "../../backend-kit/src/index.js";
import { PlannedForest } from "../src/weights/planned-forest.js";

const weight = fc.double({ min: -5, max: 5, noNaN: true });
const node = fc.record({
  parent: fc.option(fc.nat(), { freq: 4 }),
  bias: weight,
  ties: fc.array(fc.tuple(fc.constantFrom("or", "and", "iff"), fc.boolean(), weight), { maxLength: 2 }),
  held: fc.constantFrom(-1, -1, 0, 1),
});

test("a planned forest gives the expectations of enumeration, with and without held variables", () => {
  fc.assert(
    fc.property(fc.array(node, { minLength: 1, maxLength: 7 }), (nodes) => {
      const builder = new FactorGraphBuilder();
      const atoms = nodes.map(() => builder.is(builder.addVariable()));
      nodes.forEach(({ parent, bias, ties }, i) => {
        builder.addFeature(atoms[i], bias);
        for (const [gate, negated, pull] of i > 0 && parent !== null ? ties : []) {
          const pair = [atoms[parent % i], negated ? not(atoms[i]) : atoms[i]];
          builder.addFeature(gate === "iff" ? builder.iff(...pair) : builder[gate](pair), pull);
        }
      });
      const { graph, weights } = builder.build();
      const forest = PlannedForest.of(graph);
      for (const clamp of [undefined, Int32Array.from(nodes, ({ held }) => held)]) {
        const [found, wanted] = [forest.expectations(weights, clamp), enumerate(graph, weights, clamp)];
        const numbers = ({ logPartition, slots, features }) => [logPartition, ...slots, ...features];
        expect(numbers(found)).toEqual(numbers(wanted).map((value) => expect.closeTo(value, 9)));
      }
    }),
  );
});
