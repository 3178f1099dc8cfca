// Formulas built in code.

import type { Application, Atom, Cardinality, Comparison, Constant, Formula, Term, Variable } from "../syntax.js";
import { isVariableName } from "../text/names.js";

/** A term, or its name: as in a file, a lower-case first letter makes a variable. */
export type TermLike = Term | string | number;

function toTerm(term: TermLike): Term {
  if (typeof term === "object") return term;
  return typeof term === "string" && isVariableName(term) ? variable(term) : constant(term);
}

/** The variable called `name`. */
export function variable(name: string): Variable {
  return { kind: "variable", name };
}

/** The constant spelt `name`, whatever its letter case. */
export function constant(name: string | number): Constant {
  return { kind: "constant", name: String(name) };
}

/** A declared or built-in function applied to terms. */
export function apply(name: string, ...args: TermLike[]): Application {
  return { kind: "application", name, args: args.map(toTerm) };
}

/** `predicate(args)`. */
export function atom(predicate: string, ...args: TermLike[]): Atom {
  return { kind: "atom", predicate, args: args.map(toTerm) };
}

/** `left = right`, `left < right` and so on. */
export function compare(left: TermLike, operator: Comparison["operator"], right: TermLike): Comparison {
  return { kind: "comparison", operator, left: toTerm(left), right: toTerm(right) };
}

/** `!operand`. */
export function not(operand: Formula): Formula {
  return { kind: "not", operand };
}

/** The conjunction or disjunction of a list of any length. A single operand stands for itself. */
export function junction(kind: "and" | "or", operands: readonly Formula[]): Formula {
  return operands.length === 1 ? operands[0] : { kind, operands };
}

/** The conjunction of the operands; true if there are none. */
export function and(...operands: Formula[]): Formula {
  return junction("and", operands);
}

/** The disjunction of the operands; false if there are none. */
export function or(...operands: Formula[]): Formula {
  return junction("or", operands);
}

/** `left => right`. */
export function implies(left: Formula, right: Formula): Formula {
  return { kind: "implies", left, right };
}

/** `left <=> right`. */
export function iff(left: Formula, right: Formula): Formula {
  return { kind: "iff", left, right };
}

/** `EXIST variables body`; just `body` if there are no variables. */
export function exists(variables: readonly string[], body: Formula): Formula {
  return variables.length === 0 ? body : { kind: "exists", variables, body };
}

/** `FORALL variables body`; just `body` if there are no variables. */
export function forall(variables: readonly string[], body: Formula): Formula {
  return variables.length === 0 ? body : { kind: "forall", variables, body };
}

/** `|variables : body| <= bound`, or `>=`, or `=`. */
export function cardinality(
  variables: readonly string[],
  body: Formula,
  operator: Cardinality["operator"],
  bound: number,
): Cardinality {
  return { kind: "cardinality", variables, body, operator, bound };
}
