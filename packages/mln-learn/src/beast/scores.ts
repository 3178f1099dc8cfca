// Precision and recall of guessed atoms against gold ones, for each hidden predicate.

import type { Database, FactTable } from "@markov-logic/logic-core";
import { type PrecisionRecall, precisionRecall } from "../evaluation/confusion.js";
import { matches, type Settings } from "./settings.js";

/** The scores of one hidden predicate, or of `all` of them. */
export interface AtomScores extends PrecisionRecall {
  readonly predicate: string;
  readonly correct: number;
  readonly guessed: number;
  readonly gold: number;
}

export class Scorer {
  private readonly counts: { predicate: string; correct: number; guessed: number; gold: number }[];

  constructor(
    predicates: readonly string[],
    private readonly unscored: Settings["unscored"],
  ) {
    this.counts = predicates.map((predicate) => ({ predicate, correct: 0, guessed: 0, gold: 0 }));
  }

  add(gold: Database, guess: Database): this {
    for (const count of this.counts) {
      const [right, guessed] = [gold.tables.get(count.predicate), guess.tables.get(count.predicate)];
      count.gold += this.scoredRows(right).length;
      for (const row of this.scoredRows(guessed)) {
        count.guessed++;
        if (guessed && right && right.tuples.find(guessed.tuples.data, row * guessed.arity) >= 0) count.correct++;
      }
    }
    return this;
  }

  /** With several predicates, the last entry pools them. */
  scores(): AtomScores[] {
    const { counts } = this;
    const sum = (key: "correct" | "guessed" | "gold"): number => counts.reduce((total, one) => total + one[key], 0);
    const all = { predicate: "(all)", correct: sum("correct"), guessed: sum("guessed"), gold: sum("gold") };
    const rows = counts.length > 1 ? [...counts, all] : counts;
    return rows.map((row) => ({ ...row, ...precisionRecall(row.correct, row.guessed, row.gold) }));
  }

  private scoredRows(table: FactTable | undefined): number[] {
    if (table === undefined) return [];
    const patterns = this.unscored.filter(({ predicate }) => predicate === table.name);
    const rows: number[] = [];
    for (let row = 0; row < table.size; row++) {
      if (!patterns.some(({ args }) => matches(args, table.names(row)))) rows.push(row);
    }
    return rows;
  }
}

/** The scores as a table. */
export function formatScores(scores: readonly AtomScores[]): string {
  const rows = scores.map(({ predicate, precision, recall, f1, correct, guessed, gold }) => [
    predicate,
    ...[precision, recall, f1].map((score) => score.toFixed(4)),
    ...[correct, guessed, gold].map(String),
  ]);
  rows.unshift(["predicate", "precision", "recall", "F1", "correct", "guessed", "gold"]);
  const width = Math.max(...rows.map(([name]) => name.length));
  const line = ([name, ...cells]: string[]): string =>
    name.padEnd(width) + cells.map((cell) => cell.padStart(11)).join("");
  return `${rows.map(line).join("\n")}\n`;
}
