// The service of the Label page.

import { InputError } from "@markov-logic/logic-core";
import {
  createLabeller,
  type Explanation,
  formatCorpus,
  guessLanguage,
  type Labeller,
  type Language,
  loadLabeller,
  modelFromBytes,
  type Pin,
  type Sentence,
  splitSentences,
} from "@markov-logic/srl";
import { type Corrections, type CorrectionsByKey, keyOf } from "../label/corrections.js";
import { readFile } from "./files.js";

/** Which labeller to use: the one that suits the text, a bundled one, or the user's. */
export type ModelChoice = "auto" | Language | "own";

/** A text and how to label it. */
export interface Request {
  readonly text: string;
  readonly choice: ModelChoice;
  readonly own?: File;
  readonly corrections: CorrectionsByKey;
}

/** The first sentences of a text, labelled. */
export interface Labelled {
  readonly sentences: readonly Sentence[];
  readonly more: boolean;
  readonly roles: readonly string[];
  readonly language?: Language;
}

export type ExportFormat = "json" | "conllu";

const MODEL_MEGABYTES = 200;
let opened: { readonly identity: string; readonly labeller: Labeller } | undefined;

async function ownLabeller(file: File): Promise<Labeller> {
  const identity = [file.name, file.size, file.lastModified].join();
  if (opened?.identity === identity) return opened.labeller;
  const labeller = await readFile(file, MODEL_MEGABYTES, (bytes) => createLabeller(modelFromBytes(bytes, file.name)));
  opened = { identity, labeller };
  return labeller;
}

function labellerFor({ text, choice, own }: Request): Promise<Labeller> {
  if (choice === "own" && own) return ownLabeller(own);
  return loadLabeller(choice === "vi" || choice === "en" ? choice : guessLanguage(text));
}

function pinsOf(labeller: Labeller, { pins }: Corrections): Pin[] {
  return pins.flatMap(({ role, ...pin }) => {
    if (role === null) return labeller.roles.map((each) => ({ ...pin, role: each, holds: false }));
    return labeller.roles.includes(role) ? [{ ...pin, role }] : [];
  });
}

function labelOne(labeller: Labeller, analysed: Sentence, corrections?: Corrections): Sentence {
  if (!corrections) return labeller.label({ ...analysed, predicates: undefined });
  const predicates = corrections.predicates.map((token) => ({ token, arguments: [] }));
  return labeller.label({ ...analysed, predicates }, { pins: pinsOf(labeller, corrections) });
}

function labelCorrected(labeller: Labeller, analysed: Sentence, corrections: CorrectionsByKey): Sentence {
  try {
    return labelOne(labeller, analysed, corrections[keyOf(analysed)]);
  } catch (error) {
    // Pins that suited another model may contradict this one's hard formulas.
    if (!(error instanceof InputError)) throw error;
    return labelOne(labeller, analysed);
  }
}

/** The last pass, by each sentence's text, so that a keystroke costs one sentence however long the text is. */
let last: { labeller: Labeller; corrections: string; labelled: Map<string, Sentence[]> } | undefined;

/** Labels up to `limit` sentences. Their tokens' offsets count from their own starts. */
export async function labelText(request: Request, limit: number): Promise<Labelled> {
  const labeller = await labellerFor(request);
  const corrections = JSON.stringify(request.corrections);
  const known = last?.labeller === labeller && last.corrections === corrections ? last.labelled : undefined;
  const labelled = new Map<string, Sentence[]>();
  const all = splitSentences(request.text);
  const sentences = all.slice(0, limit).flatMap((pieces) => {
    const text = request.text.slice(pieces[0].start, pieces[pieces.length - 1].end);
    const found =
      known?.get(text) ?? labeller.analyse(text).map((each) => labelCorrected(labeller, each, request.corrections));
    labelled.set(text, found);
    return found;
  });
  last = { labeller, corrections, labelled };
  return { sentences, more: all.length > limit, roles: labeller.roles, language: labeller.model.language };
}

/** Labels one sentence under new corrections, or refuses them if they contradict each other. */
export async function relabel(request: Request, sentence: Sentence, corrections: Corrections): Promise<Sentence> {
  return labelOne(await labellerFor(request), sentence, corrections);
}

/** Why a token has its role. */
export async function explain(
  request: Request,
  sentence: Sentence,
  predicate: number,
  head: number,
): Promise<Explanation> {
  const labeller = await labellerFor(request);
  const corrections = request.corrections[keyOf(sentence)];
  return labeller.explain(sentence, predicate, head, { pins: corrections && pinsOf(labeller, corrections) });
}

/** Refuses a file that is not a model that can label text. */
export async function checkModel(file: File): Promise<void> {
  (await ownLabeller(file)).analyse("");
}

/** Sentences as the text of a file. */
export function exportSentences(sentences: readonly Sentence[], format: ExportFormat): Blob {
  return new Blob([format === "json" ? `${JSON.stringify(sentences, null, 2)}\n` : formatCorpus(sentences, "conllup")]);
}

/** The whole of a text, labelled, as the text of a file. */
export async function exportText(request: Request, format: ExportFormat): Promise<Blob> {
  const labeller = await labellerFor(request);
  const sentences = labeller.analyse(request.text).map((each) => labelCorrected(labeller, each, request.corrections));
  return exportSentences(sentences, format);
}
