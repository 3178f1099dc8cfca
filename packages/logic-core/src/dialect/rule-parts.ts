// Alchemy's and LoMRF's meaning of a weight, as rules in ours. They turn a formula into clauses, merge the clauses of one
// literal into a single negated clause, and give each clause an equal share of the weight, over its own variables.

import { InputError } from "../errors.js";
import { compare, constant, junction } from "../logic/build.js";
import { product } from "../logic/herbrand.js";
import { type Clause, clauseFormula, distributedClauses, isTautology, toCnf, toNnf } from "../logic/normal-forms.js";
import { mapSubformulas, mapTerms, subformulas } from "../logic/traverse.js";
import { variableTypes } from "../logic/types.js";
import { freeVariables, renameApart, substitute } from "../logic/variables.js";
import type { Model, Rule } from "../model.js";
import type { Formula, Term } from "../syntax.js";
import { Fault } from "../text/source.js";
import { evaluateWeight } from "../text/weight-expression.js";

const MAX_COPIES = 100_000;

/** A rule in our own meaning that carries `share` times the weight of `model.rules[source]`. */
export interface RulePart {
  /** It has the source's weight or table, not yet multiplied by `share`. */
  readonly rule: Rule;
  readonly source: number;
  readonly share: number;
}

type ConstantsOf = (type: string) => readonly string[];

/** Whether a formula, or its negation, is one clause as it stands. Existentials in it need no expanding. */
function isClause(formula: Formula, positive = true): boolean {
  switch (formula.kind) {
    case "not":
      return isClause(formula.operand, !positive);
    case "implies":
      return positive && isClause(formula.left, false) && isClause(formula.right);
    case "or":
    case "exists":
      return positive && subformulas(formula).every((part) => isClause(part));
    case "and":
    case "forall":
      return !positive && subformulas(formula).every((part) => isClause(part, false));
    default:
      return formula.kind !== "iff";
  }
}

/** Writes out, as a disjunction over the domain, each existential whose body is more than one clause. */
function expand(formula: Formula, types: ReadonlyMap<string, string>, constantsOf: ConstantsOf): Formula {
  if (isClause(formula)) return formula;
  const inner = mapSubformulas(formula, (part) => expand(part, types, constantsOf));
  if (inner.kind !== "exists") return inner;
  const domains = inner.variables.map((name) => constantsOf(types.get(name) as string));
  if (domains.reduce((size, { length }) => size * length, 1) > MAX_COPIES) {
    throw new InputError(`an existential in this formula has more than ${MAX_COPIES} cases`);
  }
  const cases = [...product(domains)].map(
    (names) => new Map(names.map((name, i) => [inner.variables[i], constant(name)])),
  );
  return junction(
    "or",
    cases.map((binding) => substitute(inner.body, binding)),
  );
}

function isUnit(clause: Clause): boolean {
  return clause.length === 1 && !("variables" in clause[0].formula);
}

function split(rule: Rule, model: Model, constantsOf: ConstantsOf): Omit<RulePart, "source">[] {
  const normal = renameApart(toNnf(rule.formula));
  const types = variableTypes(normal, model);
  // A clause may lose the atom that gave a variable its type.
  const typed = (term: Term): Term => {
    if (term.kind === "application") return { ...term, args: term.args.map(typed) };
    return term.kind === "variable" ? { ...term, type: types.get(term.name) } : term;
  };
  const expanded = expand(mapTerms(normal, typed), types, constantsOf);
  // In Alchemy a tautology or a repeat takes its share like any clause; LoMRF drops them first.
  const clauses = model.dialect === "alchemy" ? distributedClauses(expanded) : toCnf(expanded);
  const units = clauses.filter(isUnit).flat();
  const signed = clauses
    .filter((clause) => units.length < 2 || !isUnit(clause))
    .map((clause): [Clause, number] => [clause, 1]);
  if (units.length >= 2) signed.push([units.map(({ positive, formula }) => ({ positive: !positive, formula })), -1]);
  const { text: _, ...shared } = rule;
  return signed
    .filter(([clause]) => !isTautology(clause))
    .map(([clause, sign]) => {
      const disjunction = clauseFormula(clause);
      // `x = x` keeps a `+` variable that the clause lacks, since each of its constants adds a weight.
      const present = freeVariables(disjunction);
      const missing = (rule.perConstant ?? []).filter((name) => !present.includes(name));
      const keepers = missing.map((name) => typed({ kind: "variable", name })).map((term) => compare(term, "=", term));
      return {
        rule: { ...shared, formula: renameApart(junction("and", [disjunction, ...keepers])) },
        share: sign / signed.length,
      };
    });
}

/** The value of a weight that depends on the sizes of types. */
function factorOf({ factor = "", location }: Rule, constantsOf: ConstantsOf): number {
  try {
    const value = evaluateWeight(factor, 0, new Map(), (type) => constantsOf(type).length);
    if (Number.isFinite(value)) return value;
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
  }
  throw new InputError(`the weight \`${factor}\` is not a finite number with these constants`, location);
}

/**
 * A model's rules in our own meaning, each tied to the rule that it comes from. Only Alchemy's and LoMRF's soft rules are
 * split, and `constantsOf` is called only for an existential over more than one clause, or for `domSize`.
 */
export function ruleParts(model: Model, constantsOf: ConstantsOf): RulePart[] {
  const splits = model.dialect === "alchemy" || model.dialect === "lomrf";
  return model.rules.flatMap((rule, source) => {
    if (rule.factor) return [{ rule, source, share: factorOf(rule, constantsOf) }];
    if (!splits || rule.hard || rule.scale || isClause(rule.formula)) return [{ rule, source, share: 1 }];
    try {
      return split(rule, model, constantsOf).map((part) => ({ ...part, source }));
    } catch (error) {
      if (!(error instanceof InputError) || error.diagnostics[0].location) throw error;
      const advice = `the ${model.dialect} dialect divides a weight over clauses, so simplify it or read it without the dialect`;
      throw new InputError(`${error.message}; ${advice}`, rule.location);
    }
  });
}
