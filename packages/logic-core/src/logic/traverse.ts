// Walking and rebuilding formulas, so that no other file repeats the list of node kinds.

import type { Atom, Comparison, Formula, Term } from "../syntax.js";

/** The formulas directly inside `formula`. */
export function subformulas(formula: Formula): readonly Formula[] {
  switch (formula.kind) {
    case "atom":
    case "comparison":
      return [];
    case "not":
      return [formula.operand];
    case "and":
    case "or":
      return formula.operands;
    case "implies":
    case "iff":
      return [formula.left, formula.right];
    default:
      return [formula.body];
  }
}

/** `formula` with each formula directly inside it replaced. Atoms and comparisons are returned as they are. */
export function mapSubformulas(formula: Formula, replace: (part: Formula) => Formula): Formula {
  switch (formula.kind) {
    case "atom":
    case "comparison":
      return formula;
    case "not":
      return { kind: "not", operand: replace(formula.operand) };
    case "and":
    case "or":
      return { kind: formula.kind, operands: formula.operands.map((operand) => replace(operand)) };
    case "implies":
    case "iff":
      return { kind: formula.kind, left: replace(formula.left), right: replace(formula.right) };
    default:
      return { ...formula, body: replace(formula.body) };
  }
}

/** `formula` with every argument of an atom or comparison replaced, whatever binds its variables. */
export function mapTerms(formula: Formula, replace: (term: Term) => Term): Formula {
  if (formula.kind === "atom") return { ...formula, args: formula.args.map((term) => replace(term)) };
  if (formula.kind === "comparison") return { ...formula, left: replace(formula.left), right: replace(formula.right) };
  return mapSubformulas(formula, (part) => mapTerms(part, replace));
}

/** The atoms and comparisons of a formula, from left to right. */
export function leavesOf(formula: Formula, found: (Atom | Comparison)[] = []): (Atom | Comparison)[] {
  if (formula.kind === "atom" || formula.kind === "comparison") found.push(formula);
  else for (const part of subformulas(formula)) leavesOf(part, found);
  return found;
}

/** The atoms of a formula, from left to right. */
export function atomsOf(formula: Formula): Atom[] {
  return leavesOf(formula).filter((leaf) => leaf.kind === "atom");
}

/** The arguments of an atom, or the two sides of a comparison. */
export function termsOf(leaf: Atom | Comparison): readonly Term[] {
  return leaf.kind === "atom" ? leaf.args : [leaf.left, leaf.right];
}
