// Free and bound variables, and substitution that never captures one.

import type { Formula, Term } from "../syntax.js";
import { leavesOf, mapSubformulas, mapTerms, subformulas, termsOf } from "./traverse.js";

/** The variables of a term, from left to right, with repeats. */
export function termVariables(term: Term): string[] {
  if (term.kind === "application") return term.args.flatMap(termVariables);
  return term.kind === "variable" ? [term.name] : [];
}

/** The variables that no quantifier binds, in order of appearance. */
export function freeVariables(formula: Formula): string[] {
  const free = new Set<string>();
  const visitTerm = (term: Term, bound: readonly string[]): void => {
    if (term.kind === "application") for (const arg of term.args) visitTerm(arg, bound);
    else if (term.kind === "variable" && !bound.includes(term.name)) free.add(term.name);
  };
  const visit = (part: Formula, bound: readonly string[]): void => {
    if (part.kind === "atom" || part.kind === "comparison") for (const term of termsOf(part)) visitTerm(term, bound);
    else if ("variables" in part) visit(part.body, bound.concat(part.variables));
    else for (const inner of subformulas(part)) visit(inner, bound);
  };
  visit(formula, []);
  return [...free];
}

/** The variables that quantifiers and cardinality bounds introduce, outermost first, with repeats. */
export function boundVariables(formula: Formula): string[] {
  const bound: string[] = [];
  const visit = (part: Formula): void => {
    if (part.kind === "atom") return;
    if ("variables" in part) bound.push(...part.variables);
    for (const inner of subformulas(part)) visit(inner);
  };
  visit(formula);
  return bound;
}

function allVariables(formula: Formula): string[] {
  return leavesOf(formula).flatMap(termsOf).flatMap(termVariables).concat(boundVariables(formula));
}

/** A name like `name` that is not in `taken`, to which it is added. */
export function freshName(name: string, taken: Set<string>): string {
  let fresh = name;
  for (let suffix = taken.size; taken.has(fresh); suffix++) fresh = `${name}_${suffix}`;
  taken.add(fresh);
  return fresh;
}

/** `term` with its variables replaced. */
export function substituteTerm(term: Term, binding: ReadonlyMap<string, Term>): Term {
  if (term.kind === "application") return { ...term, args: term.args.map((arg) => substituteTerm(arg, binding)) };
  const replacement = term.kind === "variable" ? binding.get(term.name) : undefined;
  // A renamed variable keeps its stated type.
  return replacement?.kind === "variable" ? { ...term, ...replacement } : (replacement ?? term);
}

/** Applies `binding` to the free variables, and gives each bound variable the name that `rename` chooses. */
function rebind(formula: Formula, binding: ReadonlyMap<string, Term>, rename: (name: string) => string): Formula {
  if (formula.kind === "atom" || formula.kind === "comparison") {
    return mapTerms(formula, (term) => substituteTerm(term, binding));
  }
  if (!("variables" in formula)) return mapSubformulas(formula, (part) => rebind(part, binding, rename));
  const inner = new Map(binding);
  const variables = formula.variables.map((name) => {
    const renamed = rename(name);
    if (renamed === name) inner.delete(name);
    else inner.set(name, { kind: "variable", name: renamed });
    return renamed;
  });
  return { ...formula, variables, body: rebind(formula.body, inner, rename) };
}

/** Replaces free variables by terms. A bound variable that would capture one of the new variables is renamed. */
export function substitute(formula: Formula, binding: ReadonlyMap<string, Term>): Formula {
  const incoming = new Set([...binding.values()].flatMap(termVariables));
  const taken = new Set(incoming.size === 0 ? [] : [...incoming, ...allVariables(formula)]);
  return rebind(formula, binding, (name) => (incoming.has(name) ? freshName(name, taken) : name));
}

/** An equivalent formula in which no two quantifiers, and no quantifier and free variable, share a name. */
export function renameApart(formula: Formula): Formula {
  const bound = boundVariables(formula);
  if (bound.length === 0) return formula;
  const used = new Set(freeVariables(formula));
  if (new Set([...used, ...bound]).size === used.size + bound.length) return formula;
  const taken = new Set(allVariables(formula));
  return rebind(formula, new Map(), (name) => {
    if (used.has(name)) return freshName(name, taken);
    used.add(name);
    return name;
  });
}
