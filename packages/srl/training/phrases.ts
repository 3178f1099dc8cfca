// Builds labelled sentences from phrases, for the grammars of plain sentences.

import { Random } from "@markov-logic/graph";
import type { Predicate, Sentence, Token } from "../src/index.js";

/** A word with its dependents on either side, each under a relation. */
export interface Phrase {
  readonly form: string;
  readonly lemma: string;
  /** UPOS and XPOS, joined by a space. */
  readonly tag: string;
  readonly before: Dependent[];
  readonly after: Dependent[];
  /** Present on a predicate. */
  roles?: [role: string, head: Phrase][];
}

/** A phrase under its relation. */
export type Dependent = readonly [relation: string, phrase: Phrase];

/** A phrase of one word. */
export function word(form: string, tag: string, lemma = form): Phrase {
  return { form, lemma, tag, before: [], after: [] };
}

/** Adds `child` at the outer edge of one side of `head`, and with `role`, as an argument of it. Returns `head`. */
export function attach(head: Phrase, side: "before" | "after", relation: string, child: Phrase, role?: string): Phrase {
  if (side === "before") head.before.unshift([relation, child]);
  else head.after.push([relation, child]);
  if (role !== undefined) head.roles?.push([role, child]);
  return head;
}

/** The items of a list that is separated by commas or lines. */
export function list(text: string): string[] {
  return text
    .split(/[,\n]/)
    .map((item) => item.trim())
    .filter(Boolean);
}

/** Seeded choices. */
export class Chooser {
  private readonly random = Random.seeded(1);

  chance(probability: number): boolean {
    return this.random.float() < probability;
  }

  of<Item>(items: readonly Item[]): Item {
    return items[this.random.below(items.length)];
  }
}

/** The sentence whose root is `root`. */
export function sentenceOf(id: string, root: Phrase): Sentence {
  const order: { phrase: Phrase; parent?: Phrase; deprel: string }[] = [];
  const visit = (phrase: Phrase, deprel: string, parent?: Phrase): void => {
    for (const [relation, child] of phrase.before) visit(child, relation, phrase);
    order.push({ phrase, parent, deprel });
    for (const [relation, child] of phrase.after) visit(child, relation, phrase);
  };
  visit(root, "root");
  const number = (wanted?: Phrase): number => order.findIndex(({ phrase }) => phrase === wanted) + 1;
  const tokens = order.map(({ phrase: { form, lemma, tag }, parent, deprel }): Token => {
    const [upos, xpos] = tag.split(" ");
    return { form, lemma, upos, xpos, feats: "_", head: number(parent), deprel };
  });
  const predicates = order.flatMap(({ phrase: { roles } }, i): Predicate[] =>
    roles ? [{ token: i + 1, arguments: roles.map(([role, head]) => ({ role, head: number(head) })) }] : [],
  );
  return { id, tokens, predicates };
}
