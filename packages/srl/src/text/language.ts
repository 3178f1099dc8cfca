// Tells the two bundled languages apart, and from others.

import { fold } from "./fold.js";

/** A language with a bundled model. */
export type Language = "vi" | "en";

const vietnameseLetter = /[ăđơưĩũ\u1ea0-\u1ef9]/;
const englishWords = new Set(["the", "and", "of", "to", "is", "was", "you", "it", "that", "with"]);

/** The bundled language that suits a text: Vietnamese if a good share of its words have accents. */
export function guessLanguage(text: string): Language {
  const words = fold(text.slice(0, 2000)).match(/\p{L}+/gu) ?? [];
  const accented = words.filter((word) => /[^a-z]/.test(word)).length;
  const english = words.filter((word) => englishWords.has(word)).length;
  return accented > english && accented >= words.length / 5 ? "vi" : "en";
}

/** The language of a corpus's words, if it is clearly one of the two. */
export function languageOf(forms: readonly string[]): Language | undefined {
  const words = forms.map(fold);
  if (words.filter((word) => vietnameseLetter.test(word)).length > words.length / 10) return "vi";
  const english = words.filter((word) => englishWords.has(word));
  return english.length > words.length / 25 && english.includes("the") ? "en" : undefined;
}
