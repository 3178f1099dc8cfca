// Shannon expansion of a formula on its evidence. Each case is a conjunction that a join can enumerate, with the formula
// that is left there; the cases are disjoint and cover every binding. A clause has one case that is not constant.

import type { Condition, Expression, Operand } from "@markov-logic/logic-core";
import { assume, isLeaf, type Leaf, leaves, type Node } from "./node.js";
import type { Workspace } from "./workspace.js";

/** Past this many splits, the remaining evidence is looked up for each grounding. */
const MAX_SPLITS = 128;

/** Necessary conditions only prune, so a clause of thousands of atoms can do with its first few. */
const MAX_CONDITIONS = 64;

export interface Case {
  readonly conditions: readonly Condition[];
  readonly residual: Node;
}

/** The condition that a leaf has a truth value, where `relation` holds the true atoms of its predicate. */
export function leafCondition(leaf: Leaf, value: boolean, relation?: string): Condition {
  const negated = leaf.negated === value;
  if (leaf.kind === "atom") return { relation: relation ?? leaf.predicate, args: leaf.args, negated };
  return { comparison: leaf.comparison, left: leaf.args[0], right: leaf.args[1], negated };
}

/** Splits on each leaf for which `relationOf` names a relation, and on each comparison. */
export function splitCases(body: Node, relationOf: (predicate: string) => string | undefined): Case[] {
  const cases: Case[] = [];
  let splits = 0;
  const split = (residual: Node, conditions: readonly Condition[]): void => {
    const leaf = leaves(residual, true).find(
      (other) => other.kind !== "atom" || relationOf(other.predicate) !== undefined,
    );
    if (leaf === undefined || splits++ >= MAX_SPLITS) {
      cases.push({ conditions, residual });
      return;
    }
    const relation = leaf.kind === "atom" ? relationOf(leaf.predicate) : undefined;
    for (const value of [true, false]) {
      split(assume(residual, leaf, value), [...conditions, leafCondition(leaf, value, relation)]);
    }
  };
  split(body, []);
  return cases;
}

/** The cases of `body` on the predicates that the evidence decides in full. */
export function evidenceCases(body: Node, workspace: Workspace): Case[] {
  return splitCases(body, (predicate) => (workspace.atomsOf(predicate).certain ? predicate : undefined));
}

/** Conditions on the evidence without which `node` cannot have the truth value, whatever the unknown atoms are. */
export function necessaryFor(node: Node, value: boolean, workspace: Workspace): Condition[] {
  if (node.kind === (value ? "and" : "or")) {
    return node.operands.flatMap((operand) => necessaryFor(operand, value, workspace)).slice(0, MAX_CONDITIONS);
  }
  if (!isLeaf(node)) return [];
  if (node.kind === "comparison") return [leafCondition(node, value)];
  const conditions = workspace.atomsOf(node.predicate).conditionsFor(value !== node.negated);
  return conditions.map((condition) => renamed(condition, (position) => node.args[position]));
}

/** A condition with each variable replaced. */
export function renamed(condition: Condition, replace: (variable: number) => Operand): Condition {
  const operand = (arg: Operand): Operand => (typeof arg === "number" ? replace(arg) : arg);
  if ("relation" in condition) return { ...condition, args: condition.args.map(operand) };
  const expression = (e: Expression): Expression =>
    typeof e === "object" && "operator" in e ? { ...e, args: e.args.map(expression) } : operand(e);
  return { ...condition, left: expression(condition.left), right: expression(condition.right) };
}

/** The predicates of `node` that have unknown atoms. */
export function uncertainPredicates(node: Node, workspace: Workspace): string[] {
  const names = leaves(node).flatMap((leaf) => (leaf.kind === "atom" ? [leaf.predicate] : []));
  return [...new Set(names)].filter((name) => !workspace.atomsOf(name).certain);
}
