// A canvas cannot use the style sheet's variables, so drawings read them here and are redrawn when they change.

import { signal } from "@preact/signals";

const query = matchMedia("(prefers-color-scheme: dark)");

/** Whether the system asks for the dark theme. */
export const dark = signal(query.matches);
query.addEventListener("change", () => {
  dark.value = query.matches;
});

/** The present value of a variable of the style sheet. */
export function token(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

const HUES = ["vermilion", "indigo", "jade", "ochre", "plum", "teal"];

/** The colour of the series, or predicate, at a position. */
export const hueAt = (index: number): string => token(HUES[index % HUES.length]);
