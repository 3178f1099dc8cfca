// The `.mln` text of a stage that gives each position one label from the predicates observed there.

import { constantFor } from "@markov-logic/logic-core";
import { declare } from "./facts.js";

/** A domain declaration. */
export function domain(type: string, values: Iterable<string>): string {
  return `${type} = {${Array.from(values, constantFor).join(", ")}}`;
}

/**
 * `templates` lists conjunctions, separated by commas or lines: `Word Tag` stands for the formula
 * `Word(i, +x1) ^ Tag(i, +x2) => Query(i, +y)`. `Site(i)` holds at every position. With `limited`, a label must be
 * one that `Allowed(i, y)` lists.
 */
export function classifierFormulas(
  query: string,
  labels: Iterable<string>,
  templates: string,
  limited = false,
): string {
  const conjunctions = templates
    .split(/[,\n]/)
    .filter((template) => template.trim() !== "")
    .map((template) => template.trim().split(" "));
  const formula = (names: readonly string[]): string =>
    `${names.map((name, i) => `${name}(i, +x${i + 1})`).join(" ^ ")} => ${query}(i, +y)`;
  return [
    domain("label", labels),
    `${query}(position, label!)\n*Site(position)`,
    declare([...new Set(conjunctions.flat())], "position"),
    ...(limited ? ["*Allowed(position, label)", `${query}(i, y) => Allowed(i, y).`] : []),
    `Site(i) => ${query}(i, +y)`,
    ...conjunctions.map(formula),
  ].join("\n");
}

/** The values met at least `minCount` times, commonest first. The commonest is always kept. */
export function commonValues(values: Iterable<string>, minCount: number): string[] {
  const counts = new Map<string, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  const sorted = [...counts].sort((a, b) => b[1] - a[1]);
  return sorted.filter(([, count], rank) => rank === 0 || count >= minCount).map(([value]) => value);
}
