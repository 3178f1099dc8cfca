// Clark's completion, as LoMRF applies it to definite clauses: besides each `body => head`, a hard rule says that an
// atom of the head's predicate holds only if one of the bodies does.

import { atom, compare, exists, implies, junction, variable } from "../logic/build.js";
import { freeVariables, freshName, renameApart, substitute } from "../logic/variables.js";
import type { Rule, Signature } from "../model.js";
import type { Atom, Formula, Term } from "../syntax.js";

interface Definition {
  readonly head: Atom;
  readonly body: Formula;
  readonly rule: Rule;
}

/** The condition on the variables `names` under which a definition derives its head. */
function support({ head, body }: Definition, names: readonly string[]): Formula {
  const binding = new Map<string, Term>();
  const equations: [name: string, term: Term][] = [];
  head.args.forEach((term, i) => {
    if (term.kind === "variable" && !binding.has(term.name)) binding.set(term.name, variable(names[i]));
    else equations.push([names[i], term]);
  });
  const conditions = equations.map(([name, term]) => compare(variable(name), "=", term));
  const whole = substitute(
    junction("and", [...conditions, ...(body.kind === "and" ? body.operands : [body])]),
    binding,
  );
  return exists(
    freeVariables(whole).filter((name) => !names.includes(name)),
    whole,
  );
}

/** The hard rules that complete definite clauses, each given as a rule `body => head`. */
export function completion(clauses: readonly Rule[], signature: Signature): Rule[] {
  const byPredicate = new Map<string, Definition[]>();
  for (const rule of clauses) {
    const { formula } = rule;
    if (formula.kind !== "implies" || formula.right.kind !== "atom") continue;
    const definitions = byPredicate.get(formula.right.predicate) ?? [];
    definitions.push({ head: formula.right, body: formula.left, rule });
    byPredicate.set(formula.right.predicate, definitions);
  }
  return [...byPredicate].map(([predicate, definitions]) => {
    const taken = new Set(definitions.flatMap(({ rule }) => freeVariables(rule.formula)));
    const names = (signature.predicates.get(predicate)?.types ?? []).map((_, i) => freshName(`x${i + 1}`, taken));
    const supports = definitions.map((definition) => support(definition, names));
    const head = atom(predicate, ...names);
    const formula = renameApart(implies(head, junction("or", supports)));
    return { formula, hard: true, comment: `completion of ${predicate}`, location: definitions[0].rule.location };
  });
}
