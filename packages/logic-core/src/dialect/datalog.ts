// Tuffy's `head :- body.`, which derives evidence. Over a body that the evidence decides, that is the hard rule
// `body => head`; a head declared closed is also completed, so that it holds nowhere else. A scope, `head := body.`,
// lists the atoms that may be true, which is the completion alone.

import { atomsOf } from "../logic/traverse.js";
import type { PredicateDeclaration, Rule } from "../model.js";

function headOf({ formula }: Rule): string {
  return atomsOf(formula).at(-1)?.predicate as string;
}

/** Why a Datalog rule cannot be restated so, if it cannot. `later` are the Datalog rules from this one on. */
export function datalogProblem(
  rule: Rule,
  later: readonly Rule[],
  predicates: ReadonlyMap<string, PredicateDeclaration>,
): string | undefined {
  if (!rule.hard) return "a Datalog or scoping rule ends in a period and has no weight";
  const body = atomsOf(rule.formula).slice(0, -1);
  const open = body.find(({ predicate }) => !predicates.get(predicate)?.closed);
  if (open) return `a Datalog or scoping rule over \`${open.predicate}\`, which has no \`*\`, is not supported`;
  const derived = new Set(later.map(headOf));
  const early = body.find(({ predicate }) => derived.has(predicate));
  return early && `a Datalog rule that uses \`${early.predicate}\` before it is fully derived is not supported`;
}

/** Opens the closed heads, for hard rules to decide, and returns the rules that must be completed. */
export function openDatalogHeads(rules: readonly Rule[], predicates: Map<string, PredicateDeclaration>): Rule[] {
  const closed = rules.filter((rule) => predicates.get(headOf(rule))?.closed);
  for (const name of closed.map(headOf))
    predicates.set(name, { ...(predicates.get(name) as PredicateDeclaration), closed: false });
  return closed;
}

/** The scopes that have an effect: those of a closed predicate only list atoms that are false already. */
export function openScopes(scopes: readonly Rule[], predicates: ReadonlyMap<string, PredicateDeclaration>): Rule[] {
  return scopes.filter((scope) => !predicates.get(headOf(scope))?.closed);
}
