// The infix operators of all dialects and how tightly each binds.

import type { Signature } from "../model.js";
import type { Grammar } from "./grammar.js";
import type { Scanner } from "./scanner.js";

/** The predicates declared so far, which settle a few readings. */
export type Predicates = Signature["predicates"];

export const Power = {
  loosest: 0,
  iff: 1,
  implies: 2,
  or: 3,
  and: 4,
  comparison: 5,
  sum: 6,
  product: 7,
  tightest: 8,
} as const;

/** The operator that the current token spells, if it can continue an expression. */
export function operatorAt(
  scanner: Scanner,
  grammar: Grammar,
  predicates: Predicates | undefined,
  inBrackets = false,
  inArguments = false,
): string | undefined {
  switch (scanner.kind) {
    case ",":
      return inArguments || (grammar.commaSeparates && !inBrackets) ? undefined : "and";
    case "^":
    case "&&":
      return "and";
    case "∨":
    case "||":
      return "or";
    case "=>":
      return "implies";
    case "<=>":
      return "iff";
    case "name":
      return wordOperator(scanner, predicates, inBrackets);
    case "<>":
    case "=/=":
      return "!=";
    case "=<":
      return "<=";
    case "=":
    case "!=":
    case "<":
    case "<=":
    case ">":
    case ">=":
      return scanner.kind;
    case "+":
    case "-":
    case "*":
    case "/":
    case "%":
      // At the head of a line these begin a weight or a declaration.
      return scanner.startsLine && !inBrackets ? undefined : scanner.kind;
    default:
      return undefined;
  }
}

function wordOperator(scanner: Scanner, predicates: Predicates | undefined, inBrackets: boolean): string | undefined {
  const { value, startsLine } = scanner;
  if (value === "v") return startsLine && scanner.match(/v\s*=\s*\{|v\(/y) ? undefined : "or";
  if (inBrackets && (value === "AND" || value === "OR")) return value.toLowerCase();
  if (startsLine) return undefined;
  if (value === "V") return "or";
  return value[0] === "v" && predicates?.has(value.slice(1)) && !predicates.has(value) ? "or" : undefined;
}

export function powerOf(operator: string, { dialect, prac }: Pick<Grammar, "dialect" | "prac">): number {
  // pracmln's standard grammar binds `v` tighter than `^`, and LoMRF puts `=>` and `<=>` on one level.
  const swapped = dialect === "pracmln" && !prac;
  switch (operator) {
    case "iff":
      return dialect === "lomrf" ? Power.implies : Power.iff;
    case "implies":
      return Power.implies;
    case "or":
      return swapped ? Power.and : Power.or;
    case "and":
      return swapped ? Power.or : Power.and;
    case "+":
    case "-":
      return Power.sum;
    case "*":
    case "/":
      return Power.product;
    case "%":
      return dialect === "tuffy" ? Power.sum : Power.product;
    default:
      return Power.comparison;
  }
}
