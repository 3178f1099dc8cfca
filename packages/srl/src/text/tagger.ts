// Part-of-speech tagging from left to right, as in Ratnaparkhi's tagger: an MLN chooses each tag, and the tags already
// chosen are evidence for the next.

import type { RunOptions } from "@markov-logic/graph";
import { classifierFormulas, commonValues } from "../engine/classifier.js";
import { type Attributes, observe, upTo, type WorldSource } from "../engine/facts.js";
import { fit, pack } from "../engine/fit.js";
import { Stage } from "../engine/stage.js";
import type { Lexicon, LexiconCounter } from "./lexicon.js";
import { coarse, effort, entriesOf, type Tagged, withSources } from "./treebank.js";

interface Context extends Tagged {
  readonly lexicon: Lexicon;
}

const word = (context: Context, i: number): string => (i > 0 && context.word[i]) || "<s>";
const tag = (context: Context, i: number): string => (i > 0 ? context.tag[i] : "<s>");
const classes = (context: Context, i: number): string =>
  i >= context.word.length ? "<s>" : (context.lexicon.get(context.word[i]) ?? "unknown");

function syllable(spelling: string, index: number): string | undefined {
  return spelling.includes(" ") ? spelling.split(" ").at(index) : undefined;
}

const attributes: Attributes<Context> = {
  Source: ({ source }) => source,
  Word: word,
  Before: (context, i) => word(context, i - 1),
  TwoBefore: (context, i) => word(context, i - 2),
  After: (context, i) => word(context, i + 1),
  TwoAfter: (context, i) => word(context, i + 2),
  TagBefore: (context, i) => tag(context, i - 1),
  TagTwoBefore: (context, i) => tag(context, i - 2),
  Class: classes,
  ClassAfter: (context, i) => classes(context, i + 1),
  ClassTwoAfter: (context, i) => classes(context, i + 2),
  Suffix1: (context, i) => context.word[i].slice(-1),
  Suffix2: (context, i) => context.word[i].slice(-2),
  Suffix3: (context, i) => context.word[i].slice(-3),
  Suffix4: (context, i) => context.word[i].slice(-4),
  Prefix3: (context, i) => context.word[i].slice(0, 3),
  SuffixAfter: (context, i) => word(context, i + 1).slice(-2),
  Shape: (context, i) =>
    context.word[i]
      .replace(/[a-z]+/g, "x")
      .replace(/[x\p{L}]{2,}|[^\P{L}x]/gu, "X")
      .replace(/(.)\1+/g, "$1")
      .slice(0, 5),
  FirstSyllable: (context, i) => syllable(context.word[i], 0),
  LastSyllable: (context, i) => syllable(context.word[i], -1),
  /** The parts of speech of the word without a final "s", "d" or "ed": `walks` may be new where `walk` is not. */
  StemClass: ({ word, lexicon }, i) => {
    const [, stem, ending] = /^(.{3,}?)(s|ed|ing)$/.exec(word[i]) ?? [];
    const found = stem && (lexicon.get(stem) ?? lexicon.get(`${stem}e`) ?? lexicon.get(stem.slice(0, -1)));
    return found ? `${ending} ${found}` : undefined;
  },
  /** The nearest verb to the left, since a clause that has none yet needs one. */
  LastVerb: (context, i) => {
    const verb = context.tag.slice(Math.max(1, i - 8), i).findLast((other) => /^(?:VERB|AUX|.CONJ)/.test(other));
    return verb ?? "-";
  },
  VerbAhead: (context, i) => {
    const ahead = context.word.slice(i + 1, i + 7).map((other) => context.lexicon.get(other) ?? "");
    return ahead.some((found) => /^(?:AUX|VERB|AUX VERB)$/.test(found)) ? "sure" : `${/VERB|AUX/.test(ahead.join())}`;
  },
  PosBefore: (context, i) => coarse(tag(context, i - 1)),
};

const templates = `
  Word, Before, TwoBefore, After, TwoAfter, Before Word, Word After, TagBefore, TagBefore TagTwoBefore, TagBefore Word
  Class, Class TagBefore, Class ClassAfter, ClassAfter, ClassAfter ClassTwoAfter, Word ClassAfter, TagBefore ClassAfter
  Suffix1, Suffix2, Suffix3, Suffix4, Prefix3, Suffix2 TagBefore, Suffix1 Class, SuffixAfter, Shape, Shape Class
  FirstSyllable, LastSyllable, StemClass, LastVerb Suffix1, LastVerb Word, LastVerb VerbAhead PosBefore
  Class LastVerb VerbAhead, Class After, Class Before`;

/** Learns the tags of a treebank. */
export async function trainTagger(
  treebank: readonly Tagged[],
  counter: LexiconCounter,
  run: RunOptions,
): Promise<Uint8Array> {
  const tags = treebank.flatMap((sentence) => sentence.tag.slice(1));
  const labels = new Set(commonValues(tags, tags.length / 10_000));
  const worlds = treebank.map(
    (sentence): WorldSource =>
      (facts) => {
        const sites = upTo(sentence.word.length - 1).filter((i) => labels.has(sentence.tag[i]));
        counter.without(entriesOf(sentence), (lexicon) => observe(facts, attributes, { ...sentence, lexicon }, sites));
        for (const i of sites) facts.writer("Tag")?.of(i, sentence.tag[i]);
      },
  );
  const formulas = classifierFormulas("Tag", labels, withSources(templates, "Word, Class, TagBefore", treebank));
  return pack(await fit(formulas, "Tag", worlds, { ...run, ...effort(treebank), phase: "tagging" }));
}

/** The function that tags a column of words. */
export function tagger(bytes: Uint8Array, lexicon: Lexicon): (sentence: Omit<Tagged, "tag">) => string[] {
  const stage = new Stage(bytes, "Tag");
  return (sentence) => {
    const context = { ...sentence, tag: ["<s>"], lexicon };
    for (let i = 1; i < sentence.word.length; i++) {
      context.tag.push(stage.decide((facts) => observe(facts, attributes, context, [i]))[i]);
    }
    return context.tag;
  };
}
