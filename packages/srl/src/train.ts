// The front door of training: a labelled corpus in, a model out.

import { InputError, OptionError } from "@markov-logic/logic-core";
import { checkSentence } from "./labeller.js";
import type { SrlModel } from "./model.js";
import { trainPredicates } from "./roles/predicates.js";
import { type RoleOptions, trainRoles } from "./roles/train-roles.js";
import type { Sentence } from "./sentence.js";
import { languageOf } from "./text/language.js";
import { type TextResources, trainText } from "./text/train-text.js";

/** Options of `train`. */
export interface TrainOptions extends RoleOptions {
  /** Also learn to segment, tag and parse from the corpus's trees, and learn roles on that analysis as well. */
  readonly rawText?: boolean | TextResources;
}

const fewestForText = 8;

/** Learns to find predicates and their roles in any language. Sentences with no `predicates` are passed over. */
export async function train(corpus: readonly Sentence[], options: TrainOptions = {}): Promise<SrlModel> {
  const { rawText = false, formulas = "written", seed, signal, onProgress } = options;
  if (!["written", "learned", "both"].includes(formulas)) {
    throw new OptionError(`formulas must be written, learned or both, not ${formulas}`);
  }
  const sentences = corpus.filter(({ predicates }) => predicates !== undefined);
  sentences.forEach(checkSentence);
  const predicates = sentences.flatMap((sentence) => sentence.predicates ?? []);
  const argumentCount = predicates.reduce((sum, predicate) => sum + predicate.arguments.length, 0);
  if (argumentCount === 0) {
    throw new InputError("the corpus has no labelled argument to learn from; stand-off roles are given with --roles");
  }
  if (rawText && sentences.length < fewestForText) {
    throw new InputError(`learning raw text takes at least ${fewestForText} sentences`);
  }

  const run = { seed, signal, onProgress };
  const text = rawText ? await trainText(sentences, rawText === true ? {} : rawText, run) : undefined;
  const versions = sentences.map((sentence, i) => [sentence].concat(text?.analysed[i] ?? []));
  const finder = await trainPredicates(versions.flat(), run);
  const { packed, task, ...outcome } = await trainRoles(versions, options);
  const counts = { sentences: sentences.length, predicates: predicates.length, arguments: argumentCount };
  return {
    language: languageOf(sentences.slice(0, 500).flatMap(({ tokens }) => tokens.map(({ form }) => form))),
    training: { ...counts, ...outcome, finished: !signal?.aborted },
    pruning: task.candidates.pruning,
    roles: packed,
    predicates: finder,
    text: text?.model,
  };
}
