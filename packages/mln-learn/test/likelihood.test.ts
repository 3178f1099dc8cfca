import { parseDatabase, parseModel } from "@markov-logic/logic-core";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { learn } from "../src/index.js";
import {
  bruteOptimum,
  distance,
  distribution,
  drawWorlds,
  lossOf,
  marginals,
  problemOf,
  scaled,
  statesOf,
  unweighted,
  weightsOf,
} from "./likelihood-oracle.js";

const TAGGER = parseModel(`token = {T1, T2}
tag = {N, V}
word = {Cat, Run}
*Word(token, word)
*Next(token, token)
*Size(token)
Tag(token, tag?)
1.5 Word(t, +w=Cat) => Tag(t, +g=N)
-1 Word(t, +w=Cat) => Tag(t, +g=V)
-1 Word(t, +w=Run) => Tag(t, +g=N)
2 Word(t, +w=Run) => Tag(t, +g=V)
1 Next(s, t) ^ Tag(s, N) ^ Tag(t, V)
0.7 Tag(t, +g=N) * Size(t)
-0.4 Tag(t, +g=V) * Size(t)
|t : Tag(t, V)| <= 1.
`);
const SENTENCES = [
  "Word(T1, Cat)\nWord(T2, Run)\nNext(T1, T2)\nSize(T1) 0.5",
  "Word(T1, Run)\nWord(T2, Cat)\nNext(T1, T2)\nSize(T2) 2",
  "Word(T1, Run)\nWord(T2, Run)\nSize(T1) -1",
  "Word(T1, Cat)\nWord(T2, Cat)\nNext(T2, T1)\nSize(T2) -1.5",
];
const query = ["Tag"];
const few = drawWorlds(TAGGER, SENTENCES, query, 2);
const statesFor = (text) => statesOf(TAGGER, parseDatabase(text, TAGGER), query);
const withRule = (model, index, change) => ({
  ...model,
  rules: model.rules.with(index, { ...model.rules[index], ...change }),
});

describe.each([
  ["likelihood", 1e-3, {}],
  ["adagrad", 0.02, { iterations: 400, learningRate: 1 }],
])("%s reaches the brute-force optimum", (method, tolerance, schedule) => {
  const blank = unweighted(TAGGER);
  it.each([
    ["under a Gaussian prior", blank, {}],
    ["under an L1 prior", blank, { l1: 0.4 }],
    ["with the prior centred on the given weights", TAGGER, { priorMeans: true }],
    ["with a fixed weight", withRule(blank, 1, { weight: -2, fixed: true }), {}],
    ["with signs to keep", withRule(withRule(blank, 0, { sign: 1 }), 1, { sign: -1 }), {}],
  ])("%s", async (_, model, prior) => {
    const options = { priorDeviation: 1, ...prior };
    const result = await learn(model, few, { query, method, unitFormulas: false, ...options, ...schedule });
    const optimum = bruteOptimum(model, problemOf(model, few, query), options, 0.08, 200);
    expect(distance(weightsOf(result.model), optimum)).toBeLessThan(tolerance);
    expect(result).toMatchObject({ method, converged: true });
  });
});

describe("exact conditional likelihood", () => {
  const FORMULAS = [
    "P(x)",
    "E(x) => P(x)",
    "P(x) <=> Q(x)",
    "P(x) ^ !Q(y)",
    "R(x, y) ^ P(x) => P(y)",
    "EXIST y (R(x, y) ^ Q(y))",
    "E(+x) ^ Q(x)",
    "|x : P(x)| = 1",
    "P(x) v Q(x) v E(x)",
  ];
  const ATOMS = ["P(A)", "P(B)", "Q(A)", "Q(B)", "E(A)", "E(B)", "R(A, B)", "R(B, A)", "R(A, A)"];
  const facts = fc.array(fc.constantFrom("", "!", "!", "", "?"), { minLength: 9, maxLength: 9 });

  it("leaves no gradient on any small model, unknown atoms included", async () => {
    await fc.assert(
      fc.asyncProperty(
        fc.subarray(FORMULAS, { minLength: 1 }),
        fc.array(facts, { minLength: 1, maxLength: 3 }),
        async (formulas, tables) => {
          const model = parseModel(`t = {A, B}\nP(t)\nQ(t)\nE(t)\nR(t, t)\n${formulas.join("\n")}`);
          const worlds = tables.map((marks) =>
            parseDatabase(ATOMS.map((atom, i) => (i > 3 && marks[i] === "?" ? "" : marks[i] + atom)).join("\n"), model),
          );
          const result = await learn(model, worlds, {
            query: ["P", "Q"],
            method: "likelihood",
            priorDeviation: 2,
            unitFormulas: false,
          });
          const weights = weightsOf(result.model);
          const { loss, gradient } = lossOf(problemOf(model, worlds, ["P", "Q"]), weights);
          const pull = new Map([...weights].map(([key, weight]) => [key, -weight / 4]));
          expect(distance(gradient, pull)).toBeLessThan(2e-3);
          expect(result.objective).toBeCloseTo(loss + [...weights.values()].reduce((sum, w) => sum + w ** 2 / 8, 0), 6);
        },
      ),
      { numRuns: 60 },
    );
  });
});

describe("on data drawn from planted weights", () => {
  const EACH = 250;
  const many = drawWorlds(TAGGER, SENTENCES, query, EACH);
  const fit = async (options) =>
    weightsOf((await learn(unweighted(TAGGER), many, { query, ...options, unitFormulas: false })).model);

  it.each(["likelihood", "adagrad"])("%s recovers the planted probabilities", async (method) => {
    const weights = await fit({ method });
    // Four standard errors of a frequency; a fitted model does no worse than counting.
    const tolerance = (4 * 0.5) / Math.sqrt(EACH);
    for (const states of SENTENCES.map(statesFor)) {
      expect(distance(marginals(states, weights), marginals(states, weightsOf(TAGGER)))).toBeLessThan(tolerance);
    }
  });

  it.each(["perceptron", "mira"])("%s recovers the planted best states", async (method) => {
    // Their guarantee is for labels that are the best states, as these are once the weights are large.
    const sharp = scaled(TAGGER, 50);
    const { model } = await learn(unweighted(TAGGER), drawWorlds(sharp, SENTENCES, query, 5), {
      query,
      method,
      iterations: 50,
      unitFormulas: false,
    });
    const best = (states, weights) => {
      const probabilities = distribution(states, weights);
      return probabilities.indexOf(Math.max(...probabilities));
    };
    for (const states of SENTENCES.map(statesFor))
      expect(best(states, weightsOf(model))).toBe(best(states, weightsOf(sharp)));
  });

  it.each(["adagrad", "mira"])("%s predicts more atoms when a miss costs more", async (method) => {
    const predicted = async (missCost) => {
      const weights = await fit({ method, missCost, iterations: 2 });
      return SENTENCES.flatMap((text) => [...marginals(statesFor(text), weights).values()]).reduce((a, b) => a + b);
    };
    expect(await predicted(4)).toBeGreaterThan((await predicted(0.25)) + 1);
  });

  it("repeats for a seed, and reads the worlds once from a generator", async () => {
    const run = async (worlds, seed) =>
      weightsOf((await learn(unweighted(TAGGER), worlds, { query, method: "adagrad", iterations: 2, seed })).model);
    expect(await run(few.values(), 1)).toEqual(await run(few, 1));
    expect(await run(few, 2)).not.toEqual(await run(few, 1));
  });

  it("gives no weights to constants rarer than the minimum count", async () => {
    const worlds = ["Word(T1, Cat)\nWord(T2, Cat)\nTag(T1, N)", "Word(T1, Cat)\nWord(T2, Run)\nTag(T2, V)"];
    const { model } = await learn(
      unweighted(TAGGER),
      worlds.map((text) => parseDatabase(text, TAGGER)),
      { query, minCount: 2 },
    );
    expect([...weightsOf(model).keys()].filter((key) => key.startsWith("0,"))).toEqual(["0,Cat,N", "0,Cat,V"]);
  });
});
