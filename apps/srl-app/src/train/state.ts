// The state of the Train page. It outlives the page, so a run goes on while the user looks elsewhere.

import { batch, computed, signal } from "@preact/signals";
import { corpus } from "../label/corpus.js";
import { Background } from "../shell/background.js";
import { language } from "../shell/language.js";
import { Task } from "../shell/task.js";
import type { Source, Trained } from "../worker/train.js";

export type Origin = "vi" | "en" | "corrected" | "files";

export const origin = signal<Origin>(language.peek());
export const files = signal<readonly File[]>([]);
export const withCorrected = signal(false);
export const formulas = signal<"written" | "learned" | "both">("written");
export const fileFault = signal<Error>();
export const training = new Task<"train", Trained>("train");
/** Reads corpora apart from the training worker, which may be busy for long. */
export const reader = new Background("train");

export const source = computed<Source>(() => ({
  sample: origin.value === "vi" || origin.value === "en" ? origin.value : undefined,
  files: origin.value === "files" ? files.value : [],
  corrected: origin.value === "corrected" || withCorrected.value ? corpus.value : [],
}));

/** Makes some files the corpus, if they are one. */
export async function openFiles(opened: readonly File[]): Promise<void> {
  try {
    await reader.call("inspect", { files: opened, corrected: [] });
    batch(() => {
      files.value = opened;
      origin.value = "files";
      fileFault.value = undefined;
    });
  } catch (error) {
    fileFault.value = error as Error;
  }
}

/** Trains on the chosen corpus. */
export function startTraining(): void {
  void training.start((worker) => worker.call("learn", source.value, formulas.value));
}
