// A model built in code, held to the same checks as one read from text.

import { type Diagnostic, InputError } from "../errors.js";
import type { Domain, FunctionDeclaration, Model, PredicateDeclaration, Rule } from "../model.js";
import { checkRule } from "../text/check.js";
import { printFormula } from "../text/formula-printer.js";

/** The parts of a model, as lists. */
export interface ModelParts {
  readonly domains?: Readonly<Record<string, readonly string[] | Domain>>;
  readonly predicates: readonly PredicateDeclaration[];
  readonly functions?: readonly FunctionDeclaration[];
  readonly rules?: readonly Rule[];
}

/** Assembles a model, renaming bound variables apart. Throws an `InputError` with every fault in its rules. */
export function defineModel({ domains = {}, predicates, functions = [], rules = [] }: ModelParts): Model {
  const asDomain = (domain: readonly string[] | Domain): Domain =>
    "ranges" in domain ? domain : { constants: domain, ranges: [] };
  const signature = {
    domains: new Map(Object.entries(domains).map(([type, domain]) => [type, asDomain(domain)])),
    predicates: new Map(predicates.map((declaration) => [declaration.name, declaration])),
    functions: new Map(functions.map((declaration) => [declaration.name, declaration])),
  };
  const faults: Diagnostic[] = [];
  const checked = rules.map((rule) => {
    const report = (message: string): void => {
      faults.push({ message: `in ${printFormula(rule.formula)}: ${message}`, location: rule.location });
    };
    if (!Number.isFinite(rule.weight ?? 0)) report("a weight must be finite");
    if (rule.hard && rule.weight !== undefined) report("a hard rule has no weight");
    return checkRule(rule, signature, report)[0];
  });
  if (faults.length > 0) throw new InputError(faults);
  return { ...signature, rules: checked };
}
