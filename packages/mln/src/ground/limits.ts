// A hard `Role(p, a, r) => Candidate(p, a)` is not ground. It becomes a condition on which atoms exist, so the others
// never get a variable and no join visits them.

import { type Condition, type FactTable, InputError, Join, type Location, Truth } from "@markov-logic/logic-core";
import { leafCondition, renamed } from "./cases.js";
import { isLeaf, type Leaf } from "./node.js";
import { type Part, ruleText } from "./part.js";
import type { PredicateAtoms } from "./predicate-atoms.js";
import { asDiagnostic, brokenLimit, limitReasons } from "./reasons.js";
import type { Workspace } from "./workspace.js";

export interface Limit {
  readonly predicate: PredicateAtoms;
  /** The index of the rule in the model. */
  readonly source: number;
  /** What a true atom needs. Variable `i` is argument `i`. */
  readonly conditions: readonly Condition[];
  /** Counts 1 where its values are an atom that meets them. */
  readonly test: Join;
  readonly text: string;
  readonly location: Location | undefined;
}

/** The limit that a part states, if it is hard and reads "this atom implies this evidence about its arguments". */
export function limitOf(part: Part, workspace: Workspace): Limit | undefined {
  const { body, conditions, variables, types } = part.shape;
  if (!part.rule.hard || conditions.length > 0 || body.kind !== "or" || body.operands.length !== 2) return undefined;
  const isEvidence = (leaf: Leaf): boolean => leaf.kind !== "atom" || workspace.atomsOf(leaf.predicate).certain;
  const [atom, needed] =
    isLeaf(body.operands[0]) && !isEvidence(body.operands[0]) ? body.operands : body.operands.toReversed();
  if (atom.kind !== "atom" || !atom.negated || isEvidence(atom)) return undefined;
  if (atom.args.length !== variables.length || !variables.every((variable) => atom.args.includes(variable)))
    return undefined;
  // A key of a `!` predicate whose listed atoms are all ruled out is a contradiction, which only ground formulas show.
  const { optional, uncertainty } = workspace.atomsOf(atom.predicate);
  if (!optional && uncertainty?.within !== undefined) return undefined;
  const conjuncts = needed.kind === "and" ? needed.operands : [needed];
  if (!conjuncts.every(isLeaf) || !conjuncts.every(isEvidence)) return undefined;
  const limits = conjuncts.map((leaf) =>
    renamed(leafCondition(leaf, true), (register) =>
      register < part.constants.length ? { constant: part.constants[register] } : atom.args.indexOf(register),
    ),
  );
  return {
    predicate: workspace.atomsOf(atom.predicate),
    source: part.source,
    conditions: limits,
    test: new Join({ types: atom.args.map((register) => types[register]), conditions: limits, variables: [] }),
    text: `the hard formula ${ruleText(part.written)}`,
    location: part.written.location,
  };
}

/** The error for a true fact that a limit rules out. */
export function limitError(limit: Limit, facts: FactTable, row: number, workspace: Workspace): InputError {
  return new InputError([
    { message: `the facts break ${limit.text}`, location: limit.location },
    { message: `the fact ${facts.text(row)}`, location: facts.location(row) },
    ...limitReasons(limit, facts.argumentsOf(row), workspace).map(asDiagnostic),
  ]);
}

/** Checks the true facts of a predicate against its limits. */
export function checkLimits(predicate: PredicateAtoms, workspace: Workspace): void {
  const { facts } = predicate;
  if (facts === undefined || predicate.limits.length === 0 || !predicate.uncertainty?.someTrue) return;
  for (let row = 0; row < facts.size; row++) {
    if (facts.truths[row] !== Truth.True) continue;
    const limit = brokenLimit(predicate, facts.argumentsOf(row), workspace);
    if (limit !== undefined) throw limitError(limit, facts, row, workspace);
  }
}
