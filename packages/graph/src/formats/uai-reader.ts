// Reads the model format of the UAI inference competitions: MARKOV or BAYES, the variables' sizes, the scopes, the tables.

import { FactorGraphBuilder } from "../builder.js";
import type { WeightedGraph } from "../factor-graph.js";
import { addTables, cellCount } from "../networks/tables.js";

/** A fault in a UAI file, with its place counted from 1. */
export class UaiError extends Error {
  override readonly name: string = "UaiError";
  readonly line: number;
  readonly column: number;

  constructor(message: string, line: number, column: number) {
    super(`line ${line}, column ${column}: ${message}`);
    this.line = line;
    this.column = column;
  }
}

/** A few characters can declare any number of values, so their total has a limit. */
const MAX_SLOTS = 2 ** 24;
const DECIMAL = /^\+?(\d+(?:\.\d*)?|\.\d+)(?:e([+-]?\d+))?$/i;

class Words {
  private readonly text: string;
  private readonly pattern = /#[^\r\n]*|[^\s#]+/g;
  private at = 0;

  constructor(text: string) {
    this.text = text;
  }

  /** The next word that is not a comment. */
  next(): string | undefined {
    for (;;) {
      const match = this.pattern.exec(this.text);
      this.at = match?.index ?? this.text.length;
      if (!match?.[0].startsWith("#")) return match?.[0];
    }
  }

  fail(message: string): never {
    const lines = this.text.slice(0, this.at).split(/\r\n?|\n/);
    throw new UaiError(message, lines.length, lines[lines.length - 1].length + 1);
  }

  unexpected(word: string | undefined, wanted: string): never {
    const hint = /^\d+,\d+$/.test(word ?? "") ? " (numbers take a decimal point, and spaces between them)" : "";
    return this.fail(
      `expected ${wanted}, but ${word === undefined ? "the file ends" : `found ${JSON.stringify(word.slice(0, 40))}`}${hint}`,
    );
  }

  integer(what: string, least: number, most: number): number {
    const word = this.next();
    const value = /^\d+$/.test(word ?? "") ? Number(word) : Number.NaN;
    return value >= least && value <= most ? value : this.unexpected(word, what);
  }

  /** Reads `count` items one at a time, so that a false count runs into the end of the file and not out of memory. */
  list<T>(count: number, read: () => T): T[] {
    const items: T[] = [];
    while (items.length < count) items.push(read());
    return items;
  }

  /** Takes the exponent apart where the number itself would overflow or round to zero. */
  logarithm(): number {
    const word = this.next();
    const parts = DECIMAL.exec(word ?? "");
    const plain = Math.log(Number(word));
    const value =
      !parts || Math.abs(plain) < 700 ? plain : Math.log(Number(parts[1])) + Math.LN10 * Number(parts[2] ?? 0);
    return parts && value < Infinity ? value : this.unexpected(word, "a number that is not negative");
  }
}

/** Parses a UAI model. Throws `UaiError`, or `InfeasibleError` if a constant table is zero. */
export function readUai(text: string): WeightedGraph {
  const words = new Words(text);
  const kind = words.next();
  if (!/^(markov|bayes)$/i.test(kind ?? "")) words.unexpected(kind, "MARKOV or BAYES");
  let slotsLeft = MAX_SLOTS;
  const sizes = words.list(words.integer("the number of variables", 0, Infinity), () => {
    const size = words.integer("the number of a variable's values", 1, Infinity);
    slotsLeft -= size;
    return slotsLeft >= 0 ? size : words.fail(`the variables have more than ${MAX_SLOTS} values in all`);
  });
  const scopes = words.list(words.integer("the number of tables", 0, Infinity), () => {
    const length = words.integer("the size of a scope", 0, sizes.length);
    const scope = words.list(length, () =>
      words.integer(`a variable from 0 to ${sizes.length - 1}`, 0, sizes.length - 1),
    );
    return new Set(scope).size === length ? scope : words.fail("a scope repeats a variable");
  });
  const tables = scopes.map((scope) => {
    const count = cellCount(scope, sizes);
    words.integer(`the table's size, ${count}`, count, count);
    return { scope, logValues: words.list(count, () => words.logarithm()) };
  });
  const extra = words.next();
  if (extra !== undefined) words.unexpected(extra, "the end of the file");
  const builder = new FactorGraphBuilder();
  addTables(builder, sizes, tables);
  return builder.build();
}
