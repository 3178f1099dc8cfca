// The user's sheets. Each example keeps its own edits, and whatever arrives from a link, a file or a learner becomes a
// new sheet, so nothing is ever written over.

import { batch, computed } from "@preact/signals";
import { pick } from "../shell/language.js";
import { stored } from "../shell/stored.js";
import { examples } from "./examples.js";
import { isSameWork, type Work } from "./work.js";

/** An edited example, or work with a name of its own. */
export interface Sheet {
  readonly id: string;
  readonly name?: string;
  readonly work: Work;
}

export const sheets = stored<readonly Sheet[]>("sheets", []);
export const chosenId = stored("sheet", examples[0].id);

/** The open sheet: as it was saved, or else as the example comes. */
export const current = computed<Sheet>(() => {
  const { id, work } = examples.find((example) => example.id === chosenId.value) ?? examples[0];
  const saved = (wanted: string): Sheet | undefined => sheets.value.find((sheet) => sheet.id === wanted);
  return saved(chosenId.value) ?? saved(id) ?? { id, work };
});

/** Whether the open sheet holds anything but an example as it comes. */
export const isEdited = computed(() => sheets.value.includes(current.value));

/** A sheet's own name, or its example's. */
export function nameOf({ id, name }: Pick<Sheet, "id" | "name">): string {
  return name ?? pick((examples.find((example) => example.id === id) ?? examples[0]).name);
}

/** Changes the open sheet. */
export function edit(change: Partial<Work>): void {
  const sheet = { ...current.value, work: { ...current.value.work, ...change } };
  const at = sheets.value.indexOf(current.value);
  sheets.value = at < 0 ? [...sheets.value, sheet] : sheets.value.with(at, sheet);
}

/** Opens work in a sheet of its own. */
export function addSheet(name: string, work: Work): void {
  const same = sheets.value.find((sheet) => sheet.name && isSameWork(sheet.work, work));
  let unique = name;
  for (let n = 2; sheets.value.some((sheet) => sheet.name === unique); n++) unique = `${name} ${n}`;
  const sheet = same ?? { id: `own/${unique}`, name: unique, work };
  batch(() => {
    if (!same) sheets.value = [...sheets.value, sheet];
    chosenId.value = sheet.id;
  });
}

/** Deletes the open sheet, which for an example undoes its edits. */
export function dropSheet(): void {
  sheets.value = sheets.value.filter((sheet) => sheet !== current.value);
}
