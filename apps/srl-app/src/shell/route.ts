// The page lives in the address's fragment, which needs nothing of a static host and is never sent to it.

import { computed, signal } from "@preact/signals";

/** The pages, in the order of the menu. */
export const pages = ["label", "train", "playground"] as const;
export type Page = (typeof pages)[number];

const fragment = signal(location.hash);
addEventListener("hashchange", () => {
  fragment.value = location.hash;
});

/** The page that is shown. */
export const page = computed<Page>(() => pages.find((name) => fragment.value.split("/")[1] === name) ?? "label");

/** What follows the page's name, as in `#/playground/PAYLOAD`. */
export const payload = computed(() => fragment.value.split("/").slice(2).join("/"));

/** Takes the payload out of the address, so that a reload shows the edits made since. */
export function dropPayload(): void {
  history.replaceState(null, "", `#/${page.value}`);
  fragment.value = location.hash;
}
