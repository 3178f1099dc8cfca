// The model that the user trained or opened. It is too large for local storage, so IndexedDB keeps it.

import { signal } from "@preact/signals";
import { get, set } from "idb-keyval";
import { STORAGE_PREFIX, stored } from "../shell/stored.js";
import type { ModelChoice } from "../worker/label.js";

const KEY = `${STORAGE_PREFIX}own-model`;

/** Which model the Label page uses. */
export const choice = stored<ModelChoice>("model-choice", "auto");
/** Absent until there is one, and while it is being read back. */
export const ownModel = signal<File>();

/** Reads back the model of an earlier visit. */
export async function restoreOwnModel(): Promise<void> {
  const file = await get<File>(KEY).catch(() => undefined);
  ownModel.value ??= file;
  if (!ownModel.value && choice.value === "own") choice.value = "auto";
}

/** Makes the Label page use a model, now and after a reload. */
export async function adoptModel(file: File): Promise<void> {
  ownModel.value = file;
  choice.value = "own";
  // Where storage is refused the model still serves this visit.
  await set(KEY, file).catch(() => undefined);
}
