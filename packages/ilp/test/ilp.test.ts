import { checkMapBackend, enumerate, factorGraphs } from "@markov-logic/backend-kit";
import { FactorGraphBuilder, InfeasibleError, not, Random } from "@markov-logic/graph";
import fc from "fast-check";
import { expect, test } from "vitest";
import { ilp, relaxation } from "../src/index.js";

test("conforms to the backend contract", () => checkMapBackend(ilp, { runs: 25 }));

test.each([1e-6, 1e9])("finds and proves the optimum with weights up to %d", async (maxWeight) => {
  await fc.assert(
    fc.asyncProperty(factorGraphs({ maxWeight }), async ({ graph, weights }) => {
      const truth = enumerate(graph, weights);
      const solver = await ilp.prepare(graph, weights);
      if (!truth.feasible) return void expect(() => solver.map()).toThrow(InfeasibleError);
      const found = solver.map();
      expect(found).toMatchObject({ feasible: true, proven: true });
      expect(found.score / maxWeight).toBeCloseTo(truth.bestScore / maxWeight, 7);
    }),
    { numRuns: 50 },
  );
});

test("the relaxation never bounds below the optimum", async () => {
  await fc.assert(
    fc.asyncProperty(factorGraphs(), async ({ graph, weights }) => {
      const truth = enumerate(graph, weights);
      fc.pre(truth.feasible);
      const { bound } = (await relaxation.prepare(graph, weights)).map();
      expect(bound).toBeGreaterThan(truth.bestScore - 1e-6);
    }),
  );
});

test("the relaxation alone proves a matching that is written as pairwise clauses", async () => {
  const builder = new FactorGraphBuilder();
  const random = Random.seeded(1);
  const rows = Array.from({ length: 15 }, () => Array.from({ length: 15 }, () => builder.is(builder.addVariable())));
  for (const cell of rows.flat()) builder.addFeature(cell, random.normal());
  for (const line of [...rows, ...rows.map((_, column) => rows.map((row) => row[column]))]) {
    builder.addHard(builder.or(line));
    for (const a of line) for (const b of line) if (a < b) builder.addHard(builder.or([not(a), not(b)]));
  }
  const { graph, weights } = builder.build();
  expect((await relaxation.prepare(graph, weights)).map()).toMatchObject({ feasible: true, proven: true });
});

test("rows that are held back still bind: a clustering is transitive and optimal", async () => {
  const builder = new FactorGraphBuilder();
  const random = Random.seeded(3);
  const same = Array.from({ length: 6 }, () => []);
  for (let i = 0; i < 6; i++) {
    for (let j = 0; j < i; j++) {
      same[i][j] = same[j][i] = builder.is(builder.addVariable());
      builder.addFeature(same[i][j], random.normal());
    }
  }
  const triples = [...same.keys()].flatMap((i) =>
    [...same.keys()].flatMap((j) => [...same.keys()].map((k) => [i, j, k])),
  );
  for (const [i, j, k] of triples.filter((triple) => new Set(triple).size === 3)) {
    builder.addHard(builder.or([not(same[i][j]), not(same[j][k]), same[i][k]]));
    // Implied rows, which bring the count past the point where rows are held back.
    for (const other of same[0].slice(1))
      builder.addHard(builder.or([not(same[i][j]), not(same[j][k]), same[i][k], other]));
  }
  const { graph, weights } = builder.build();
  const found = (await ilp.prepare(graph, weights)).map();
  expect(found.proven).toBe(true);
  expect(found.score).toBeCloseTo(enumerate(graph, weights).bestScore, 7);
});

test("a spent budget returns the warm start, unproven", async () => {
  const builder = new FactorGraphBuilder();
  const random = Random.seeded(2);
  const atoms = Array.from({ length: 60 }, () => builder.is(builder.addVariable()));
  for (const atom of atoms) builder.addFeature(atom, 1 + random.float());
  for (const a of atoms)
    for (const b of atoms) if (a < b && random.float() < 0.2) builder.addClause([not(a), not(b)], 3);
  const { graph, weights } = builder.build();
  const start = new Int32Array(60);
  expect((await ilp.prepare(graph, weights)).map({ start, budget: 1 })).toMatchObject({
    assignment: start,
    proven: false,
  });
});
