// The output of `mln infer`, in pieces, since a result may have millions of atoms.

import type { MapResult, MarginalResult } from "@markov-logic/mln";

const PIECE = 2 ** 16;

/** Six significant digits, or a plain 1 or 0. */
export function digits(probability: number): string {
  return Number.isInteger(probability) ? String(probability) : probability.toPrecision(6);
}

/** One line an atom: its probability to six significant digits, or for MAP 1 or 0. */
export function* answerLines(result: MarginalResult | MapResult): Iterable<string> {
  let piece = "";
  for (const entry of result) {
    piece += `${entry.atom} ${"value" in entry ? Number(entry.value) : digits(entry.probability)}\n`;
    if (piece.length < PIECE) continue;
    yield piece;
    piece = "";
  }
  yield piece;
  if (!("formulas" in result)) return;
  for (const { formula, probability } of result.formulas) yield `${formula} ${digits(probability)}\n`;
  if (result.logPartition !== undefined) yield `log partition ${Number(result.logPartition.toPrecision(12))}\n`;
}

/** One JSON object, as `JSON.stringify(result)` gives it, with an atom on each line. */
export function* answerJson(result: MarginalResult | MapResult): Iterable<string> {
  let piece = `${JSON.stringify({ ...result }).slice(0, -1)},"atoms":[`;
  let separator = "\n";
  for (const entry of result) {
    piece += separator + JSON.stringify(entry);
    separator = ",\n";
    if (piece.length < PIECE) continue;
    yield piece;
    piece = "";
  }
  yield `${piece}\n]}\n`;
}
