// Random formulas over one small signature, and the worlds to judge them in.

import fc from "fast-check";
import {
  apply,
  atom,
  cardinality,
  compare,
  constant,
  countTrue,
  InputError,
  parseModel,
  variable,
} from "../src/index.js";

export const DECLARATIONS = "t = {A, B}\nP(t)\nQ(t)\nR(t, t)\n";
export const signature = parseModel(DECLARATIONS);

const variableName = fc.constantFrom("x", "y", "z");

function formulasOver(leaf, quantify) {
  return fc.letrec((tie) => {
    const inner = tie("formula");
    return {
      formula: fc.oneof(
        { maxDepth: 3, depthIdentifier: "formula" },
        leaf,
        inner.map((operand) => ({ kind: "not", operand })),
        fc.record(
          { kind: fc.constantFrom("and", "or"), operands: fc.array(inner, { minLength: 2, maxLength: 3 }) },
          { noNullPrototype: true },
        ),
        fc.record({ kind: fc.constantFrom("implies", "iff"), left: inner, right: inner }, { noNullPrototype: true }),
        ...quantify(inner),
      ),
    };
  }).formula;
}

const simpleTerm = fc.constantFrom("x", "y", "z", "A", "B");
const simpleAtom = fc.oneof(
  fc.tuple(fc.constantFrom("P", "Q"), simpleTerm).map(([name, arg]) => atom(name, arg)),
  fc.tuple(simpleTerm, simpleTerm).map(([a, b]) => atom("R", a, b)),
);

/** Well typed in `signature`, with no quantifier. */
export const plainFormula = formulasOver(simpleAtom, () => []);

/** Well typed in `signature`. Each quantifier's body uses its variable. */
export const typedFormula = formulasOver(simpleAtom, (inner) => [
  fc
    .tuple(fc.constantFrom("exists", "forall"), variableName, fc.constantFrom("and", "or"), inner)
    .map(([kind, name, join, body]) => ({
      kind,
      variables: [name],
      body: { kind: join, operands: [atom("P", name), body] },
    })),
]);

export const anyConstant = fc.oneof(
  fc.constantFrom(
    "A",
    "Hiệu",
    "東京",
    "42",
    "-7",
    "0.5",
    "3rd",
    "A-1",
    '"a // b"',
    '"\\""',
    "v",
    "EXIST",
    "__proto__",
    "a b",
    "1e5",
    "",
  ),
  fc.string({ maxLength: 4 }),
);

const { term } = fc.letrec((tie) => ({
  term: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom("x", "v", "đ", "x'").map(variable),
    anyConstant.map(constant),
    fc
      .tuple(fc.constantFrom("+", "-", "*", "/", "%", "f"), tie("term"), tie("term"))
      .map(([name, a, b]) => apply(name, a, b)),
  ),
}));

/** Any syntax at all, with no regard for types. */
export const anyFormula = formulasOver(
  fc.oneof(
    fc
      .tuple(fc.constantFrom("P", "likes", "V", "HútThuốc", "constructor"), fc.array(term, { maxLength: 2 }))
      .map(([name, args]) => atom(name, ...args)),
    fc.tuple(term, fc.constantFrom("=", "!=", "<", "<=", ">", ">=", "substr"), term).map((parts) => compare(...parts)),
    fc.constantFrom({ kind: "and", operands: [] }, { kind: "or", operands: [] }),
  ),
  (inner) => {
    const variables = fc.uniqueArray(variableName, { minLength: 1, maxLength: 2 });
    return [
      fc.record({ kind: fc.constantFrom("exists", "forall"), variables, body: inner }, { noNullPrototype: true }),
      fc.tuple(variables, inner, fc.constantFrom("<=", ">=", "="), fc.nat(3)).map((parts) => cardinality(...parts)),
    ];
  },
);

const ATOMS = ["P A", "P B", "Q A", "Q B", "R A,A", "R A,B", "R B,A", "R B,B"];

/** The world of `signature` whose true atoms are the bits of `bits`. */
export function worldOf(bits) {
  return { domain: () => ["A", "B"], holds: (name, args) => ((bits >> ATOMS.indexOf(`${name} ${args}`)) & 1) === 1 };
}

export const anyWorld = fc.nat(255).map(worldOf);

/** The log of a world's unnormalised probability under `[{ rule, share }]`. */
export function score(parts, model, world) {
  return parts.reduce(
    (sum, { rule, share = 1 }) => sum + share * rule.weight * countTrue(rule.formula, model, world),
    0,
  );
}

/** The faults that `read` throws, each as `line:column message`. */
export function faultsOf(read) {
  try {
    read();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return error.diagnostics.map(({ location, message }) => `${location?.line}:${location?.column} ${message}`);
  }
  return [];
}
