import fc from "fast-check";
import { expect, test } from "vitest";
import { assignments, enumerate } from "../../backend-kit/src/index.js";
import { InfeasibleError, MarkovNetwork, maximalCliques, UndirectedGraph } from "../src/index.js";

const sixVertices = () =>
  new UndirectedGraph("12 13 24 25 34 36 46 56".split(" ").map((edge) => [...edge].map(Number)));

test("maximal cliques come largest first", () => {
  expect(maximalCliques(sixVertices()).map((clique) => clique.join(""))).toEqual(["346", "12", "13", "24", "25", "56"]);
});

test("maximal cliques are those found by trying every subset", () => {
  const vertices = [0, 1, 2, 3, 4, 5, 6];
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(6), fc.nat(6)), { maxLength: 30, size: "max" }), (edges) => {
      const graph = new UndirectedGraph(edges, vertices);
      const subsets = Array.from({ length: 128 }, (_, set) => vertices.filter((v) => set & (1 << v)));
      const maximal = subsets.filter((set) =>
        vertices.every((v) => set.includes(v) === set.every((u) => u === v || graph.hasEdge(u, v))),
      );
      expect(maximalCliques(graph).map(String).sort()).toEqual(maximal.map(String).sort());
    }),
  );
});

test("components and blankets follow the edges", () => {
  const graph = sixVertices().addEdge(7, 8).addVertex(9);
  expect(graph.components().map((component) => component.length)).toEqual([6, 2, 1]);
  expect(graph.markovBlanket(1, 2)).toEqual([3, 4, 5]);
  expect(graph.edges()).toHaveLength(9);
});

test("a potential and a feature give their textbook probabilities", () => {
  const network = new MarkovNetwork(["smokes", "__proto__"]).addPotential(
    ["smokes", "__proto__"],
    [4.5, 4.5, 2.7, 4.5],
  );
  expect(network.partitionFunction()).toBeCloseTo(16.2, 12);
  expect(network.marginal("__proto__", { smokes: true }).get(true)).toBeCloseTo(4.5 / 7.2, 12);
  network.addFeature(["smokes"], 2000, (smokes) => smokes);
  expect(network.probability({ smokes: true })).toBeCloseTo(1, 12);
  expect(network.probability({ smokes: true }, { smokes: false })).toBe(0);
  expect(network.graph().markovBlanket("smokes")).toEqual(["__proto__"]);
});

test("probabilities equal sums over the product of the potentials, as does the factor graph", () => {
  const domains = { a: [0, 1], b: [0, 1, 2], c: [0, 1], d: [0], e: [0, 1] };
  const names = Object.keys(domains);
  const potential = fc.record({
    scope: fc.shuffledSubarray(names, { maxLength: 3 }),
    value: fc.func(fc.integer({ min: 0, max: 9 })),
  });
  fc.assert(
    fc.property(fc.array(potential, { maxLength: 5 }), (potentials) => {
      const network = new MarkovNetwork(domains);
      const states = [...assignments(network.toFactorGraph().graph)].map((state) =>
        Object.fromEntries(names.map((name, v) => [name, state[v]])),
      );
      for (const { scope, value } of potentials) network.addPotential(scope, value);
      const product = (state) =>
        potentials.reduce((p, { scope, value }) => p * value(...scope.map((name) => state[name])), 1);
      const mass = (holds) => states.filter(holds).reduce((sum, state) => sum + product(state), 0);
      const given = mass((state) => state.b === 2);
      expect(network.partitionFunction()).toBeCloseTo(mass(Boolean), 6);
      if (given === 0) {
        expect(() => network.marginal("a", { b: 2 })).toThrow(InfeasibleError);
        return;
      }
      expect(network.probability({ a: 1, e: 0 }, { b: 2 })).toBeCloseTo(
        mass((s) => s.b === 2 && s.a === 1 && s.e === 0) / given,
        9,
      );
      const { graph, weights } = network.toFactorGraph();
      expect(enumerate(graph, weights).logPartition).toBeCloseTo(network.logPartition(), 9);
    }),
  );
});

test("a wrong name, value or table is refused", () => {
  const network = new MarkovNetwork(["a"]);
  expect(() => network.probability({ b: true })).toThrow("no variable b");
  expect(() => network.probability({ a: 1 })).toThrow("no value 1");
  expect(() => network.addPotential(["a"], [1])).toThrow("needs 2 values");
  expect(() => network.addPotential(["a"], [1, -1])).toThrow("not negative");
});
