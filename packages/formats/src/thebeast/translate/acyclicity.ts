// A relation is acyclic exactly if something contains it, is closed under its steps, and relates nothing to itself.

import { and, atom, type Formula, implies, not } from "@markov-logic/logic-core";

/** Hard formulas that some value of the hidden predicate `reaches` satisfies exactly where `edge` has no cycle. */
export function acyclicity(edge: string, reaches: string): Formula[] {
  return [
    implies(atom(edge, "a", "b"), atom(reaches, "a", "b")),
    implies(and(atom(edge, "a", "b"), atom(reaches, "b", "c")), atom(reaches, "a", "c")),
    not(atom(reaches, "a", "a")),
  ];
}
