import fc from "fast-check";
import { expect, test } from "vitest";
import {
  InputError,
  lintModel,
  parseDatabase,
  parseDatabases,
  parseModel,
  parseQueries,
  printDatabase,
  printModel,
} from "../src/index.js";
import { DECLARATIONS } from "./formulas.js";

const TOKENS =
  String.raw`P(x) Q(A) R(x,y) P( f( S t x v V A 1 -2.5 0,5 1. ( ) [ ] { } , . ... ! ? * + - / % ^ => <=> = != < <= | : :- := @ $a # " ${"`"} \ // /* */ EXIST forall NOT AND +x +x=A ?x ++ log(2) ∃ ¬ é 😀 --- TRUE @positive #include #dialect #fixweight tuffy __proto__`.split(
    " ",
  );
const soup = fc
  .array(fc.constantFrom(...TOKENS, " ", " ", " ", " ", "\n", "\n", "\0"), { maxLength: 14 })
  .map((tokens) => tokens.join(""));

/** A sound text with one stretch replaced. */
function damaged(texts) {
  return fc
    .tuple(fc.constantFrom(...texts), fc.nat(), fc.nat(4), fc.constantFrom("", ...TOKENS))
    .map(([text, at, length, token]) => {
      const start = at % text.length;
      return text.slice(0, start) + token + text.slice(start + length);
    });
}

const RULES = [
  "1.5 P(x) ^ !Q(f(x)) => EXIST y (R(x, y) v x = y)\nP(x).",
  "0.5 R(+x=A, +y=B)\n1 R(+x=B, +y=B)\n2 R(+x=C, +y=B)",
  "|y : R(x, y)| <= 1.\n0.7 *P(x) * R(x, y)",
  "u = {A, 1,...,5}\n*S(u, t!)\n2 P(x) :- S(1, x + 1)",
  "log(0.3/2) P(?x) v Q(a)\nw: R(x, w), [x > 1 AND w < 2] => P(x)",
];
const FACTS = ['P(A)\n!R(A, "b c")\n0.5 Q(B)\nB = f(A)\nt = {A, 1,...,3}\n---\nR(A, B) 0.2 // c'];
const PREAMBLE = `${DECLARATIONS}t f(t)\n`;
const model = parseModel(PREAMBLE);
const dialect = fc.constantFrom(undefined, undefined, "alchemy", "tuffy", "lomrf", "pracmln");

/** The result of `read`, or nothing if it throws located faults. */
function resultOrFaults(read) {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    expect(error.diagnostics[0].location.line).toBeGreaterThan(0);
  }
}

test("any text is a located error, or a model that prints and reads back", () => {
  fc.assert(
    fc.property(fc.oneof(soup, damaged(RULES), fc.string({ unit: "binary" })), dialect, (text, dialect) => {
      const read = resultOrFaults(() => parseModel(PREAMBLE + text, { dialect }));
      if (!read) return;
      lintModel(read, { open: ["P"] });
      const meaning = ({ rules }) => rules.map(({ text, location, comment, ...rule }) => rule);
      expect(meaning(parseModel(printModel(read)))).toEqual(meaning(read));
    }),
    { numRuns: Number(process.env.FUZZ_RUNS ?? 6000) },
  );
});

test("any text is a located error, or databases that print and read back", () => {
  fc.assert(
    fc.property(fc.oneof(soup, damaged(FACTS), fc.string({ unit: "binary" })), (text) => {
      for (const world of resultOrFaults(() => parseDatabases(text, model)) ?? []) {
        expect(printDatabase(parseDatabase(printDatabase(world), model))).toBe(printDatabase(world));
      }
    }),
    { numRuns: Number(process.env.FUZZ_RUNS ?? 6000) },
  );
});

test("any text is a located error, or queries", () => {
  fc.assert(
    fc.property(soup, (text) => {
      expect(resultOrFaults(() => parseQueries(text, model)) ?? []).toBeInstanceOf(Array);
    }),
    { numRuns: 2000 },
  );
});
