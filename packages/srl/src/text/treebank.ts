// A treebank sentence in the form that the stages of raw text learn from.

import { treeOf } from "../roles/world.js";
import type { Sentence } from "../sentence.js";
import type { Entry } from "./lexicon.js";

/** Columns indexed by token number. Index 0 is unused, and a final stop is left out. */
export interface Tagged {
  readonly word: readonly string[];
  /** UPOS and XPOS, joined by a space. */
  readonly tag: readonly string[];
  /** `Other` for a treebank annotated under other conventions, whose differences get weights of their own. */
  readonly source: "Own" | "Other";
}

/** A tagged sentence with its tree. */
export interface Parsed extends Tagged {
  readonly lemma: readonly string[];
  readonly head: ArrayLike<number>;
  readonly rel: readonly string[];
}

/** The columns of a corpus sentence. */
export function parsedOf({ tokens }: Sentence, source: Parsed["source"]): Parsed {
  const { word, lemma, pos, tag, head, rel } = treeOf(tokens);
  return { word, lemma, tag: pos.map((upos, i) => (i === 0 ? upos : `${upos} ${tag[i]}`)), head, rel, source };
}

/** The UPOS part of a tag. */
export function coarse(tag: string): string {
  const space = tag.indexOf(" ");
  return space < 0 ? tag : tag.slice(0, space);
}

/** The words of a sentence, for the lexicon. */
export function entriesOf({ word, tag }: Tagged): Entry[] {
  return word.slice(1).map((spelling, i) => [spelling, coarse(tag[i + 1])]);
}

/** `templates`, and where treebanks of two kinds are mixed, `bySource` once more for each kind. */
export function withSources(templates: string, bySource: string, treebank: readonly Tagged[]): string {
  if (treebank.every(({ source }) => source === "Own")) return templates;
  return `${templates}, Source, ${bySource.replace(/(?=,|$)/g, " Source")}`;
}

/** How many passes and how strong a prior suit a treebank of this size. */
export function effort(treebank: readonly Tagged[]): { iterations: number; l1: number } {
  return treebank.length > 5000 ? { iterations: 4, l1: 0.25 } : { iterations: 6, l1: 0.1 };
}
