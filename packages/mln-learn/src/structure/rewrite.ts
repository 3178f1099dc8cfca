// Other ways to say what some rules say: with another head, with a literal less, or several as one.

import { apartFromHead, type Clause, headOf } from "./clause.js";
import type { Body, Language } from "./language.js";
import { type Conjunction, type Literal, rename } from "./literal.js";
import type { Feature } from "./theory.js";

/** The rest of a conjunction as the body for one of its literals, if that can be a head. */
export function withHead(
  { literals, types }: Omit<Conjunction, "arity">,
  position: number,
  languages: readonly Language[],
): Pick<Clause, "body" | "head"> | undefined {
  const order = [...new Set([...literals[position].args.filter((arg) => arg >= 0), ...types.keys()])];
  const renamed = rename(literals, (variable) => order.indexOf(variable));
  const isHead = ({ predicate, args }: Literal): boolean =>
    predicate === renamed[position].predicate && String(args) === String(renamed[position].args);
  for (const language of languages) {
    const head = language.frame.heads.findIndex(({ literal }) => isHead(literal));
    if (head < 0) continue;
    const arity = language.frame.types.length;
    const body = language.bodyOf({
      literals: renamed.toSpliced(position, 1),
      types: order.map((i) => types[i]),
      arity,
    });
    return body && { body, head };
  }
  return undefined;
}

/** `A ^ B => C` for `A ^ !C => !B`, where `C` is predicted too. */
export function asHorn(clause: Clause, languages: readonly Language[]): Clause {
  if (clause.exists || !clause.negated) return clause;
  const { language } = clause.body;
  const { literals, types } = language.conjunction(clause.body);
  const position = literals.findIndex(({ negated, predicate }) => negated && language.predicted.has(predicate));
  const turned =
    position < 0 ? undefined : withHead({ literals: [...literals, headOf(clause)], types }, position, languages);
  return turned ? { ...turned, exists: false, negated: false } : clause;
}

function withBody(clause: Clause, given: Body): Clause {
  // Beside a base rate, one negated fact says no more than the fact does.
  const isComplement = given.length === 1 && given.parts[0].literals[0].negated && given.predicted === 0;
  const body = (isComplement && given.language.flips(given)[0]) || given;
  const exists = clause.exists && body.parts.some((part) => part.types.length > part.arity);
  return { body, head: clause.head, exists, negated: clause.negated && body.predicted > 0 };
}

/** A rule with each of its literals removed in turn, but for an inequality that keeps it from reading its own head. */
export function shorterForms(clause: Clause, quantifiers: boolean): Clause[] {
  const readings = quantifiers && clause.body.predicted === 0 ? [false, true] : [clause.exists];
  return clause.body.language
    .generalisations(clause.body)
    .filter((body) => body.length > 0 && apartFromHead({ body, head: clause.head }) === body)
    .flatMap((body) => readings.map((exists) => withBody({ ...clause, exists }, body)));
}

/**
 * For each head with several rules, the conjunction of all that speak for it, and of all that speak against it. A sum of
 * short rules imitates a conjunction so well that no single step from there would find it.
 */
export function mergedForms(features: readonly Feature[]): Clause[] {
  const byHead = new Map<Literal, Feature[]>();
  for (const feature of features.toSorted((a, b) => b.gain - a.gain)) {
    const head = headOf(feature.clause as Clause);
    byHead.set(head, [...(byHead.get(head) ?? []), feature]);
  }
  return [...byHead.values()].flatMap((group) =>
    [true, false].flatMap((inFavour) => {
      const first = group[0].clause as Clause;
      const { language } = first.body;
      const merged: Body[] = [];
      for (const { clause, weight } of group) {
        const { body, negated } = clause as Clause;
        const agrees = (weight > 0 !== negated) === inFavour;
        const sofar = merged.at(-1)?.parts ?? [];
        const rest = language.body(body.parts.filter((part) => !sofar.includes(part))) as Body;
        const [next] = agrees ? [rest] : rest.length === 1 ? language.flips(rest) : [];
        const longer = next && language.body([...sofar, ...next.parts]);
        if (longer) merged.push(longer);
      }
      const exists = group.some(({ clause }) => clause?.exists);
      return merged
        .slice(1)
        .slice(-2)
        .map((body) => withBody({ ...first, exists, negated: !inFavour }, body));
    }),
  );
}
