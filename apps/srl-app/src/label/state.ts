// The state of the Label page. The text and the corrections are the user's; the labels follow from them.

import type { Language, Sentence } from "@markov-logic/srl";
import { batch, computed, effect, signal } from "@preact/signals";
import { Background } from "../shell/background.js";
import { download } from "../shell/download.js";
import { language } from "../shell/language.js";
import { stored } from "../shell/stored.js";
import type { ExportFormat, Labelled, Request } from "../worker/label.js";
import { collect, corpus, discard } from "./corpus.js";
import { type Change, type Corrections, type CorrectionsByKey, changesBetween, keyOf } from "./corrections.js";
import { examples } from "./examples.js";
import { adoptModel, choice, ownModel, restoreOwnModel } from "./own-model.js";

/** A token of a sentence and, if one was chosen, the predicate under which to look at it. */
export interface Selection {
  readonly sentence: number;
  readonly head: number;
  readonly predicate?: number;
}

/** How many more sentences are drawn at a time. */
export const PAGE_SIZE = 10;

export const worker = new Background("label");
export const input = stored("text", examples[language.peek()][1]);
/** The user's own text, set aside while an example is shown. */
export const setAside = stored("text-set-aside", "");
export const corrections = stored<CorrectionsByKey>("corrections", {});
export const limit = signal(PAGE_SIZE);
export const labelled = signal<Labelled>();
export const selection = signal<Selection>();
export const fault = signal<Error>();
/** Why the latest correction was refused. */
export const refusal = signal<Error>();
/** The roles that the latest correction changed. */
export const changes = signal<readonly Change[]>([]);
export const busy = signal(false);

export const request = computed<Request>(() => ({
  text: input.value,
  choice: choice.value,
  own: ownModel.value,
  corrections: corrections.value,
}));

/** Labels the text. Changes made meanwhile wait for one more pass, so typing never builds a queue. */
export async function refresh(): Promise<void> {
  if (busy.peek()) return;
  busy.value = true;
  const [asked, shown] = [request.peek(), limit.peek()];
  fault.value = await worker.call("labelText", asked, shown).then(
    (found) => {
      labelled.value = found;
      return undefined;
    },
    (error: Error) => error,
  );
  busy.value = false;
  if (asked !== request.peek() || shown !== limit.peek()) await refresh();
}

/** Keeps the labels up to date until the returned function is called. */
export function follow(): () => void {
  void restoreOwnModel();
  return effect(() => {
    const { choice: chosen, own } = request.value;
    if (limit.value > 0 && (chosen !== "own" || own)) queueMicrotask(refresh);
  });
}

/** Moves the selection, and forgets what came of the last correction. */
export function select(next: Selection | undefined): void {
  batch(() => {
    selection.value = next;
    refusal.value = undefined;
    changes.value = [];
  });
}

/** Replaces the text as the user types. */
export function type(text: string): void {
  batch(() => {
    input.value = text;
    select(undefined);
  });
}

/** Shows another text, and keeps the user's own to come back to. */
export function show(text: string): void {
  const known = [...examples.vi, ...examples.en, ...corpus.value.map((sentence) => sentence.text), ""];
  if (!known.includes(input.value)) setAside.value = input.value;
  type(text);
}

/** Labels with a newly trained model, on an example if the text is not known to be in its language. */
export async function tryModel(file: File, modelLanguage: Language): Promise<void> {
  if (!labelled.value?.languages.includes(modelLanguage)) show(examples[modelLanguage][0]);
  await adoptModel(file);
  location.hash = "#/label";
}

/** The corrections of a sentence, which at first are its predicates as found. */
export function correctionsOf(sentence: Sentence): Corrections {
  const predicates = sentence.predicates?.map(({ token }) => token) ?? [];
  return corrections.value[keyOf(sentence)] ?? { predicates, pins: [] };
}

/** Applies corrections unless they contradict each other, and collects the sentence. With none, it undoes both. */
export async function correct(sentence: Sentence, next: Corrections | undefined): Promise<void> {
  try {
    const corrected = next && (await worker.call("relabel", request.value, sentence, next));
    if (corrected) collect(corrected);
    else discard(sentence);
    changes.value = corrected ? changesBetween(sentence, corrected) : [];
    corrections.value = { ...corrections.value, [keyOf(sentence)]: next };
    refusal.value = undefined;
  } catch (error) {
    refusal.value = error as Error;
  }
}

function report(error: Error): void {
  fault.value = error;
}

/** Labels with a model from a file, if it is one. */
export function openModel(file: File): void {
  worker.call("checkModel", file).then(() => adoptModel(file), report);
}

/** Downloads the labels of the whole text, or of the corpus. */
export function save(what: "labels" | "corpus", format: ExportFormat): void {
  const file =
    what === "labels"
      ? worker.call("exportText", request.value, format)
      : worker.call("exportSentences", corpus.value, format);
  file.then((blob) => download(`${what}.${format}`, blob), report);
}
