// Skolemisation. It keeps satisfiability but not the count of true groundings, so the engine never uses it.

import type { FunctionDeclaration, Signature } from "../model.js";
import type { Formula, Term } from "../syntax.js";
import { apply, variable } from "./build.js";
import { toNnf } from "./normal-forms.js";
import { mapSubformulas } from "./traverse.js";
import { variableTypes } from "./types.js";
import { freeVariables, freshName, renameApart, substitute } from "./variables.js";

/**
 * Replaces each existential variable by a new function of the universal variables that it depends on, and returns the
 * formula in negation normal form with the declarations of those functions. Cardinality bounds are left whole.
 */
export function skolemize(
  formula: Formula,
  signature: Signature,
): { formula: Formula; functions: FunctionDeclaration[] } {
  const normal = renameApart(toNnf(renameApart(formula)));
  const types = variableTypes(normal, signature);
  const typeOf = (name: string): string => types.get(name) as string;
  const taken = new Set([...signature.functions.keys(), ...signature.predicates.keys()]);
  const functions: FunctionDeclaration[] = [];
  const eliminate = (part: Formula): Formula => {
    if (part.kind === "cardinality") return part;
    if (part.kind !== "exists") return mapSubformulas(part, eliminate);
    const universals = freeVariables(part);
    const witnesses = new Map<string, Term>();
    for (const bound of part.variables) {
      const name = freshName(`skolem_${bound}`, taken);
      functions.push({ name, types: universals.map(typeOf), returns: typeOf(bound) });
      witnesses.set(bound, apply(name, ...universals.map(variable)));
    }
    return eliminate(substitute(part.body, witnesses));
  };
  return { formula: eliminate(normal), functions };
}
