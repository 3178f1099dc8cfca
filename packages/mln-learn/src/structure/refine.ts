// The refinement operators: add a literal, tie two variables or fix one, and remove or flip a literal.

import type { PredicateDeclaration } from "@markov-logic/logic-core";
import { type Argument, type Conjunction, EQUALS, inequality, type Literal, rename } from "./literal.js";
import type { Vocabulary } from "./vocabulary.js";

/** Constants tried in a literal that extends a group. One that speaks of the head directly tries them all. */
export const DEEP_CONSTANTS = 24;
/** A predicate of many arguments has too many ways to be joined. */
const MAX_JOININGS = 64;
/** In an argument list: a new variable. */
const FRESH = Number.POSITIVE_INFINITY;

/** The ways to fill a predicate's arguments with different variables, old or new, with the fewest old ones first. */
function joinings({ types: wanted }: PredicateDeclaration, types: readonly string[]): Argument[][] {
  let lists: Argument[][] = [[]];
  const old = (list: Argument[]): number => list.filter((arg) => arg !== FRESH).length;
  for (const type of wanted) {
    const choices = [...types.keys()].filter((variable) => types[variable] === type);
    lists = lists
      .flatMap((list) =>
        [FRESH, ...choices.filter((variable) => !list.includes(variable))].map((arg) => [...list, arg]),
      )
      .sort((a, b) => old(a) - old(b))
      .slice(0, MAX_JOININGS);
  }
  return lists;
}

/** `conjunction` with one more literal, which uses at least one of its variables from `first` on. */
export function additions(
  conjunction: Conjunction,
  first: number,
  predicates: readonly PredicateDeclaration[],
  vocabulary: Vocabulary,
): Conjunction[] {
  const { literals, types, arity } = conjunction;
  const results: Conjunction[] = [];
  for (const declaration of predicates) {
    const { name: predicate } = declaration;
    const add = (list: Argument[]): void => {
      const extended = [...types];
      const args = list.map((arg, i) => (arg === FRESH ? extended.push(declaration.types[i]) - 1 : arg));
      const signs = extended.length === types.length ? [false, true] : [false];
      for (const negated of signs)
        results.push({ arity, types: extended, literals: [...literals, { predicate, args, negated }] });
    };
    for (const list of joinings(declaration, types)) {
      const isProposition = list.length === 0 && literals.length === 0;
      if (!isProposition && !list.some((arg) => arg !== FRESH && arg >= first)) continue;
      add(list);
      for (const [position, arg] of list.entries()) {
        if (arg !== FRESH) continue;
        const constants = vocabulary.constants(predicate, position);
        for (const id of literals.length === 0 ? constants : constants.slice(0, DEEP_CONSTANTS))
          add(list.with(position, ~id));
      }
    }
  }
  for (const [left, right] of sameTypePairs(types, first)) {
    results.push({ arity, types, literals: [...literals, inequality(left, right)] });
  }
  return results;
}

/** `conjunction` with a local variable replaced by another variable or by a constant. */
export function substitutions(conjunction: Conjunction, vocabulary: Vocabulary): Conjunction[] {
  const { literals, types, arity } = conjunction;
  const pairs = sameTypePairs(types, arity);
  for (const { predicate, args } of literals) {
    for (const [position, arg] of args.entries()) {
      if (arg < arity) continue;
      for (const id of vocabulary.constants(predicate, position).slice(0, DEEP_CONSTANTS)) pairs.push([~id, arg]);
    }
  }
  return pairs.map(([image, local]) => ({
    ...conjunction,
    literals: rename(literals, (variable) => (variable === local ? image : variable)),
  }));
}

/** `conjunction` less one literal. */
export function removals(conjunction: Conjunction): Conjunction[] {
  return conjunction.literals.map((_, i) => ({ ...conjunction, literals: conjunction.literals.toSpliced(i, 1) }));
}

/** `conjunction` with the sign of one literal changed. */
export function flips(conjunction: Conjunction): Conjunction[] {
  const { literals } = conjunction;
  const flip = (literal: Literal, i: number): Conjunction[] =>
    literal.predicate === EQUALS
      ? []
      : [{ ...conjunction, literals: literals.with(i, { ...literal, negated: !literal.negated }) }];
  return literals.flatMap(flip);
}

/** The pairs of variables of one type whose second is `first` or later. */
function sameTypePairs(types: readonly string[], first: number): [Argument, number][] {
  const pairs: [Argument, number][] = [];
  for (let right = first; right < types.length; right++) {
    for (let left = 0; left < right; left++) if (types[left] === types[right]) pairs.push([left, right]);
  }
  return pairs;
}
