// The gold atoms of auxiliary predicates, which corpora do not list: those that a hard implication demands.

import { atomsOf, InputError } from "@markov-logic/logic-core";
import { conjunctsOf } from "../pml/factor.js";
import type { Vocabulary } from "../vocabulary.js";
import { deriver, type Step } from "./derived.js";
import { isJoinable, isWildcard } from "./selection.js";

/** One step for each auxiliary atom that a hard factor concludes. */
export function auxiliarySteps({ theory, symbols }: Vocabulary): Step[] {
  return theory.factors.flatMap(({ hard, condition, formula, types, location }) => {
    if (!hard || formula.kind !== "implies") return [];
    const where = [...condition, ...conjunctsOf(formula.left)];
    const heads = atomsOf(formula.right).filter((head) => conjunctsOf(formula.right).includes(head));
    return heads
      .filter(({ predicate, args }) => theory.roles.get(predicate) === "auxiliary" && !args.some(isWildcard))
      .map(({ predicate, args }) => {
        if (where.every(isJoinable)) return deriver(predicate, { where, types, args, location }, symbols, new Map());
        throw new InputError(`the premise of the auxiliary \`${predicate}\` must be a conjunction`, location);
      });
  });
}
