import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  countTrue,
  defineModel,
  inOwnMeaning,
  isTrue,
  parseDatabase,
  parseFormula,
  parseModel,
  printDatabase,
  printFormula,
  printModel,
  ruleParts,
} from "../src/index.js";
import { anyWorld, DECLARATIONS, faultsOf, score, signature, typedFormula, worldOf } from "./formulas.js";

const read = (text, dialect) => parseModel(DECLARATIONS + text, { dialect });
const partsOf = (model) => ruleParts(model, () => ["A", "B"]);

describe("detection", () => {
  test.each([
    ["1 P(x), Q(x) => R(x, x)", "tuffy"],
    ["1 !R(x, y) v [x <> y AND NOT (x = A)]", "tuffy"],
    ["@1.5 P(x)", "tuffy"],
    ["S(t who, float_ w)\nw: !S(x, w) v P(x)", "tuffy"],
    ["1 P(x) :- Q(x)", "lomrf"],
    ["P(x) => P(x++).", "lomrf"],
    ["1 R(x, y) => x =< y", "lomrf"],
    ["log(2) P(x)", "pracmln"],
    ["1 P(?x)", "pracmln"],
    ["#fixweight\n1 P(x)", "pracmln"],
    ["*S(t)\n1 [S(x) => P(x) ^ Q(x)]", undefined],
  ])("%j is %s", (text, dialect) => {
    const notes = [];
    expect(parseModel(DECLARATIONS + text, { onNote: (note) => notes.push(note) }).dialect).toBe(dialect);
    expect(notes.map(({ location }) => location.line)).toEqual(dialect ? [5] : []);
  });

  test("a first line names the dialect, and an option may not contradict it", () => {
    expect(parseModel("// mine\n#DIALECT Alchemy\nP(t)").dialect).toBe("alchemy");
    expect(() => parseModel("#dialect alchemy\nP(t)", { dialect: "tuffy" })).toThrow("being read as tuffy");
  });
});

test.each([
  ["pracmln", "P(x) ^ Q(x) v P(y)", "P(x) ^ (Q(x) v P(y))"],
  ["pracmln", "P(?x) ^ Q(?x) v P(y)", "(P(x) ^ Q(x)) v P(`y`)"],
  ["pracmln", "EXIST y (P(y)) => Q(x)", "(EXIST y P(y)) => Q(x)"],
  ["pracmln", "R(?x, a.b/c)vP(?x) ^ ?x =/= b", "R(x, `a.b/c`) v P(x) ^ x != `b`"],
  ["lomrf", "P(x) <=> Q(x) => P(y)", "(P(x) <=> Q(x)) => P(y)"],
  ["lomrf", "P(x--) ^ P(x-1)", "P(x - 1) ^ P(x - 1)"],
  ["alchemy", "R(x, x-1)", "R(x, x-1)"],
  [
    "tuffy",
    'R(x, "A"), R(x, y), [contains(y, "a b") OR x > 0.5] => P(x)',
    'R(x, A) ^ R(x, y) ^ (substr("a b", y) v x > 0.5) => P(x)',
  ],
])("in %s, %s means %s", (dialect, text, ours) => {
  expect(read(`1 ${text}`, dialect).rules[0].formula).toEqual(parseFormula(ours));
});

describe("Tuffy", () => {
  test("statements may share or span lines, and only `*` closes a predicate", () => {
    const model = parseModel("*P(t) Q(t)\n1.\n P(x),\n Q(x) => P(A) 2 Q(x)\n.5 Q(A)", { dialect: "tuffy" });
    expect([...model.predicates.values()].map(({ closed }) => closed)).toEqual([true, false]);
    expect(model.rules.map(({ weight, fixed }) => [weight, fixed])).toEqual([
      [1, undefined],
      [2, undefined],
      [0.5, undefined],
    ]);
  });

  test("a Datalog rule over closed predicates decides a closed head, and only supports an open one", () => {
    const model = parseModel(
      '*Parent(t, t)\n*Kin(t, t)\nKind(t)\n[Label] "kin"\nKin(x, y) :- Parent(x, y).\nKind(x) :- Kin(x, y), Kin(y, x).',
    );
    expect(model.predicates.get("Kin").closed).toBe(false);
    expect(model.rules.map(({ formula, hard }) => hard && printFormula(formula))).toEqual([
      "Parent(x, y) => Kin(x, y)",
      "Kin(x, y) ^ Kin(y, x) => Kind(x)",
      "Kin(x1, x2) => Parent(x1, x2)",
    ]);
  });

  test.each([
    ["*S(t)\nS(x) :- P(x), Q(x).", /^6:1 a Datalog or scoping rule over `P`/],
    ["*S(t, t)\nS(x, z) :- S(x, y), S(y, z).", /^6:1 .*before it is fully derived/],
    ["P(x) := Q(x).", /^5:1 a Datalog or scoping rule over `Q`/],
    ["[priorProb = 0.2] P(A)", /^5:1 Tuffy's `priorProb`/],
  ])("%j is refused by name", (text, message) => {
    expect(faultsOf(() => read(text))).toEqual([expect.stringMatching(message)]);
  });

  test("scopes list the atoms that may be true, and force none", () => {
    const model = parseModel("*Near(t, t)\n*Rich(t)\nMatch(t, t)\nMatch(x, y) := Near(x, y).\nMatch(x, x) := Rich(x).");
    expect(model.rules.map(({ formula, hard }) => hard && printFormula(formula))).toEqual([
      "Match(x1, x2) => Near(x1, x2) v x2 = x1 ^ Rich(x1)",
    ]);
  });

  test.each([
    "2.5 * 2 = 5 AND 1.2 + 0.5 < 2",
    "7 / 2 = 3.5 AND 1 + 4 % 3 = 2",
    "abs(1 - 3) = 2 AND round(-2.5) = -3 AND max(1, 2.5) = 2.5 AND log(2, 4) = 2",
    'len("a b") = 3 AND lower("Ann") = "ann" AND concat("a", "b") = "ab" AND trim(" a b") = "a b"',
    'startsWith("abc", "ab") AND NOT endsWith("abc", "ab")',
  ])("the filter [%s] holds, also once converted", (filter) => {
    const model = read(`1 [${filter}]`, "tuffy");
    for (const each of [model, parseModel(printModel(inOwnMeaning(model)))]) {
      expect(countTrue(each.rules[0].formula, each, worldOf(0))).toBe(1);
    }
  });

  test("a weight column scales its rule by the number in the evidence", () => {
    const model = parseModel("*Prior(t, float_ w)\nP(t)\nw: !Prior(x, w) v P(x)");
    expect(printModel(model)).toContain("1.0. (!Prior(x, w) v P(x)) * ValueOf_float_(w)");
    expect(printDatabase(parseDatabase('Prior("a", -0.5)', model))).toBe("Prior(a, -0.5)\nValueOf_float_(-0.5) -0.5\n");
  });
});

describe("pracmln", () => {
  test.each([
    ["log(0.9/0.1)", Math.log(9)],
    ["2**-1", 0.5],
    ["3*-2", -6],
    ["logx(0)", -100],
    ["-2**2+1/4", -3.75],
    ["$a = 3 * 2 // six\n$a/sqrt(4)", 3],
  ])("the weight %j is %f", (text, weight) => {
    expect(read(`${text} P(x)`).rules[0].weight).toBeCloseTo(weight, 12);
  });

  test("`domSize` is the size of a type in each world, and survives printing", () => {
    const model = read("$n = -3\n#fixweight\n$n/domSize(t) P(x)\nlog(domSize(t)) Q(x)");
    expect(partsOf(model).map(({ share }) => share)).toEqual([-1.5, Math.log(2)]);
    expect(() => ruleParts(model, () => [])).toThrow("not a finite number");
    const learned = { ...model, rules: model.rules.map((rule) => ({ ...rule, weight: rule.fixed ? 1 : -2e-7 })) };
    const again = parseModel(printModel(inOwnMeaning(learned)));
    expect(partsOf(again).map(({ rule, share }) => [rule.fixed, share])).toEqual([
      [true, -1.5],
      [undefined, -2e-7 * Math.log(2)],
    ]);
    expect(faultsOf(() => read("1/domSize(u) P(x)"))).toEqual([expect.stringContaining("unknown type `u`")]);
  });

  test("`=/=` alone does not turn variables into constants", () => {
    expect(read("1 R(x, y) ^ x =/= y").rules[0].formula).toEqual(parseFormula("R(x, y) ^ x != y"));
  });

  test("an infinite weight is a hard rule", () => {
    expect(printModel(read("-float('inf') P(x) ^ Q(x)\nfloat('inf') P(A)"))).toContain("!(P(x) ^ Q(x)).\nP(A).");
  });

  test("a weight is arithmetic and never code", () => {
    expect(faultsOf(() => read("log(eval(1)) P(x)"))).toEqual([
      expect.stringContaining("`eval` is not a known function"),
    ]);
  });

  test("soft evidence, which means something else there, is refused", () => {
    expect(() => parseDatabase("0.7 P(A)", read("", "pracmln"))).toThrow("fuzzy truth");
  });
});

test("LoMRF's definite clauses allow a head only where some body holds", () => {
  const model = read("2 R(x, A) :- P(x) ^ Q(y)\nR(x, x) :- Q(x).");
  expect(model.rules.map(({ weight, hard }) => weight ?? hard)).toEqual([2, true, true]);
  const byHand = parseFormula("(R(x, A) => P(x) ^ (Q(A) v Q(B)) v x = A ^ Q(A)) ^ !R(A, B) ^ (R(B, B) => Q(B))");
  for (let bits = 0; bits < 256; bits++) {
    expect(isTrue(model.rules[2].formula, model, worldOf(bits))).toBe(isTrue(byHand, model, worldOf(bits)));
  }
});

describe("dividing a weight over clauses", () => {
  test.each([
    ["alchemy", "P(x) <=> Q(x)", "0.5 !P(x) v Q(x); 0.5 P(x) v !Q(x)"],
    ["alchemy", "P(x) => Q(x) ^ Q(y)", "0.5 !P(x) v Q(x); 0.5 !P(x) v Q(y)"],
    ["alchemy", "P(x) ^ Q(x) ^ (P(y) v Q(y))", "0.5 P(y) v Q(y); -0.5 !P(x) v !Q(x)"],
    ["alchemy", "P(x) => EXIST y R(x, y)", "1 P(x) => EXIST y R(x, y)"],
    ["alchemy", "EXIST y (P(y) ^ Q(y))", "0.25 P(A) v P(B); 0.25 P(A) v Q(B); 0.25 Q(A) v P(B); 0.25 Q(A) v Q(B)"],
    ["alchemy", "FORALL x P(x)", "1 P(x)"],
    ["alchemy", "(P(x) v !P(x)) ^ (P(x) v Q(x))", "0.5 P(x) v Q(x)"],
    ["lomrf", "(P(x) v !P(x)) ^ (P(x) v Q(x))", "1 P(x) v Q(x)"],
    ["alchemy", "P(x) => Q(x) ^ R(x, +y)", "0.5 (!P(x) v Q(x)) ^ y = y; 0.5 !P(x) v R(x, y)"],
    ["pracmln", "P(x) <=> Q(x)", "1 P(x) <=> Q(x)"],
    [undefined, "P(x) <=> Q(x)", "1 P(x) <=> Q(x)"],
  ])("%s reads %s as %s", (dialect, text, expected) => {
    const model = read(`2 ${text}`, dialect);
    const parts = partsOf(model);
    expect(parts.map(({ share, rule }) => `${share} ${printFormula(rule.formula)}`).join("; ")).toBe(expected);
    for (const { rule } of parts) expect(countTrue(rule.formula, model, worldOf(0))).toBeGreaterThanOrEqual(0);
  });

  test("a hard rule stays whole", () => {
    const model = read("P(x) ^ Q(x).", "alchemy");
    expect(partsOf(model)).toEqual([{ rule: model.rules[0], source: 0, share: 1 }]);
  });

  test("a converted model scores every world as its source does", () => {
    fc.assert(
      fc.property(typedFormula, fc.constantFrom("alchemy", "lomrf", "pracmln"), anyWorld, (formula, dialect, world) => {
        fc.pre(printFormula(formula).length < 70);
        const model = {
          ...defineModel({ predicates: [...signature.predicates.values()], rules: [{ formula, weight: 1.5 }] }),
          dialect,
        };
        const converted = parseModel(printModel(inOwnMeaning(model)));
        expect(score(partsOf(converted), converted, world)).toBeCloseTo(score(partsOf(model), model, world), 9);
      }),
      { numRuns: 200 },
    );
  });

  test("conversion drops the dialect unless the meaning depends on it", () => {
    const dialectAfter = (text) => inOwnMeaning(read(text, "alchemy")).dialect;
    expect(["2 P(x) <=> Q(x)", "P(x) <=> Q(x)", "2 EXIST y (P(y) ^ Q(y))"].map(dialectAfter)).toEqual([
      undefined,
      "alchemy",
      "alchemy",
    ]);
  });
});
