// Word segmentation, for a language that writes a space between the syllables of a word: an MLN says of each syllable
// whether it begins a word.

import type { RunOptions } from "@markov-logic/graph";
import { classifierFormulas } from "../engine/classifier.js";
import { type Attributes, type Facts, observe, upTo, type WorldSource } from "../engine/facts.js";
import { fit, pack } from "../engine/fit.js";
import { Stage } from "../engine/stage.js";
import type { Lexicon, LexiconCounter } from "./lexicon.js";
import { pieces } from "./tokenise.js";
import { effort, entriesOf, type Tagged, withSources } from "./treebank.js";

interface Context {
  /** From index 1. */
  readonly syllables: readonly string[];
  readonly lexicon: Lexicon;
  readonly source: string;
}

const at = ({ syllables }: Context, i: number): string => (i > 0 && syllables[i]) || "<s>";

/** The parts of speech of the syllables from `first` to `last`, if they are a known word. */
function known(context: Context, first: number, last: number): string {
  if (first < 1 || last >= context.syllables.length) return "-";
  return context.lexicon.get(context.syllables.slice(first, last + 1).join(" ")) ?? "-";
}

const spans = [-1, 0, -2, 0, -1, 1, -3, 0, -2, 1, -1, 2, -2, -1, 0, 1];

const attributes: Attributes<Context> = {
  Source: ({ source }) => source,
  This: at,
  Before: (context, i) => at(context, i - 1),
  TwoBefore: (context, i) => at(context, i - 2),
  After: (context, i) => at(context, i + 1),
  ThisClass: (context, i) => known(context, i, i),
  BeforeClass: (context, i) => known(context, i - 1, i - 1),
  TwoBeforeClass: (context, i) => known(context, i - 2, i - 2),
  AfterClass: (context, i) => known(context, i + 1, i + 1),
  PairClass: (context, i) => known(context, i - 1, i),
  /** Known words that overlap this one, of which only one can stand. */
  LastPairClass: (context, i) => known(context, i - 2, i - 1),
  NextPairClass: (context, i) => known(context, i, i + 1),
  /** Which of the runs that cross or touch this gap are known words. */
  Matches: (context, i) =>
    spans
      .map((first, k) => (k % 2 === 1 ? "" : known(context, i + first, i + spans[k + 1]) === "-" ? "n" : "y"))
      .join(""),
  /** Whether the two syllables rhyme or alliterate, as reduplicated words do. */
  Echo: (context, i) => {
    const [a, b] = [at(context, i - 1), at(context, i)];
    return a === b ? "same" : `${a[0] === b[0]} ${a.slice(-2) === b.slice(-2)}`;
  },
};

const templates = `
  This, Before, After, TwoBefore, Before This, This After, TwoBefore Before, TwoBefore Before This, Before This After
  Matches, Matches This, Matches Before, PairClass, BeforeClass ThisClass Matches, BeforeClass This, Before ThisClass
  TwoBeforeClass BeforeClass ThisClass, BeforeClass ThisClass AfterClass, Echo Matches
  PairClass NextPairClass Matches, LastPairClass PairClass Matches`;

function observeGaps(facts: Facts, context: Context): void {
  observe(facts, attributes, context, upTo(context.syllables.length - 1).slice(1));
}

/** Learns where the words of a treebank begin. */
export async function trainSegmenter(
  treebank: readonly Tagged[],
  counter: LexiconCounter,
  run: RunOptions,
): Promise<Uint8Array> {
  const worlds = treebank.map(
    (sentence): WorldSource =>
      (facts) => {
        const words = sentence.word.slice(1).map((word) => pieces(word).map((piece) => piece.word));
        const syllables = ["", ...words.flat()];
        counter.without(entriesOf(sentence), (lexicon) => observeGaps(facts, { ...sentence, syllables, lexicon }));
        words
          .flatMap((word) => word.map((_, i) => (i === 0 ? "Begin" : "Inside")))
          .forEach((place, i) => void (i > 0 && facts.writer("Place")?.of(i + 1, place)));
      },
  );
  const all = withSources(templates, "Before This, Matches", treebank);
  const formulas = classifierFormulas("Place", ["Begin", "Inside"], all);
  return pack(await fit(formulas, "Place", worlds, { ...run, ...effort(treebank), phase: "word segmentation" }));
}

/** The function that says, for each syllable, whether it begins a word. */
export function segmenter(bytes: Uint8Array, lexicon: Lexicon): (syllables: readonly string[]) => boolean[] {
  const stage = new Stage(bytes, "Place");
  return (syllables) => {
    const places = stage.decide((facts) =>
      observeGaps(facts, { syllables: ["", ...syllables], lexicon, source: "Own" }),
    );
    return syllables.map((_, i) => places[i + 1] !== "Inside");
  };
}
