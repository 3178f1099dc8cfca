// Cuts text into sentences and pieces (words, or syllables where words have several), with offsets into the string.
//
// Nothing here looks at letter case, so lower-case text is cut as any other.

import { fold } from "./fold.js";

/** `text.slice(start, end)`, and its folded spelling. */
export interface Piece {
  readonly start: number;
  readonly end: number;
  readonly word: string;
}

/** A run of text with no sentence end is cut here, which keeps the work linear. */
const maxPieces = 200;
/** A line at least this long is taken to be wrapped, so its end is not the sentence's. */
const wrappedLine = 60;

const letter = String.raw`[\p{L}\p{M}\p{N}\u00ad]`;
const abbreviation = "mrs?|ms|dr|prof|st|jr|sr|vs|inc|ltd|corp|mt|tp|ts|ths|pgs|gs|bs";
const piecePattern = new RegExp(
  [
    String.raw`(?:https?://|www\.)[^\s<>"]*[^\s<>".,;:!?)]`,
    String.raw`[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+`,
    String.raw`(?:[a-z]\.){2,}(?!${letter})`,
    String.raw`(?:${abbreviation})\.`,
    String.raw`\d+(?:[.,:/]\d+)+`,
    `(?:can(?=not)|gon(?=na)|wan(?=na)|got(?=ta))(?=(?:not|na|ta)(?!${letter}))`,
    `${letter}+?(?=n['’]t(?!${letter}))`,
    `n['’]t(?!${letter})`,
    `(?<=${letter})['’](?:s|m|d|re|ve|ll)(?!${letter})`,
    `(?:(?:e|re|co|non|anti|pre|ex|mid)-)?${letter}+(?:(?:&|['’](?!(?:s|m|d|re|ve|ll)(?!${letter})))${letter}+)*`,
    `[.!?…]+|-+|[*=_]+|[:;]-?[()](?!${letter})`,
    String.raw`[^\s\p{Cf}](?:[\p{M}\p{Emoji_Modifier}]|\u200d\p{Extended_Pictographic})*`,
  ].join("|"),
  "giu",
);

/** Whether a piece is a full stop, or any run of the marks that end a sentence. */
export function isStop(word: string): boolean {
  return /^[.!?。]+$/.test(word);
}

/** Every piece of the text, in order. */
export function pieces(text: string): Piece[] {
  return Array.from(text.matchAll(piecePattern), ({ 0: piece, index }) => ({
    start: index,
    end: index + piece.length,
    word: fold(piece) || piece,
  }));
}

/** The pieces of each sentence. */
export function splitSentences(text: string): Piece[][] {
  const sentences: Piece[][] = [];
  let sentence: Piece[] = [];
  let stopped = false;
  let lineLength = 0;
  let previous: Piece | undefined;
  for (const piece of pieces(text)) {
    const gap = text.slice(previous?.end ?? piece.start, piece.start);
    const breaks = gap.match(/\r\n?|[\n\u2028\u2029]/g)?.length ?? 0;
    const lineEnds = breaks > 1 || (breaks === 1 && lineLength < wrappedLine);
    if (sentence.length > 0 && (lineEnds || (stopped && gap !== "") || sentence.length === maxPieces)) {
      sentences.push(sentence);
      [sentence, stopped] = [[], false];
    }
    // A stop ends the sentence at the next space, past any closing quote, unless it follows an initial.
    const initial = piece.word === "." && gap === "" && sentence.length === 1 && previous?.word.length === 1;
    stopped = isStop(piece.word)
      ? !initial && !isMiddleInitial(sentence, piece)
      : stopped && /^["')\]»]$/.test(piece.word);
    lineLength = (breaks > 0 ? 0 : lineLength + 1) + piece.word.length;
    sentence.push(piece);
    previous = piece;
  }
  return sentence.length > 0 ? [...sentences, sentence] : sentences;
}

/** As in "George W. Bush". The letters that are words themselves are left out. */
function isMiddleInitial(sentence: readonly Piece[], stop: Piece): boolean {
  const last = sentence.at(-1);
  return stop.word === "." && last?.end === stop.start && /^[b-df-hj-np-tv-xz]$/.test(last.word);
}
