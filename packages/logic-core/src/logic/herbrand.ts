// The Herbrand universe and base of a model. Functions make them infinite, so terms are built to a given depth.

import { InputError, OptionError } from "../errors.js";
import type { Model } from "../model.js";
import type { Atom, Term } from "../syntax.js";
import { constant } from "./build.js";
import { modelConstants } from "./types.js";

const MAX_TERMS = 2_000_000;

/** How far to build. */
export interface HerbrandOptions {
  /** The deepest nesting of functions. Default 1; 0 gives the constants alone. */
  readonly depth?: number;
}

/** Every way to choose one item from each list, the last changing fastest. */
export function* product<T>(lists: readonly (readonly T[])[], chosen: readonly T[] = []): Generator<readonly T[]> {
  if (chosen.length === lists.length) yield chosen;
  else for (const item of lists[chosen.length]) yield* product(lists, [...chosen, item]);
}

function checkSize(size: number): void {
  if (size > MAX_TERMS) throw new InputError(`the Herbrand universe has more than ${MAX_TERMS} terms; lower the depth`);
}

function constantsByType(model: Model): Map<string, Term[]> {
  const names = new Map([...modelConstants(model)].map(([type, constants]) => [type, new Set(constants)]));
  for (const [type, { constants, ranges }] of model.domains) {
    const declared = new Set(constants);
    for (const [first, last] of ranges) {
      checkSize(declared.size + last - first);
      for (let value = first; value <= last; value++) declared.add(String(value));
    }
    names.set(type, new Set([...declared, ...(names.get(type) ?? [])]));
  }
  return new Map([...names].map(([type, constants]) => [type, [...constants].map(constant)]));
}

/** The ground terms of each type: the constants declared or mentioned, and the functions applied to them. */
export function herbrandUniverse(model: Model, { depth = 1 }: HerbrandOptions = {}): Map<string, Term[]> {
  if (!Number.isInteger(depth) || depth < 0) throw new OptionError("depth must be a whole number");
  const constants = constantsByType(model);
  let universe = constants;
  for (let level = 0; level < depth; level++) {
    const deeper = new Map([...constants].map(([type, terms]) => [type, [...terms]]));
    for (const { name, types, returns } of model.functions.values()) {
      const choices = types.map((type) => universe.get(type) ?? []);
      const terms = deeper.get(returns) ?? [];
      checkSize(terms.length + choices.reduce((size, { length }) => size * length, 1));
      for (const args of product(choices)) terms.push({ kind: "application", name, args });
      deeper.set(returns, terms);
    }
    universe = deeper;
  }
  return universe;
}

/** The ground atoms over the Herbrand universe, one at a time. */
export function* herbrandBase(model: Model, options: HerbrandOptions = {}): Generator<Atom> {
  const universe = herbrandUniverse(model, options);
  for (const { name, types } of model.predicates.values()) {
    for (const args of product(types.map((type) => universe.get(type) ?? [])))
      yield { kind: "atom", predicate: name, args };
  }
}
