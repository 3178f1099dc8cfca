// Small random models with their evidence, and what they mean by brute force.

import { countTrue, isTrue, parseDatabase, parseModel, substitute } from "@markov-logic/logic-core";
import fc from "fast-check";

const DOMAINS = { a: ["A", "B"], b: ["C", "D", "E"], n: ["1", "2", "3"] };
const VARIABLES = { a: ["x", "y"], b: ["u", "w"], n: ["i", "j"] };
const PREDICATES = { P: ["a"], Q: ["a", "a"], L: ["a", "b"], N: ["n"], Z: [], E: ["a", "b"], F: ["a"] };
/** The oracle walks every state of at most this many unknown atoms. */
const MAX_UNKNOWN = 8;

const product = (lists) =>
  lists.reduce((all, list) => all.flatMap((tuple) => list.map((item) => [...tuple, item])), [[]]);
const atomText = (name, args) => (args.length === 0 ? name : `${name}(${args})`);
const atomsOf = (name) =>
  product(PREDICATES[name].map((type) => DOMAINS[type])).map((args) => ({ name, args, text: atomText(name, args) }));

/** Draws choices from a list of numbers, so that shrinking the list simplifies the model. */
class Choices {
  numbers;
  at = 0;
  constructor(numbers) {
    this.numbers = numbers;
  }
  below(n) {
    return (this.numbers[this.at++] ?? 0) % n;
  }
  of(list) {
    return list[this.below(list.length)];
  }
}

function term(choose, type) {
  const kind = choose.below(8);
  if (kind === 7) return choose.of(DOMAINS[type]);
  const variable = choose.of(VARIABLES[type]);
  if (kind < 6) return variable;
  return type === "n"
    ? `${variable} ${choose.of(["+ 1", "- 1", "* 2"])}`
    : type === "b"
      ? `f(${choose.of(VARIABLES.a)})`
      : variable;
}

function atom(choose, names, termOf = (type) => term(choose, type)) {
  const name = choose.of(names);
  return atomText(
    name,
    PREDICATES[name].map((type) => termOf(type)),
  );
}

function formula(choose, names, depth) {
  const part = () => formula(choose, names, depth - 1);
  const kind = depth === 0 ? choose.below(2) : choose.below(12);
  if (kind < 2) return (kind === 0 ? "" : "!") + atom(choose, names);
  if (kind < 7) return `(${part()} ${["v", "^", "=>", "<=>", "=>"][kind - 2]} ${part()})`;
  if (kind === 7) return `!(${part()})`;
  if (kind === 8)
    return choose.of([`(x ${choose.of(["=", "!="])} y ^ Q(x,y) v ${part()})`, `(i < j ^ N(i) ^ N(j) => ${part()})`]);
  const anchor = choose.of(["P(y)", "L(x,w)", "!E(y,w)", "Q(x,y)", "N(i)"]);
  const body = `(${part()} ${choose.of(["v", "^"])} ${anchor})`;
  const bound = choose.of(anchor.match(/[xywi]/g));
  if (kind === 11) return `(|${bound} : ${body}| ${choose.of(["<=", ">=", "="])} ${choose.below(3)})`;
  return `(${kind === 9 ? "EXIST" : "FORALL"} ${bound} ${body})`;
}

const weight = (choose) => choose.of([1, -1, 0.5, 2, -1.5, 0.25, -0.75]);

/** A `+` rule, as one line for each of some combinations. */
function table(choose, names) {
  const [text, ...types] = choose.of([
    ["E(x, +u=%) => L(x, +w=%)", "b", "b"],
    ["F(x) ^ E(y, +u=%) ^ Q(x, y) => !L(x, +w=%)", "b", "b"],
    ["L(x, +u=%)", "b"],
    ["E(x, +u=%) ^ !E(y, +u) => Q(x, y)", "b"],
    ["E(+x=%, u) => L(+x, u)", "a"],
    ["L(x, +u=%) ^ L(y, +w=%)", "b", "b"],
    [`E(x, +u=%) ^ ${atom(choose, names)}`, "b"],
    ["(E(x, +u=%) => L(x, +w=%)) * S(x)", "b", "b"],
  ]);
  // Entries come row by row, or column by column.
  const byColumn = choose.below(2) === 1;
  return product(types.map((type) => DOMAINS[type]))
    .map((key) => (byColumn ? key.toReversed() : key))
    .filter((_, i) => i === 0 || choose.below(4) > 0)
    .map((key) => `${weight(choose)} ${key.reduce((line, name) => line.replace("%", name), text)}`)
    .join("\n");
}

function rule(choose, names) {
  const kind = choose.below(12);
  if (kind === 11)
    return `${choose.of(["L(x,u) => E(x,u)", "L(x,u) => F(x)", "Q(x,y) => F(x) ^ x != y", "!P(x) v !F(x)"])}.`;
  if (kind >= 9) return table(choose, names);
  const text = formula(choose, names, 1 + choose.below(3));
  if (kind === 8) return `${text}.`;
  return kind === 7 ? `${weight(choose)} (${text}) * S(x)` : `${weight(choose)} ${text}`;
}

function build(numbers) {
  const choose = new Choices(numbers);
  const mark = choose.of(["", "!", "?", "?"]);
  const names = Object.keys(PREDICATES);
  const query = [...new Set([choose.of(["P", "Q", "L", "L", "N"]), choose.of(["P", "L", "Q", "Z"])])];
  const rules = Array.from({ length: 1 + choose.below(4) }, () => rule(choose, [...query, ...query, ...names]));
  // Two tables for one formula would be read as one.
  const distinct = rules.filter(
    (text, i) => !text.includes("=") || rules.findIndex((other) => shapeOf(other) === shapeOf(text)) === i,
  );
  const declarations = names.map((name) => `${query.includes(name) ? "" : "*"}${atomText(name, PREDICATES[name])}`);
  const modelText = [
    ...Object.entries(DOMAINS).map(([type, constants]) => `${type} = {${constants}}`),
    ...declarations.map((line) => line.replace("L(a,b)", `L(a,b${mark})`)),
    "*S(a)",
    "b f(a)",
    ...distinct,
  ].join("\n");

  const facts = [];
  const taken = new Set();
  let unknown = 0;
  for (const { name, args, text } of [...query, ...names.filter((other) => !query.includes(other))].flatMap(atomsOf)) {
    const open = query.includes(name);
    let kind = open
      ? choose.of(["", "", "", "", "", "", "T", "F", "?", "soft"])
      : choose.of(["", "T", "T", "T", "", "F", "", "?"]);
    if (kind === "T" && name === "L" && mark !== "") kind = taken.has(args[0]) ? "F" : kind;
    if (kind === "T" && name === "L") taken.add(args[0]);
    const isUnknown = kind === "?" || kind === "soft" || (open && kind === "");
    if (isUnknown && unknown++ >= MAX_UNKNOWN) kind = "F";
    if (kind !== "") facts.push({ T: "", F: "!", "?": "?", soft: "0.3 " }[kind] + text);
  }
  for (const name of DOMAINS.a) {
    if (choose.below(4) > 0) facts.push(`${choose.of(DOMAINS.b)} = f(${name})`);
    if (choose.below(4) > 0) facts.push(`S(${name}) ${choose.of([0.5, -2, 3])}`);
  }
  return { modelText, evidenceText: facts.join("\n"), query };
}

const shapeOf = (text) => text.split("\n")[0].replace(/^\S+ |=[A-E]/g, "");

/** Models over all connectives, quantifiers, cardinality, functions, arithmetic, tables, `!` and `?`, with partial evidence. */
export const randomProblems = fc
  .array(fc.noBias(fc.nat(839)), { minLength: 160, maxLength: 160 })
  .map((numbers) => build(numbers));

/** Parses a problem. */
export function parsed({ modelText, evidenceText }) {
  const model = parseModel(modelText);
  return { model, evidence: parseDatabase(evidenceText, model) };
}

/** The world in which the atoms in `truths` hold. */
export function worldOf(truths, evidence) {
  const results = evidence.functions.get("f");
  return {
    domain: (type) => DOMAINS[type],
    holds: (name, args) => truths.has(atomText(name, args)),
    value: (_, args) => {
      const row = results?.tuples.find(Int32Array.from(args, (arg) => evidence.symbols.find(arg))) ?? -1;
      return row < 0 ? undefined : evidence.symbols.name(results.value(row));
    },
  };
}

/** The true groundings of a rule, scaled, with its `+` variables set to `key`. */
export function ruleCount(rule, key, model, evidence, world) {
  const fix = (formula, names, values) =>
    substitute(formula, new Map(names.map((name, i) => [name, { kind: "constant", name: values[i] }])));
  const names = rule.perConstant ?? [];
  if (rule.scale === undefined) return countTrue(fix(rule.formula, names, key), model, world);
  let sum = 0;
  for (const { args, value = 1 } of evidence.facts("S")) {
    sum += value * countTrue(fix(rule.formula, [...names, "x"], [...key, args[0]]), model, world);
  }
  return sum;
}

function scoreOf(rule, model, evidence, world) {
  if (rule.hard) return isTrue(rule.formula, model, world) ? 0 : -Infinity;
  if (rule.table === undefined) return rule.weight * ruleCount(rule, [], model, evidence, world);
  const { constants, keys, weights } = rule.table;
  const width = rule.perConstant.length;
  const keyOf = (entry) => [...keys.subarray(entry * width, (entry + 1) * width)].map((index) => constants[index]);
  return weights.reduce((sum, value, entry) => sum + value * ruleCount(rule, keyOf(entry), model, evidence, world), 0);
}

/** The marginal of each unknown atom, the log partition function and the best score, from the definitions. */
export function bruteForce(problem) {
  const { model, evidence } = parsed(problem);
  const facts = [...evidence.facts()].map((fact) => ({ ...fact, text: atomText(fact.predicate, fact.args) }));
  const given = facts.filter(({ truth }) => truth === true).map(({ text }) => text);
  const exclusive = model.predicates.get("L").exclusive;
  const hasValue = (key) => given.some((text) => text.startsWith(`L(${key},`));
  const unknown = Object.keys(PREDICATES)
    .flatMap(atomsOf)
    .filter(
      ({ name, args }) => (evidence.truthOf(name, args) ?? (problem.query.includes(name) && "unknown")) === "unknown",
    )
    .filter(({ name, args }) => name !== "L" || exclusive === undefined || !hasValue(args[0]));

  const states = product(unknown.map(() => [false, true])).flatMap((values) => {
    const truths = new Set([...given, ...unknown.filter((_, i) => values[i]).map(({ text }) => text)]);
    for (const key of exclusive ? DOMAINS.a : []) {
      const count = DOMAINS.b.filter((label) => truths.has(`L(${key},${label})`)).length;
      const needsValue =
        problem.query.includes("L") || unknown.some(({ name, args }) => name === "L" && args[0] === key);
      if (count > 1 || (count === 0 && !exclusive.optional && needsValue)) return [];
    }
    const world = worldOf(truths, evidence);
    let score = model.rules.reduce(
      (sum, rule) => (sum === -Infinity ? sum : sum + scoreOf(rule, model, evidence, world)),
      0,
    );
    for (const { text, probability } of facts)
      if (probability && truths.has(text)) score += Math.log(probability / (1 - probability));
    return score === -Infinity ? [] : [{ truths, score }];
  });
  const bestScore = Math.max(...states.map(({ score }) => score));
  const mass = (some) => some.reduce((sum, { score }) => sum + Math.exp(score - bestScore), 0);
  const asked = unknown.filter(({ name }) => problem.query.includes(name));
  return {
    feasible: states.length > 0,
    states,
    bestScore,
    logPartition: bestScore + Math.log(mass(states)),
    marginals: new Map(
      asked.map(({ text }) => [text, mass(states.filter(({ truths }) => truths.has(text))) / mass(states)]),
    ),
  };
}
