// What the user has said about a sentence. It is evidence for the labeller, which works out the rest.

import type { Sentence } from "@markov-logic/srl";

/** A role that holds or is forbidden. The role `null` says that the token has none. */
export interface Ruling {
  readonly predicate: number;
  readonly head: number;
  readonly role: string | null;
  readonly holds: boolean;
}

/** A sentence's predicates and the rulings on their roles. */
export interface Corrections {
  readonly predicates: readonly number[];
  readonly pins: readonly Ruling[];
}

export type CorrectionsByKey = Readonly<Record<string, Corrections | undefined>>;

/** Corrections count tokens, so they belong to one way of cutting a sentence into words. */
export function keyOf({ tokens }: Sentence): string {
  return tokens.map(({ form }) => `\t${form.normalize()}`).join("");
}

/** Adds a ruling in place of those that it overrules. */
export function withRuling(corrections: Corrections, ruling: Ruling): Corrections {
  const overruled = ({ predicate, head, role, holds }: Ruling): boolean =>
    predicate === ruling.predicate && head === ruling.head && (holds || ruling.holds || role === ruling.role);
  return { ...corrections, pins: [...corrections.pins.filter((pin) => !overruled(pin)), ruling] };
}

/** Makes a token a predicate, or no longer one. */
export function withPredicateToggled({ predicates, pins }: Corrections, token: number): Corrections {
  if (!predicates.includes(token)) return { predicates: [...predicates, token].sort((a, b) => a - b), pins };
  return {
    predicates: predicates.filter((other) => other !== token),
    pins: pins.filter(({ predicate }) => predicate !== token),
  };
}

/** A role that came, went or changed. */
export interface Change {
  readonly predicate: number;
  readonly head: number;
  readonly before: string | null;
  readonly after: string | null;
}

/** How two labellings of a sentence differ, under the predicates that both have. */
export function changesBetween(before: Sentence, after: Sentence): Change[] {
  return (after.predicates ?? []).flatMap(({ token: predicate, arguments: now }) => {
    const then = before.predicates?.find(({ token }) => token === predicate)?.arguments ?? now;
    const roleOf = (head: number, all: typeof now): string | null => all.find((a) => a.head === head)?.role ?? null;
    return [...new Set([...then, ...now].map(({ head }) => head))]
      .map((head) => ({ predicate, head, before: roleOf(head, then), after: roleOf(head, now) }))
      .filter((change) => change.before !== change.after);
  });
}
