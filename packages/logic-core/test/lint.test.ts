import { expect, test } from "vitest";
import { lintModel, parseDatabase, parseModel } from "../src/index.js";

const SMOKERS = "Friends(person, person)\nSmokes(person)\nCancer(person)\n1.5 Smokes(x) => Cancer(x)\n";
const FACTS = "Friends(Anna, Bob)\nSmokes(Anna)\n";

function warnings(text, facts = "") {
  const model = parseModel(SMOKERS + text);
  const found = lintModel(model, { evidence: parseDatabase(FACTS + facts, model), open: ["Smokes", "Cancer"] });
  return found.map(({ location, message }) => `${location.line} ${message}`);
}

test.each([
  ["1 Friends(x, y) => Smokes(X)", /^5 `X` is a constant.*variable `x`/],
  ["1 Smokes(Y)", /^5 `Y` is a constant/],
  ["1 Friends(x, _) => Smokes(x)", /^5 `_` is one constant, not a wildcard/],
  ["1 Smokes(anna)", /^5 `anna` is a variable.*constant Anna/],
  ["1 Smokes(ANNA)", /^5 `ANNA` is a new constant.*`Anna`/],
  ["person = {Chris}\n1 Smokes(Chirs)", /^6 `Chirs` is a new constant.*`Chris`/],
  [
    "1 Friends(friend, x) ^ Smokes(friend) => Smokes(frend)",
    /^5 the variable `frend` is used once; did you mean `friend`/,
  ],
  ["Drinks(persn)", /^5 type `persn` is used only once; did you mean `person`/],
  ["person mother(person)\nSmokes(mother(Anna)).", /^5 no fact .* gives `mother` a value/],
  ["Owns(person, car)", /^5 type `car` is used only once/],
  ["Follows(user1, user2)\nNew(user1)", /^5 `user1` and `user2` are different types/],
  ["1 Friends(x, y) => Friends(y, x)", /^5 this rule has no open predicate/],
  ["8 Smokes(x) => Friends(x, Bob)", /^5 the premise Smokes\(x\) is open/],
  ["8 !Smokes(x) v Cancer(x)", /^5 the premise Smokes\(x\) is open/],
  ["1 EXIST y Friends(x, y) => Smokes(x)", /^5 EXIST reaches over the whole implication/],
])("%j draws one warning", (text, message) => {
  expect(warnings(text)).toEqual([expect.stringMatching(message)]);
});

test("a misspelt unit formula is caught, though it reads as a declaration", () => {
  expect(warnings("Smoks(x)")).toContainEqual(expect.stringMatching(/^5 .*new predicate `Smoks`.*`Smokes`/));
});

test("a variable in a fact is caught", () => {
  expect(warnings("", "!Cancer(x)")).toEqual([expect.stringMatching(/^3 `x` in a fact is one constant/)]);
});

test.each([
  ["1.1 Friends(x, y) => (Smokes(x) <=> Smokes(y))", ""],
  ["8 Smokes(x) => Cancer(x)\n-1 Smokes(x)", ""],
  ["Owns(person, car)\nAge(person, band!)\n1 Owns(x, Volvo) ^ Age(x, Old) => Smokes(x)", "Owns(Bob, Fiat)"],
  ["1 Friends(x, y) => Friends(y, x)", "?Friends(Bob, Anna)"],
])("%j draws none", (text, facts) => {
  expect(warnings(text, facts)).toEqual([]);
});
