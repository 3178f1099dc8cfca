// A text may mix the two languages, so each sentence is asked for its own.

import { guessLanguage, type Language } from "@markov-logic/srl";

const vietnameseSyllable = /^(?:[bcdghklmnprstvx]|[cgknpt]h|gi|ngh?|qu|tr)?[aeiouy]{1,3}(?:[cmnpt]|ch|ng|nh)?$/i;

/** The language of a sentence. One that could be either, such as "Ba mua xe", takes that of the text around it. */
export function sentenceLanguage(sentence: string, around: Language): Language {
  if (guessLanguage(sentence) === "vi") return "vi";
  const words = sentence.normalize().match(/\p{L}+/gu) ?? [];
  const foreign = words.filter((word) => /^[a-z]+$/i.test(word) && !vietnameseSyllable.test(word));
  return 3 * foreign.length >= Math.max(1, words.length) ? "en" : around;
}
