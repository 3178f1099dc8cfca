// The functions and comparisons that need no evidence. They work on the names of constants.

import type { Comparison } from "../syntax.js";
import { constantFor, textOf } from "../text/names.js";

/** The number of arguments of a built-in function, or `undefined` for any other name. */
export function builtInArity(name: string): number | undefined {
  if (name === "succ") return 1;
  return name === "concat" || name === "min" || name === "max" || isArithmetic(name) ? 2 : undefined;
}

/** Whether `name` is one of the infix operators `+ - * / %`. */
export function isArithmetic(name: string): boolean {
  return name.length === 1 && "+-*/%".includes(name);
}

/** Whether `name` is a built-in function. A declared function of the same name takes its place. */
export function isBuiltIn(name: string): boolean {
  return builtInArity(name) !== undefined;
}

function integerOf(name: string): number {
  return /^[-+]?\d+$/.test(name) ? Number(name) : Number.NaN;
}

/** The number that a constant spells, or NaN. */
export function numberOf(name: string): number {
  return /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i.test(name) ? Number(name) : Number.NaN;
}

function calculate(name: string, left: number, right: number): number {
  switch (name) {
    case "succ":
      return left + 1;
    case "+":
      return left + right;
    case "-":
      return left - right;
    case "*":
      return left * right;
    case "min":
      return Math.min(left, right);
    case "max":
      return Math.max(left, right);
    case "/":
      return Math.trunc(left / right);
    default:
      return left % right;
  }
}

/** The value of a built-in function, or `undefined` where it has none, as for `A + 1` or `1 / 0`. */
export function applyBuiltIn(name: string, args: readonly string[]): string | undefined {
  if (name === "concat") {
    const text = args.map(textOf).join("");
    return args.some((arg) => arg.startsWith('"')) ? JSON.stringify(text) : constantFor(text);
  }
  const value = calculate(name, integerOf(args[0]), integerOf(args[1] ?? ""));
  return Number.isSafeInteger(value) ? String(value) : undefined;
}

/** Whether a comparison holds. An ordering is false unless both constants are numbers. */
export function compareConstants(operator: Comparison["operator"], left: string, right: string): boolean {
  switch (operator) {
    case "=":
      return left === right;
    case "!=":
      return left !== right;
    case "<":
      return numberOf(left) < numberOf(right);
    case "<=":
      return numberOf(left) <= numberOf(right);
    case ">":
      return numberOf(left) > numberOf(right);
    case ">=":
      return numberOf(left) >= numberOf(right);
    case "substr":
      return textOf(right).includes(textOf(left));
  }
}
