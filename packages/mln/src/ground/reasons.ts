// Why the evidence decides an atom, in terms of the lines that the user wrote.

import { TRUE } from "@markov-logic/graph";
import { type Diagnostic, type FactTable, InputError, type Location, Truth } from "@markov-logic/logic-core";
import type { Limit } from "./limits.js";
import type { PredicateAtoms } from "./predicate-atoms.js";
import type { Workspace } from "./workspace.js";

/** A fact that a ground formula rests on. */
export interface CitedFact {
  /** As a `.db` file states it. */
  readonly text: string;
  readonly location?: Location | undefined;
  /** Where no line states the fact, why it holds. */
  readonly because?: string;
  /** The index of the hard rule that it follows from, if it does. */
  readonly rule?: number;
}

export function asDiagnostic({ text, location, because }: CitedFact): Diagnostic {
  return { message: because === undefined ? `the fact ${text}` : `${text}, ${because}`, location };
}

/** The first limit that rules out an atom. */
export function brokenLimit(predicate: PredicateAtoms, ids: Int32Array, workspace: Workspace): Limit | undefined {
  return predicate.limits.find(({ test }) => {
    test.values.set(ids);
    return test.on(workspace.world).count() === 0;
  });
}

/** The facts that decide an atom whose literal is a constant. */
export function reasonsFor(predicate: PredicateAtoms, ids: Int32Array, workspace: Workspace): CitedFact[] {
  const { facts, keyPositions, uncertainty, declaration } = predicate;
  const cite = (table: FactTable, row: number): CitedFact[] => [
    { text: table.text(row), location: table.location(row) },
  ];
  const row = facts?.tuples.find(ids) ?? -1;
  if (facts !== undefined && row >= 0) {
    const truth = facts.truths[row];
    const counts = truth === Truth.True ? uncertainty?.someTrue : truth === Truth.False && uncertainty?.someFalse;
    if (predicate.certain || counts) return cite(facts, row);
  }
  if (facts !== undefined && predicate.decidedByTrueFact(ids)) {
    for (let other = 0; other < facts.size; other++) {
      const sibling = keyPositions.every((position) => facts.argument(other, position) === ids[position]);
      if (sibling && facts.truths[other] === Truth.True) return cite(facts, other);
    }
  }
  if (predicate.input(ids) === TRUE && predicate.literal(ids) !== TRUE) {
    const key = Int32Array.from(keyPositions, (position) => ids[position]);
    const forced = { text: predicate.text(ids), because: "the only value left", location: declaration.location };
    return [forced, ...valuesRuledOut(predicate, key)];
  }
  const text = `!${predicate.text(ids)}`;
  const limit = brokenLimit(predicate, ids, workspace);
  if (limit !== undefined) {
    const cited = { text, because: `by ${limit.text}`, location: limit.location, rule: limit.source };
    return [cited, ...limitReasons(limit, ids, workspace)];
  }
  // What is left is a label of the training data, or the closed world.
  if (facts !== undefined && row >= 0) return cite(facts, row);
  return [{ text, because: `since no fact lists it and ${declaration.name} is closed` }];
}

/** The facts that a limit reads for an atom. */
export function limitReasons(limit: Limit, ids: Int32Array, workspace: Workspace): CitedFact[] {
  return limit.conditions.flatMap((condition) => {
    if (!("relation" in condition)) return [];
    const args = Int32Array.from(condition.args, (arg) => (typeof arg === "number" ? ids[arg] : arg.constant));
    return reasonsFor(workspace.atomsOf(condition.relation), args, workspace);
  });
}

/** The error for two true facts about one block. */
export function twoValuesError(facts: FactTable, earlier: number, later: number): InputError {
  return new InputError([
    {
      message: `${facts.text(later)} contradicts ${facts.text(earlier)}: ${facts.name} is declared to have only one value there`,
      location: facts.location(later),
    },
    { message: `${facts.text(earlier)} is stated here`, location: facts.location(earlier) },
  ]);
}

/** Checks that no two true facts give one block different values. */
export function checkOneValue(predicate: PredicateAtoms, workspace: Workspace): void {
  const { facts } = predicate;
  if (facts === undefined || facts.trueCount < 2) return;
  const relation = workspace.world.relation(facts.name);
  const { keys, start, rows } = relation.index(predicate.keyPositions);
  if (keys.size === relation.size) return;
  workspace.violation(relation.size - keys.size, () => {
    let group = 0;
    while (start[group + 1] - start[group] < 2) group++;
    const fact = (i: number): number => facts.tuples.find(relation.tuples.data, rows[start[group] + i] * facts.arity);
    return twoValuesError(facts, fact(0), fact(1));
  });
}

/** The block with a key, as `State(state!, 3)`. */
export function blockText(
  { declaration, keyPositions }: PredicateAtoms,
  key: Int32Array,
  { world }: Workspace,
): string {
  const args = declaration.types.map((type, position) =>
    keyPositions.includes(position) ? world.symbols.name(key[keyPositions.indexOf(position)]) : `${type}!`,
  );
  return `${declaration.name}(${args.join(", ")})`;
}

/** The false facts about a key, and the limits that may rule out more of its values. */
function valuesRuledOut({ facts, keyPositions, limits, declaration }: PredicateAtoms, key: Int32Array): CitedFact[] {
  const cited: CitedFact[] = limits.map(({ text, location, source }) => ({
    text: `some atoms of ${declaration.name} are false`,
    because: `by ${text}`,
    location,
    rule: source,
  }));
  for (let row = 0; facts !== undefined && row < facts.size; row++) {
    if (
      facts.truths[row] === Truth.False &&
      keyPositions.every((position, i) => facts.argument(row, position) === key[i])
    ) {
      cited.push({ text: facts.text(row), location: facts.location(row) });
    }
  }
  return cited;
}

/** The error for a key of a `!` predicate that can have no value. */
export function noValueError(predicate: PredicateAtoms, key: Int32Array, workspace: Workspace): InputError {
  const reason = predicate.labelCount === 0 ? "its type has no constants" : "every value is ruled out";
  const message = `${blockText(predicate, key, workspace)} must have exactly one value, but ${reason}`;
  return new InputError([
    { message, location: predicate.location },
    ...valuesRuledOut(predicate, key).map(asDiagnostic),
  ]);
}
