// The sentences that the user has corrected or approved, which Train learns from.

import type { Sentence } from "@markov-logic/srl";
import { stored } from "../shell/stored.js";
import { keyOf } from "./corrections.js";

/** In the order first collected. */
export const corpus = stored<readonly Sentence[]>("corpus", []);

/** Adds a sentence, or replaces its earlier labels. Offsets into a text that is not kept are dropped. */
export function collect(sentence: Sentence): void {
  const key = keyOf(sentence);
  const at = corpus.value.findIndex((other) => keyOf(other) === key);
  const id = corpus.value[at]?.id ?? `${Number(corpus.value.at(-1)?.id ?? 0) + 1}`;
  const kept = { ...sentence, id, tokens: sentence.tokens.map(({ start: _start, end: _end, ...token }) => token) };
  corpus.value = at < 0 ? [...corpus.value, kept] : corpus.value.with(at, kept);
}

/** Takes a sentence out. */
export function discard(sentence: Sentence): void {
  corpus.value = corpus.value.filter((other) => keyOf(other) !== keyOf(sentence));
}
