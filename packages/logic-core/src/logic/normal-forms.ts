// Negation normal form and conjunctive normal form by distribution. Neither adds a predicate, so both keep the meaning.

import { InputError } from "../errors.js";
import type { Formula } from "../syntax.js";
import { printFormula } from "../text/formula-printer.js";
import { junction, not } from "./build.js";
import { renameApart } from "./variables.js";

/** Both forms can be exponentially larger than the formula. */
const MAX_SIZE = 200_000;

/** An atom or comparison, or else an existential or cardinality formula, which CNF leaves whole. */
export interface Literal {
  readonly positive: boolean;
  readonly formula: Formula;
}

/** A disjunction. Its free variables are universal. */
export type Clause = readonly Literal[];

function tooLarge(): InputError {
  return new InputError(`the normal form of this formula has more than ${MAX_SIZE} literals`);
}

/** An equivalent formula with no `=>` or `<=>`, and with `!` only before atoms, comparisons and cardinality bounds. */
export function toNnf(formula: Formula): Formula {
  let size = 0;
  const join = (kind: "and" | "or", operands: Formula[]): Formula =>
    junction(
      kind,
      operands.flatMap((operand) => (operand.kind === kind ? operand.operands : [operand])),
    );
  const push = (part: Formula, positive: boolean): Formula => {
    const [and, or] = positive ? (["and", "or"] as const) : (["or", "and"] as const);
    switch (part.kind) {
      case "not":
        return push(part.operand, !positive);
      case "and":
      case "or":
        return join(
          part.kind === "and" ? and : or,
          part.operands.map((operand) => push(operand, positive)),
        );
      case "implies":
        return join(or, [push(part.left, !positive), push(part.right, positive)]);
      case "iff":
        return join(and, [
          join(or, [push(part.left, !positive), push(part.right, positive)]),
          join(or, [push(part.left, positive), push(part.right, !positive)]),
        ]);
      case "exists":
      case "forall":
        return {
          ...part,
          kind: (part.kind === "exists") === positive ? "exists" : "forall",
          body: push(part.body, positive),
        };
      default:
        if (++size > MAX_SIZE) throw tooLarge();
        return positive ? part : not(part);
    }
  };
  return push(formula, true);
}

/** A clause as signed literal numbers, without repeats. */
type Numbered = readonly number[];

/** Drops repeated clauses and tautologies. */
function prune(clauses: Numbered[]): Numbered[] {
  const useful = clauses.filter((clause) => new Set(clause.map(Math.abs)).size === clause.length);
  return [...new Map(useful.map((clause) => [clause.toSorted((a, b) => a - b).join(), clause])).values()];
}

function sizeOf(clauses: readonly Numbered[]): number {
  return clauses.reduce((sum, clause) => sum + clause.length, 0);
}

function distribute(left: readonly Numbered[], right: readonly Numbered[]): Numbered[] {
  if ((sizeOf(left) + left.length) * right.length + sizeOf(right) * left.length > MAX_SIZE) throw tooLarge();
  return left.flatMap((a) => right.map((b) => [...new Set([...a, ...b])]));
}

/** Whether a clause has a literal and its negation. */
export function isTautology(clause: Clause): boolean {
  const positive = new Set(clause.filter(({ positive }) => positive).map(({ formula }) => formula));
  return clause.some((literal) => !literal.positive && positive.has(literal.formula));
}

/**
 * The clauses of a formula, without repeats or tautologies. Universal quantifiers are dropped. An existential stays
 * whole as one literal: `skolemize` first to have none.
 */
export function toCnf(formula: Formula): Clause[] {
  return clausesBy(formula, prune);
}

/** Every clause that distribution gives, repeats and tautologies included. Equal literals share one formula object. */
export function distributedClauses(formula: Formula): Clause[] {
  return clausesBy(formula, (clauses) => clauses);
}

function clausesBy(formula: Formula, tidy: (clauses: Numbered[]) => Numbered[]): Clause[] {
  const numbers = new Map<string, number>();
  const leaves: Formula[] = [];
  const numberOf = (leaf: Formula): number => {
    const key = printFormula(leaf);
    if (!numbers.has(key)) numbers.set(key, leaves.push(leaf));
    return numbers.get(key) as number;
  };
  const clausesOf = (part: Formula): Numbered[] => {
    if (part.kind === "forall") return clausesOf(part.body);
    if (part.kind === "or") {
      // The single clauses are joined at once, so that a long disjunction costs linear time.
      const factors = part.operands.map(clausesOf);
      const singles = factors.filter((factor) => factor.length === 1).flat(2);
      const rest = factors.filter((factor) => factor.length !== 1);
      return rest.reduce((left, right) => tidy(distribute(left, right)), tidy(distribute([[]], [singles])));
    }
    if (part.kind !== "and") return [[part.kind === "not" ? -numberOf(part.operand) : numberOf(part)]];
    let size = 0;
    return tidy(
      part.operands.flatMap((operand) => {
        const clauses = clausesOf(operand);
        size += sizeOf(clauses);
        if (size > MAX_SIZE) throw tooLarge();
        return clauses;
      }),
    );
  };
  return clausesOf(renameApart(toNnf(formula))).map((clause) =>
    clause.map((literal) => ({ positive: literal > 0, formula: leaves[Math.abs(literal) - 1] })),
  );
}

/** A clause as a formula. */
export function clauseFormula(clause: Clause): Formula {
  return junction(
    "or",
    clause.map(({ positive, formula }) => (positive ? formula : not(formula))),
  );
}
