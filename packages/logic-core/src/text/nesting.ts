// The limit on nesting, which lets every later pass over a formula recurse without fear for the stack.

import { subformulas, termsOf } from "../logic/traverse.js";
import type { Formula, Term } from "../syntax.js";
import { Fault } from "./source.js";

export const MAX_NESTING = 200;

export function nestingFault(start: number): Fault {
  return new Fault(`this formula is nested more than ${MAX_NESTING} levels deep; split it into several`, start);
}

function children(node: Formula | Term): readonly (Formula | Term)[] {
  if (node.kind === "variable" || node.kind === "constant") return [];
  if (node.kind === "application") return node.args;
  return node.kind === "atom" || node.kind === "comparison" ? termsOf(node) : subformulas(node);
}

/** Throws if the formula that begins at `start` is too deep. */
export function checkNesting(node: Formula | Term, start: number, depth = 0): void {
  if (depth > MAX_NESTING) throw nestingFault(start);
  for (const child of children(node)) checkNesting(child, start, depth + 1);
}
