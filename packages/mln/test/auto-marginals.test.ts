import { sampleMarginals } from "@markov-logic/sampling";
import { describe, expect, test } from "vitest";
import { ground, infer } from "../src/index.js";
import {
  colours,
  EQUIVALENCES,
  equivalence,
  MATCHINGS,
  matching,
  pulling,
  STATES,
  smokers,
  stickyChain,
} from "./hard-models.js";
import { parsed } from "./random-models.js";

const IFF = "P(x) <=> P(y)";

/** Every atom is within five of its own standard errors of the truth. */
function expectRight(answers, truth) {
  const checked = answers.filter(({ atom }) => truth.has(atom));
  expect(checked).toHaveLength(truth.size);
  const excess = checked.map(
    ({ atom, probability, standardError }) => Math.abs(probability - truth.get(atom)) / (standardError + 1e-8),
  );
  expect(Math.max(...excess)).toBeLessThan(5);
}

const KINDS = {
  "two modes of unequal mass": () => pulling({ size: 60, formula: IFF, weight: 0.05, field: 0.015 }),
  "two modes, with conjunctions and uneven fields": () =>
    pulling({ size: 40, formula: "P(x) ^ P(y)", weight: 0.1, field: -4, scatter: 0.1 }),
  "a heavy mode with a narrow basin": () =>
    pulling({ size: 16, formula: "P(x) ^ P(y) ^ P(z)", weight: 0.02, field: -5.1 }),
  "three colours": () => colours({ size: 24, weight: 0.15, field: 0.03 }),
  "friends and smokers": () => smokers({ size: 30, influence: 1.1, smokes: 0.52, friends: -1.5 }),
  "friends and smokers with soft symmetry": () =>
    smokers({ size: 26, influence: 2, smokes: 0.52, friends: -1.5, symmetry: 1 }),
  "an equivalence": () => equivalence({ size: 9 }),
  "a Euclidean equivalence": () => equivalence({ size: 13, deviation: 2, rules: EQUIVALENCES.euclidean }),
  "an equivalence with known differences": () =>
    equivalence({
      size: 9,
      rules: EQUIVALENCES.substitution,
      apart: [
        [0, 1],
        [2, 5],
      ],
    }),
  "a matching in clauses": () => matching({ size: 12, rules: MATCHINGS.clauses }),
  "a matching in counts, with heavy weights": () => matching({ size: 10, deviation: 5, rules: MATCHINGS.counts }),
  "a matching in nested quantifiers": () => matching({ size: 12, rules: MATCHINGS.nested }),
  "a sticky chain": () => stickyChain({ size: 400, states: 4, stay: 8 }),
  "a sticky chain in clauses": () => stickyChain({ size: 60, states: 10, stay: 6, rules: STATES.clauses }),
};

describe.each(Object.keys(KINDS))("%s", (kind) => {
  test("is right with no options", async () => {
    const { model, query, truth } = KINDS[kind]();
    const result = await infer({ model, query });
    expect(result.converged).toBe(true);
    expectRight([...result], truth);
  });
});

/** Asking for expectations rules out every exact shortcut, which leaves the escalation on its own. */
test.each(["two modes, with conjunctions and uneven fields", "a heavy mode with a narrow basin", "three colours"])(
  "sampling alone finds its way between %s",
  async (kind) => {
    const { model: modelText, query, truth } = KINDS[kind]();
    const { model, evidence } = parsed({ modelText, evidenceText: "" });
    const network = ground(model, evidence, { query: [query] });
    const found = await sampleMarginals(network.graph, network.weights, { expectations: true, tolerance: 0.02 });
    const atoms = network.answers();
    expect(found.converged).toBe(true);
    expect(found.method).toBe("gibbs with cluster moves");
    const answers = [...atoms.literals].map((literal, at) => ({
      atom: atoms.text(at),
      probability: found.slots[literal >> 1],
      standardError: found.standardErrors[literal >> 1],
    }));
    expectRight(answers, truth);
  },
);

test.each(["an equivalence with known differences", "a matching in clauses"])(
  "blocked Gibbs solves %s",
  async (kind) => {
    const { model, query, truth } = KINDS[kind]();
    const result = await infer({ model, query, method: "gibbs", tolerance: 0.01 });
    expect(result.converged).toBe(true);
    expectRight([...result], truth);
  },
);

test("a model beyond its budget is unconverged, with errors that cover the truth", async () => {
  const { model, query, truth } = pulling({ size: 40, formula: IFF, weight: 0.2, field: 0.03 });
  const result = await infer({ model, query, method: "gibbs", budget: 1e7 });
  expect(result.converged).toBe(false);
  expectRight([...result], truth);
});

test.each(["onto", "inverse"])(
  "a matching written as %s is counted, within a budget too small to sample",
  async (name) => {
    const { model, query, truth } = matching({ size: 14, deviation: 2, rules: MATCHINGS[name] });
    const result = await infer({ model, query, budget: 1 });
    expect(result.methods.map((use) => use.name)).toEqual(["exact"]);
    expectRight([...result], truth);
  },
);

test("an equivalence is recognised when true means different", async () => {
  const { model, truth } = equivalence({ size: 15, deviation: 2 });
  const negated = model.replace(/Same\((?!record)/g, "!Same(");
  const result = await infer({ model: negated, query: "Same" });
  expect(result.methods.at(-1).name).toBe("exact over subsets");
  expectRight([...result], new Map([...truth].map(([atom, probability]) => [atom, 1 - probability])));
});

test("an equivalence is summed exactly under weights that overflow a double", async () => {
  // Records of one parity cling together, and a light pair decides whether the two classes join.
  const pairs = Array.from({ length: 14 }, (_, a) => Array.from({ length: a }, (_, b) => [a, b])).flat();
  const units = pairs.filter(([a, b]) => (a - b) % 2 === 0).map(([a, b]) => `100 Same(${a}, ${b})`);
  const model = ["record = {0, ..., 13}", "Same(record, record)", EQUIVALENCES.textbook, "1 Same(0, 1)", ...units];
  const result = await infer({ model: model.join("\n"), query: "Same", logPartition: true });
  expect(result.logPartition).toBeCloseTo(42 * 100 + Math.log(1 + Math.E), 6);
  expect(result.largestStandardError).toBe(0);
  expect(result.probability("Same(4,7)")).toBeCloseTo(1 / (1 + Math.exp(-1)), 9);
});
