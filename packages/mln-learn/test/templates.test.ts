import { Random } from "@markov-logic/graph";
import { Database, parseModel, printFormula } from "@markov-logic/logic-core";
import { expect, test } from "vitest";
import { evaluate, learn, searchTemplates } from "../src/index.js";

const OBSERVED = ["Shape", "Side", "Size", "Shade"];
const DECLARATIONS = `role = {R0, R1}\nRole(item, role?)\nFlag(item)\n${OBSERVED.map((name) => `*${name}(item, value)`).join("\n")}\n`;
const model = parseModel(DECLARATIONS);
const candidatesFor = (head) =>
  parseModel(DECLARATIONS + OBSERVED.map((name) => `${name}(i, +v) => ${head}`).join("\n")).rules;

/** The answer depends on `Shape` and `Side` together, and on `Shape` a little by itself. */
function worldsOf(count, seed, signal = true) {
  const random = Random.seeded(seed);
  return Array.from({ length: count }, () => {
    const world = new Database();
    for (let item = 0; item < 6; item++) {
      const values = OBSERVED.map(() => random.below(3));
      for (const [i, name] of OBSERVED.entries()) world.add(name, [item, `V${values[i]}`]);
      const answer = signal && random.float() < 0.9 ? (values[0] * values[1] + values[0]) % 3 : random.below(3);
      if (answer < 2) world.add("Role", [item, `R${answer}`]);
      if (answer === 0) world.add("Flag", [item]);
    }
    return world;
  });
}

test.each([
  ["a label", "Role", "Role(i, +r)"],
  ["a Boolean", "Flag", "Flag(i)"],
])("the conjunction that decides %s is found, and irrelevant templates are not", async (_, target, head) => {
  const query = [target];
  const found = await searchTemplates(model, worldsOf(150, 1), { query, candidates: candidatesFor(head) });
  const formulas = found.rules.map(({ rule }) => printFormula(rule.formula));
  expect(formulas.some((formula) => /Shape.*Side|Side.*Shape/.test(formula))).toBe(true);
  expect(formulas.slice(0, 2).join()).not.toMatch(/Size|Shade/);
  const learned = await learn(found.model, worldsOf(150, 1), { query });
  const { predicates } = await evaluate(learned.model, worldsOf(50, 2), { query });
  // The planted rule is right 93% of the time or more, and 300 items give that a standard error of 0.015.
  expect(predicates[0].accuracy).toBeGreaterThan(0.93 - 4 * 0.015);
});

test("noise gives no template", async () => {
  const options = { query: ["Role"], candidates: candidatesFor("Role(i, +r)") };
  expect((await searchTemplates(model, worldsOf(150, 3, false), options)).rules).toEqual([]);
});

test("a candidate of another shape is refused by name", async () => {
  const options = { query: ["Role"], candidates: candidatesFor("Role(i, R0)") };
  await expect(searchTemplates(model, worldsOf(2, 1), options)).rejects.toThrow(
    /candidate `Shape\(i, v\) => Role\(i, R0\)` is not/,
  );
});
