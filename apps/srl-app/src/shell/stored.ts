// Signals that survive a reload. Each change is written at once, so that a crash loses nothing, and reaches other tabs.

import { type Signal, signal } from "@preact/signals";

/** Part of every key. A release that changes a stored shape raises it, and leaves the old values alone. */
export const STORAGE_PREFIX = "markov-logic/1/";

const unsaved = signal<readonly string[]>([]);

/** Whether the browser has refused to keep something that is on the page. */
export const hasUnsaved = (): boolean => unsaved.value.length > 0;

/** A signal kept in local storage. A stored value of another kind than `initial` is passed over. */
export function stored<Value>(name: string, initial: Value): Signal<Value> {
  const key = STORAGE_PREFIX + name;
  const read = (): Value => {
    try {
      const value = JSON.parse(localStorage.getItem(key) ?? "null");
      return value?.constructor === (initial as object).constructor ? value : initial;
    } catch {
      return initial;
    }
  };
  let saved = read();
  const state = signal(saved);
  state.subscribe((value) => {
    if (value === saved) return;
    const others = unsaved.peek().filter((other) => other !== key);
    try {
      localStorage.setItem(key, JSON.stringify(value));
      saved = value;
      unsaved.value = others;
    } catch {
      unsaved.value = [...others, key];
    }
  });
  addEventListener("storage", (event) => {
    if (event.key !== key || unsaved.peek().includes(key)) return;
    saved = read();
    state.value = saved;
  });
  return state;
}
