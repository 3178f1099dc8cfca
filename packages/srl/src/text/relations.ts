// Names the arcs of a finished tree: an MLN gives each word its dependency relation.

import type { RunOptions } from "@markov-logic/graph";
import { classifierFormulas, commonValues } from "../engine/classifier.js";
import { type Attributes, bin, type Facts, observe, upTo, type WorldSource } from "../engine/facts.js";
import { fit, pack } from "../engine/fit.js";
import { Stage } from "../engine/stage.js";
import { coarse, effort, type Parsed, withSources } from "./treebank.js";

type Unlabelled = Omit<Parsed, "rel" | "lemma">;

interface Context extends Unlabelled {
  readonly children: readonly (readonly number[])[];
}

/** The sibling `offset` places to the right of a word. */
function sibling({ children, head }: Context, i: number, offset: number): number {
  const family = children[head[i]];
  return family[family.indexOf(i) + offset] ?? -1;
}

function functionWord({ children, tag, word }: Context, i: number): string {
  return word[children[i].findLast((child) => child < i && /^(?:ADP|AUX|.CONJ|PART)/.test(tag[child])) ?? -1] ?? "-";
}

const attributes: Attributes<Context> = {
  Source: ({ source }) => source,
  Word: ({ word }, i) => word[i],
  Tag: ({ tag }, i) => tag[i],
  HeadWord: ({ word, head }, i) => word[head[i]],
  HeadTag: ({ tag, head }, i) => tag[head[i]],
  GrandTag: ({ tag, head }, i) => tag[head[head[i]]],
  Side: ({ head }, i) => (i < head[i] ? "left" : "right"),
  Distance: ({ head }, i) => bin(Math.abs(i - head[i])),
  Marker: functionWord,
  HeadMarker: (context, i) => functionWord(context, context.head[i]),
  FirstChild: ({ children, word }, i) => word[children[i][0]] ?? "-",
  LeftChildren: ({ children, tag }, i) =>
    children[i]
      .flatMap((child) => (child < i ? [coarse(tag[child])] : []))
      .slice(0, 3)
      .join(" "),
  LastChildTag: ({ children, tag }, i) => tag[children[i].findLast((child) => child > i) ?? -1] ?? "-",
  NextTag: (context, i) => context.tag[sibling(context, i, 1)] ?? "-",
  NextWord: (context, i) => context.word[sibling(context, i, 1)] ?? "-",
  PreviousTag: (context, i) => context.tag[sibling(context, i, -1)] ?? "-",
  PreviousWord: (context, i) => context.word[sibling(context, i, -1)] ?? "-",
};

const templates = `
  Word, Word Side, Tag Side, Tag HeadTag Side, Word HeadTag Side, Tag HeadWord Side, Word HeadWord, Tag Distance Side
  Marker Tag Side, Marker HeadTag, HeadMarker HeadTag Tag Side, FirstChild Side, LeftChildren Tag Side, LastChildTag Tag
  LeftChildren HeadWord, NextTag Tag Side, NextWord Tag Side, PreviousTag Tag Side, PreviousWord Tag Side
  NextTag Tag HeadWord, GrandTag HeadTag Tag`;

function observeArcs(facts: Facts, sentence: Unlabelled, sites: readonly number[]): void {
  const children = sentence.word.map((): number[] => []);
  for (let i = 1; i < children.length; i++) children[sentence.head[i]].push(i);
  observe(facts, attributes, { ...sentence, children }, sites);
}

/** Learns the relations of a treebank. */
export async function trainRelations(treebank: readonly Parsed[], run: RunOptions): Promise<Uint8Array> {
  const all = treebank.flatMap(({ rel }) => rel.slice(1));
  const labels = new Set(commonValues(all, all.length / 10_000));
  const worlds = treebank.map(
    (sentence): WorldSource =>
      (facts) => {
        const sites = upTo(sentence.word.length - 1).filter((i) => labels.has(sentence.rel[i]));
        observeArcs(facts, sentence, sites);
        for (const i of sites) facts.writer("Relation")?.of(i, sentence.rel[i]);
      },
  );
  const bySource = "Word, Tag Side, Tag HeadTag Side, Marker Tag Side, LeftChildren Tag Side";
  const formulas = classifierFormulas("Relation", labels, withSources(templates, bySource, treebank));
  return pack(await fit(formulas, "Relation", worlds, { ...run, ...effort(treebank), phase: "relations" }));
}

/** The function that names the arcs of a tree. */
export function relationLabeller(bytes: Uint8Array): (sentence: Unlabelled) => string[] {
  const stage = new Stage(bytes, "Relation");
  return (sentence) => stage.decide((facts) => observeArcs(facts, sentence, upTo(sentence.word.length - 1)));
}
