import { InputError, OptionError, parseDatabase, parseModel, printModel } from "@markov-logic/logic-core";
import { infer } from "@markov-logic/mln";
import { describe, expect, it } from "vitest";
import { learn } from "../src/index.js";
import { distance, distribution, drawWorlds, statesOf, unweighted, weightsOf } from "./likelihood-oracle.js";

async function learnFrom(text, worlds, options?) {
  const model = parseModel(text, { file: "m.mln" });
  return learn(
    model,
    worlds.map((facts, i) => parseDatabase(facts, model, { file: `${i}.db` })),
    options,
  );
}

describe("learn", () => {
  it.each([[{}], [{ query: ["P"] }], [{ query: ["P"], method: "pseudo-likelihood" }]])(
    "gives a unit formula the log-odds of the pooled frequency with %j",
    async (options) => {
      const { model } = await learnFrom("P(t)\nP(x)", ["P(A)\n!P(B)", "P(C)\nP(D)\nP(E)\n!P(F)"], options);
      expect(model.rules).toHaveLength(1);
      expect(model.rules[0].weight).toBeCloseTo(Math.log(4 / 2), 3);
    },
  );

  it("writes formulas as they were typed, with unit formulas, closed evidence and pooled labels", async () => {
    const text = "Word(doc, word)\nTopic(doc, topic!)\nWord(d,+w)  =>  Topic(d,+t) // by word";
    const worlds = ["Word(D1, Goal)\nTopic(D1, Sport)", "Word(D2, Vote)\nTopic(D2, Politics)"];
    const written = printModel((await learnFrom(text, worlds, { query: ["Topic"] })).model);
    expect(written).toContain("topic = {Sport, Politics}\n*Word(doc, word)\nTopic(doc, topic!)");
    expect(written).toMatch(/^0\.\d+ Word\(d,\+w=Goal\) {2}=> {2}Topic\(d,\+t=Sport\)$/m);
    expect(written).toMatch(/ Topic\(x, \+y=Politics\)$/m);
    const answer = await infer({ model: written, evidence: "Word(D3, Vote)\nWord(D3, Unseen)", query: "Topic" });
    expect(answer.probability("Topic(D3,Politics)")).toBeGreaterThan(0.6);
  });

  it("adds no unit formula when told not to", async () => {
    const rules = async (unitFormulas) =>
      (await learnFrom("P(t)\nQ(t)\nP(x) => Q(x)", ["P(A)\nQ(B)"], { unitFormulas })).model.rules.length;
    expect([await rules(undefined), await rules(false)]).toEqual([3, 1]);
  });

  it("says when there is nothing to learn, or nothing to learn from", async () => {
    await expect(learnFrom("P(t)\nP(x).", ["P(A)"])).rejects.toThrow(/nothing to learn: every formula is hard/);
    await expect(learnFrom("P(t)\n1.5. P(x)", ["P(A)"])).rejects.toThrow(/nothing to learn/);
    await expect(learnFrom("P(t)\nP(x)", [""])).rejects.toThrow(/nothing to learn from/);
    await expect(learnFrom("P(t)\nQ(u)\nP(x)", ["Q(A)"], { query: ["P"] })).rejects.toThrow(/no atom of P/);
  });

  it.each([[undefined], [["Q"]]])(
    "refuses data that break a hard formula, or counts them, for the query %j",
    async (query) => {
      const run = (skipViolations) =>
        learnFrom("P(t)\nQ(t)\nP(x) => Q(x).\nQ(x)", ["P(A)\nP(B)\nQ(B)\nQ(C)\n!Q(D)"], { query, skipViolations });
      await expect(run(false)).rejects.toThrow(/m.mln:3/);
      expect((await run(true)).violations).toBe(1);
    },
  );

  it("predicts only the listed atoms when told to", async () => {
    const facts = "Same(A, B)\nSame(B, C)\nSame(C, A)\n!Same(A, C)";
    const { model } = await learnFrom("Same(t, t)", [facts], { query: ["Same"], listedOnly: true });
    expect(model.rules[0].weight).toBeCloseTo(Math.log(3), 3);
  });

  it.each([
    [{ method: "mira", l1: 1 }, /L1 prior does not apply to mira/],
    [{ method: "likelihood", learningRate: 1 }, /learning rate does not apply/],
    [{ perPredicate: true, missCost: 2 }, /does not apply/],
    [{ method: "mria" }, /did you mean `mira`/],
    [{ priorDeviation: 0 }, /above 0/],
    [{ query: ["P(A)"] }, /not the pattern/],
  ])("refuses the options %j", async (options, message) => {
    const error = await learnFrom("P(t)", ["P(A)"], options).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(OptionError);
    expect(error.message).toMatch(message);
  });

  it("names the nearest predicate to an unknown query", async () => {
    const error = await learnFrom("Smokes(t)", ["Smokes(A)"], { query: ["Smoke"] }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(/did you mean `Smokes`/);
  });

  it.each(["pseudo-likelihood", "likelihood", "adagrad", "mira"])(
    "returns its best model when %s is stopped",
    async (method) => {
      for (const reports of [0, 4]) {
        const signal = { aborted: reports === 0 };
        let seen = 0;
        const onProgress = () => {
          signal.aborted ||= ++seen >= reports;
        };
        const facts = "P(A)\nQ(A)\nP(B)\nQ(C)\nP(D)\nQ(D)\n!Q(E)\n!Q(F)";
        const result = await learnFrom("P(t)\nQ(t)\nP(x) => Q(x)", [facts], {
          query: ["Q"],
          method,
          signal,
          onProgress,
        });
        expect(result.converged).toBe(false);
        expect(parseModel(printModel(result.model)).rules.every((rule) => Number.isFinite(rule.weight))).toBe(true);
      }
    },
  );
});

describe("EM", () => {
  it("does not count an unknown atom as false", async () => {
    const { model } = await learnFrom("P(t)", ["P(A)\nP(B)\n!P(C)\n?P(D)\n?P(E)"]);
    expect(model.rules[0].weight).toBeCloseTo(Math.log(2), 3);
  });

  it.each(["likelihood", "adagrad"])("finds by %s a hidden cause that explains why atoms agree", async (method) => {
    const planted = parseModel("t = {A}\nH(t)\nP(t)\nQ(t)\nR(t)\n2 H(x) <=> P(x)\n2 H(x) <=> Q(x)\n-2 H(x) <=> R(x)");
    const all = ["H", "P", "Q", "R"];
    const count = 600;
    const worlds = drawWorlds(planted, [""], all, count, 0, ["H"]);
    const { model } = await learn(unweighted(planted), worlds, {
      query: all.slice(1),
      hidden: ["H"],
      method,
      unitFormulas: false,
    });
    const states = statesOf(planted, worlds[0], all);
    const visible = (weights) => {
      const sums = new Map();
      distribution(states, weights).forEach((p, i) => {
        const key = [...states[i].names].filter((name) => name !== "H(A)").join();
        sums.set(key, (sums.get(key) ?? 0) + p);
      });
      return sums;
    };
    expect(distance(visible(weightsOf(model)), visible(weightsOf(planted)))).toBeLessThan((4 * 0.5) / Math.sqrt(count));
  });
});
