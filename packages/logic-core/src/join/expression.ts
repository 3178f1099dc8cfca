// Built-in functions and comparisons on symbol ids. Integers take a short cut; the rest goes through their names.

import type { Symbols } from "../database/symbols.js";
import { applyBuiltIn, compareConstants } from "../logic/built-ins.js";
import { type Constraint, type Expression, expressionVariables } from "./query.js";

/** The symbol id of an expression's value under a binding, or -1 where it has none. */
export type Evaluator = (values: Int32Array) => number;

export function compileExpression(expression: Expression, symbols: Symbols): Evaluator {
  if (typeof expression === "number") return (values) => values[expression];
  if ("constant" in expression) return () => expression.constant;
  const { operator } = expression;
  const args = expression.args.map((arg) => compileExpression(arg, symbols));
  const byName: Evaluator = (values) => {
    const ids = args.map((arg) => arg(values));
    if (ids.includes(-1)) return -1;
    const name = applyBuiltIn(
      operator,
      ids.map((id) => symbols.name(id)),
    );
    return name === undefined ? -1 : symbols.intern(name);
  };
  if (args.length !== 2 || (operator !== "+" && operator !== "-")) return byName;
  const [left, right] = args;
  const sign = operator === "+" ? 1 : -1;
  return (values) => {
    const value = symbols.integer(left(values)) + sign * symbols.integer(right(values));
    return Number.isSafeInteger(value) ? symbols.ofInteger(value) : byName(values);
  };
}

/** Whether a comparison holds between two constants. */
export function compareSymbols(comparison: Constraint["comparison"], a: number, b: number, symbols: Symbols): boolean {
  if (comparison === "=") return a === b;
  if (comparison === "!=") return a !== b;
  const difference = comparison === "substr" ? Number.NaN : symbols.integer(a) - symbols.integer(b);
  if (Number.isNaN(difference)) return compareConstants(comparison, symbols.name(a), symbols.name(b));
  if (difference === 0) return comparison === "<=" || comparison === ">=";
  return difference < 0 === (comparison === "<" || comparison === "<=");
}

export function compileConstraint(constraint: Constraint, symbols: Symbols): (values: Int32Array) => boolean {
  const { comparison, negated = false } = constraint;
  const left = compileExpression(constraint.left, symbols);
  const right = compileExpression(constraint.right, symbols);
  return (values) => {
    const a = left(values);
    const b = right(values);
    return a >= 0 && b >= 0 && compareSymbols(comparison, a, b, symbols) !== negated;
  };
}

/** Whether a constraint says that its two sides are the same constant. */
export function isEquation({ comparison, negated = false }: Constraint): boolean {
  return comparison === (negated ? "!=" : "=");
}

/** The only value that can satisfy an equation in which `variable` occurs once, under nothing but `+`, `-` and `succ`. */
export function solveFor(variable: number, { left, right }: Constraint, one: Expression): Expression | undefined {
  const mentions = (expression: Expression): boolean => expressionVariables(expression).includes(variable);
  let [side, value] = mentions(left) ? [left, right] : [right, left];
  while (typeof side !== "number") {
    if ("constant" in side) return undefined;
    const [operator, [a, b]] = side.operator === "succ" ? ["+", [side.args[0], one]] : [side.operator, side.args];
    if (b === undefined || (operator !== "+" && operator !== "-")) return undefined;
    if (mentions(a)) [side, value] = [a, { operator: operator === "+" ? "-" : "+", args: [value, b] }];
    else [side, value] = [b, { operator: "-", args: operator === "+" ? [value, a] : [a, value] }];
  }
  return mentions(value) ? undefined : value;
}
