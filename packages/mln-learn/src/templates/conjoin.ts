// Templates as rules: which rules are templates, and the rule that conjoins several.

import {
  type Atom,
  and,
  atomsOf,
  type Formula,
  freeVariables,
  implies,
  type Model,
  type Rule,
  renameApart,
  substitute,
  type Term,
  variable,
} from "@markov-logic/logic-core";

/** `evidence => head`, where the head has only variables, and a `+` on its labels if it has any. */
export interface Template {
  readonly evidence: Formula;
  readonly head: Atom;
  readonly perConstant: readonly string[];
}

/** The rule as a template for `target`, if it is one. */
export function templateOf(rule: Rule, target: string, model: Model): Template | undefined {
  const { formula, perConstant = [], hard, fixed, scale } = rule;
  if (hard || fixed || scale || formula.kind !== "implies" || formula.right.kind !== "atom") return undefined;
  const { left: evidence, right: head } = formula;
  const variables = head.args.flatMap((term) => (term.kind === "variable" ? [term.name] : []));
  const labels = (model.predicates.get(target)?.exclusive?.positions ?? []).map((position) => variables[position]);
  const isTemplate =
    head.predicate === target &&
    new Set(variables).size === head.args.length &&
    labels.every((label) => perConstant.includes(label) && !freeVariables(evidence).includes(label)) &&
    atomsOf(evidence).every(({ predicate }) => predicate !== target);
  return isTemplate ? { evidence, head, perConstant } : undefined;
}

/** One rule with the evidence of all. They share the head's variables, and keep their others apart. */
export function conjoin(templates: readonly Template[]): Rule {
  const { head } = templates[0];
  const used = new Set(head.args.map(({ name }) => name));
  const perConstant = new Set<string>();
  const operands = templates.flatMap((template) => {
    const renaming = new Map<string, Term>(template.head.args.map(({ name }, position) => [name, head.args[position]]));
    for (const name of freeVariables(template.evidence).filter((free) => !renaming.has(free))) {
      let fresh = name;
      for (let suffix = 2; used.has(fresh); suffix++) fresh = `${name}${suffix}`;
      used.add(fresh);
      renaming.set(name, variable(fresh));
    }
    for (const name of template.perConstant) perConstant.add((renaming.get(name) as Term).name);
    const evidence = substitute(template.evidence, renaming);
    return evidence.kind === "and" ? evidence.operands : [evidence];
  });
  const formula = renameApart(implies(operands.length === 1 ? operands[0] : and(...operands), head));
  const ordered = freeVariables(formula).filter((name) => perConstant.has(name));
  return ordered.length > 0 ? { formula, perConstant: ordered } : { formula };
}
