// What each bundled model is trained on.

import { join } from "node:path";
import { readText } from "@markov-logic/logic-core/node";
import { type Language, parseCorpus, type Sentence, type Token, type TrainOptions } from "../src/index.js";
import { englishSentences } from "./english.js";
import { englishLexicon } from "./english-words.js";
import { vietnameseLexicon, vietnameseSentences } from "./vietnamese.js";

/** The corpus that people labelled, the model-labelled sentences, and the options of training. */
export interface Recipe {
  readonly corpus: Sentence[];
  readonly extra: Sentence[];
  readonly options: TrainOptions;
}

/** The Tatoeba corpus's tag for each XPOS of the VTB treebank. */
const tatoebaTags = new Map(
  Object.entries({
    ...{ N: "NOUN N", Np: "NOUN NNP", Nc: "NOUN Nc", Nu: "NOUN N", Ny: "NOUN NNP", Nb: "NOUN N", V: "VERB V" },
    ...{ A: "ADJ ADJ", P: "PRON PRO", R: "ADV ADV", E: "ADP PRE", M: "NUM NUM", L: "DET DET", C: "SCONJ C" },
    ...{ CC: "CCONJ CC", T: "PART PART:G", I: "PART PART:G" },
  }),
);

function withTatoebaTag(token: Token): Token {
  const [upos, xpos] = (tatoebaTags.get(token.xpos) ?? (token.upos === "PUNCT" ? "PUNCT PUNCT" : "X X")).split(" ");
  return { ...token, upos, xpos };
}

/** Reads a language's data from the folder that docs/srl-models.md describes. */
export function recipe(language: Language, folder: string): Recipe {
  const read = (file: string): Sentence[] => parseCorpus(readText(join(folder, file)), { file }).sentences;
  if (language === "en") {
    const corpus = read("en/en_ewt-up-train.conllu");
    return { corpus, extra: englishSentences(5000, corpus), options: { rawText: { words: englishLexicon() } } };
  }
  const treebank = [...read("vi/vi_vtb-ud-train.conllu"), ...read("vi/vi_vtb-ud-dev.conllu")].map((sentence) => ({
    ...sentence,
    tokens: sentence.tokens.map(withTatoebaTag),
  }));
  return {
    corpus: read("vi-gold/vi_tatoeba-gold.conllup"),
    extra: vietnameseSentences(2600),
    options: { rawText: { treebank, words: vietnameseLexicon() } },
  };
}
