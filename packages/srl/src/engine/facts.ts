// How a stage describes one small world: observed predicates over positions, whose last argument is a value.

/** States facts of one predicate. Positions are whole numbers; an undefined value states nothing. */
export interface FactWriter {
  /** `P(a)`, `P(a, b)` or `P(a, b, c)`. */
  holds(a: number, b?: number, c?: number): void;
  /** `P(a, value)`. */
  of(a: number, value: string | undefined): void;
  /** `P(a, b, value)`. */
  between(a: number, b: number, value: string | undefined): void;
}

/** The evidence of one world. */
export interface Facts {
  /** The writer for a predicate, or nothing if no formula reads it, so that it need not be worked out. */
  writer(predicate: string): FactWriter | undefined;
}

/** A world, as the function that states its facts. */
export type WorldSource = (facts: Facts) => void;

/** Observed predicates of one position, by name. */
export type Attributes<Context> = Readonly<Record<string, (context: Context, at: number) => string | undefined>>;

/** States each attribute of each position, and that it is a `Site`. */
export function observe<Context>(
  facts: Facts,
  attributes: Attributes<Context>,
  context: Context,
  positions: readonly number[],
): void {
  const site = facts.writer("Site");
  if (site) for (const at of positions) site.holds(at);
  for (const predicate in attributes) {
    const writer = facts.writer(predicate);
    if (!writer) continue;
    const attribute = attributes[predicate];
    for (const at of positions) writer.of(at, attribute(context, at));
  }
}

/** The closed-world declarations of observed predicates, each with a value type of its own. */
export function declare(names: readonly string[], positions: string): string {
  return names.map((name) => `*${name}(${positions}, ${name[0].toLowerCase()}${name.slice(1)})`).join("\n");
}

/** The numbers from 1 to `count`. */
export function upTo(count: number): number[] {
  return Array.from({ length: count }, (_, i) => i + 1);
}

const bins = ["0", "1", "2", "3", "4", "5-6", "5-6", "7-10", "7-10", "7-10", "7-10"];

/** A count or distance, coarser as it grows. */
export function bin(count: number): string {
  return bins[count] ?? (count <= 20 ? "11-20" : "far");
}
