// A model of any dialect restated so that it needs none.

import { mapTerms } from "../logic/traverse.js";
import { inferTypes, modelConstants, variableTypes } from "../logic/types.js";
import type { Model, Rule } from "../model.js";
import type { Term } from "../syntax.js";
import type { ReadOptions } from "../text/directives.js";
import { type RulePart, ruleParts } from "./rule-parts.js";

function untyped(term: Term): Term {
  if (term.kind === "application") return { ...term, args: term.args.map(untyped) };
  return { kind: term.kind, name: term.name };
}

/** A part as a rule of its own, or why it cannot be one. */
function standAlone({ rule, share }: RulePart, model: Model): Rule | string {
  const { text: _, weight, table, sign, ...rest } = rule;
  if (share !== 1 && weight === undefined && !table) return "learning must tie the weights of this formula's clauses";
  const formula = mapTerms(rule.formula, untyped);
  const { variables } = inferTypes(formula, model, rule.scale, () => {});
  for (const [name, type] of variableTypes(rule.formula, model, rule.scale)) {
    if (variables.get(name) !== type) return `a clause of this formula has no atom to give \`${name}\` its type`;
  }
  return {
    ...rest,
    formula,
    ...(weight !== undefined && { weight: weight * share }),
    ...(table && { table: { ...table, weights: table.weights.map((value) => value * share) } }),
    ...(sign && { sign: sign * share > 0 ? 1 : -1 }),
  };
}

/**
 * A model with the same distribution on any evidence, and no dialect. Where there is none, as when the division of a
 * weight depends on the size of a domain, the dialect is kept and `onNote` hears why.
 */
export function inOwnMeaning(model: Model, { onNote }: Pick<ReadOptions, "onNote"> = {}): Model {
  if (model.dialect === undefined) return model;
  const rules: Rule[] = [];
  for (const source of model.rules) {
    let expanded = false;
    const parts = source.factor
      ? []
      : ruleParts({ ...model, rules: [source] }, () => {
          expanded = true;
          return [];
        });
    const restated =
      expanded || source.factor
        ? [`this formula's ${expanded ? "clauses depend" : "weight depends"} on the evidence`]
        : parts.map((part) => standAlone(part, model));
    for (const rule of restated) {
      if (typeof rule === "string") {
        onNote?.({ message: `kept \`#dialect ${model.dialect}\`, because ${rule}`, location: source.location });
        return model;
      }
      rules.push(rule);
    }
  }
  // A constant that stood only in a dropped tautology still belongs to its type.
  const domains = new Map(model.domains);
  const { predicates, functions } = model;
  const kept = modelConstants({ domains, predicates, functions, rules });
  for (const [type, names] of modelConstants(model)) {
    const { constants = [], ranges = [] } = domains.get(type) ?? {};
    const present = new Set([...constants, ...(kept.get(type) ?? [])]);
    const lost = names.filter((name) => !present.has(name));
    if (lost.length > 0) domains.set(type, { constants: [...constants, ...lost], ranges });
  }
  return { domains, predicates, functions, rules };
}
