// Random small problems as text, each with its answer by enumerating worlds. Formulas carry their own plain evaluator,
// so the answers owe nothing to the parser or the grounder.

import fc from "fast-check";

const THINGS = ["A", "B"];
const LABELS = ["L", "M", "N"];
const BOOLEAN_ATOMS = THINGS.flatMap((a) => [`P(${a})`, `Q(${a})`, ...THINGS.map((b) => `R(${a},${b})`)]);

const connectives = { "^": (a, b) => a && b, v: (a, b) => a || b, "=>": (a, b) => !a || b, "<=>": (a, b) => a === b };
const quantifiers = {
  exist: [(x, body) => `(EXIST ${x} ${body})`, (count) => count > 0],
  forall: [(x, body) => `(FORALL ${x} ${body})`, (count) => count === THINGS.length],
  atMostOne: [(x, body) => `(|${x} : ${body}| <= 1)`, (count) => count <= 1],
  exactlyOne: [(x, body) => `(|${x} : ${body}| = 1)`, (count) => count === 1],
};

function atom(predicate, ...args) {
  return {
    text: `${predicate}(${args.join(", ")})`,
    free: args.filter((arg) => /^[a-z]/.test(arg)),
    holds: (world, binding) => world.has(`${predicate}(${args.map((arg) => binding[arg] ?? arg)})`),
  };
}

function join(symbol, left, right) {
  return {
    text: `(${left.text} ${symbol} ${right.text})`,
    free: [...left.free, ...right.free],
    holds: (world, binding) => connectives[symbol](left.holds(world, binding), right.holds(world, binding)),
  };
}

function quantify(kind, variable, body) {
  if (!body.free.includes(variable)) return body;
  const [print, accepts] = quantifiers[kind];
  return {
    text: print(variable, body.text),
    free: body.free.filter((name) => name !== variable),
    holds: (world, binding) =>
      accepts(THINGS.filter((thing) => body.holds(world, { ...binding, [variable]: thing })).length),
  };
}

function formulas(depth) {
  const term = fc.constantFrom("x", "y", "x", "y", "A", "B");
  const leaf = fc.oneof(
    fc.tuple(fc.constantFrom("P", "Q"), term).map(([predicate, a]) => atom(predicate, a)),
    fc.tuple(term, term).map(([a, b]) => atom("R", a, b)),
    fc.tuple(term, fc.constantFrom("l", ...LABELS)).map(([a, label]) => atom("K", a, label)),
  );
  if (depth === 0) return leaf;
  const inner = formulas(depth - 1);
  const differ = { text: "x != y", free: [], holds: (_, { x, y }) => x !== y };
  return fc.oneof(
    leaf,
    inner.map((body) => ({ ...body, text: `!${body.text}`, holds: (world, binding) => !body.holds(world, binding) })),
    {
      weight: 4,
      arbitrary: fc.tuple(fc.constantFrom(...Object.keys(connectives)), inner, inner).map((parts) => join(...parts)),
    },
    {
      weight: 2,
      arbitrary: fc
        .tuple(fc.constantFrom(...Object.keys(quantifiers)), fc.constantFrom("x", "y"), inner)
        .map((parts) => quantify(...parts)),
    },
    inner.map((body) => (body.free.includes("x") && body.free.includes("y") ? join("^", body, differ) : body)),
  );
}

/** Every way to take one item from each list. */
function product(lists) {
  return lists.reduce((ways, list) => ways.flatMap((way) => list.map((item) => [...way, item])), [[]]);
}

function solve({ rules, facts, optional, label, query }) {
  const isOpen = (predicate) => query.includes(predicate) || !facts.some(([name]) => name[0] === predicate);
  const marks = new Map(facts);
  const choices = BOOLEAN_ATOMS.map((name) => {
    const mark = marks.get(name) ?? (isOpen(name[0]) ? "?" : "!");
    return { "": [name], "!": [undefined], "?": [name, undefined] }[mark];
  });
  for (const thing of THINGS) {
    const values = LABELS.map((each) => `K(${thing},${each})`);
    choices.push(thing === "A" && label ? [`K(A,${label})`] : optional ? [...values, undefined] : values);
  }
  const grounded = rules.map(({ formula, weight }) => {
    const names = [...new Set(formula.free)];
    const ways = product(names.map((name) => (name === "l" ? LABELS : THINGS).map((value) => [name, value])));
    return { formula, weight, bindings: ways.map(Object.fromEntries) };
  });
  const worlds = product(choices).map((atoms) => {
    const world = new Set(atoms);
    let score = 0;
    for (const { formula, weight, bindings } of grounded) {
      const count = bindings.filter((binding) => formula.holds(world, binding)).length;
      score += weight === "hard" ? (count === bindings.length ? 0 : -Infinity) : weight * count;
    }
    return { world, score };
  });
  const bestScore = Math.max(...worlds.map(({ score }) => score));
  const mass = (some) => some.reduce((sum, { score }) => sum + Math.exp(score - bestScore), 0);
  const unknown = choices
    .flatMap((values) => (values.length > 1 ? values : []))
    .filter((name) => name && query.includes(name[0]));
  const marginals = new Map(
    unknown.map((name) => [name, mass(worlds.filter(({ world }) => world.has(name))) / mass(worlds)]),
  );
  return { worlds, bestScore, marginals, feasible: bestScore > -Infinity };
}

/** `{ model, evidence, query }` for `infer`, and `truth()`. */
export const smallProblems = fc
  .record({
    rules: fc.array(
      fc.record({
        formula: formulas(3),
        weight: fc.oneof(
          { weight: 4, arbitrary: fc.integer({ min: -30, max: 30 }).map((tenths) => tenths / 10) },
          fc.constant("hard"),
        ),
      }),
      { minLength: 1, maxLength: 5 },
    ),
    facts: fc.uniqueArray(fc.tuple(fc.constantFrom(...BOOLEAN_ATOMS), fc.constantFrom("", "!", "?")), {
      minLength: 1,
      selector: ([name]) => name,
    }),
    optional: fc.boolean(),
    label: fc.constantFrom(undefined, ...LABELS),
    query: fc.subarray(["P", "Q", "R"]).map((names) => [...names, "K"]),
  })
  .map((parts) => ({
    model: [
      `thing = {${THINGS}}\nlabel = {${LABELS}}\nP(thing)\nQ(thing)\nR(thing, thing)\nK(thing, label${parts.optional ? "?" : "!"})`,
      ...parts.rules.map(({ formula, weight }) =>
        weight === "hard" ? `${formula.text}.` : `${weight} ${formula.text}`,
      ),
    ].join("\n"),
    evidence: [...parts.facts.map(([name, mark]) => mark + name), parts.label ? `K(A,${parts.label})` : ""].join("\n"),
    query: parts.query,
    truth: () => solve(parts),
  }));
