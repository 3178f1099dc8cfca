// One predicate's scores as rows of text, for the terminal and for the report.

import type { BinaryScores } from "../evaluation/binary-scores.js";
import { type CrossValidation, type Summary, summaryScores } from "../evaluation/cross-validate.js";
import type { Evaluation, PredicateScores } from "../evaluation/evaluate.js";

/** What people call each summary score. */
export const scoreNames: Readonly<Record<keyof Summary, string>> = {
  cll: "CLL",
  aucPr: "AUC-PR",
  aucRoc: "AUC-ROC",
  precision: "precision",
  recall: "recall",
  f1: "F1",
  accuracy: "accuracy",
};

/** Four decimals, or a dash where the score is undefined. */
export function formatScore(value: number): string {
  return Number.isNaN(value) ? "-" : value.toFixed(4);
}

/** A header, then a row for each fold, their mean and their pooled predictions; or a row for each class and one for all. */
export function scoreRows(result: Evaluation | CrossValidation, index: number, names: readonly string[]): string[][] {
  const cells = (summary: Summary): string[] => summaryScores.map((score) => formatScore(summary[score]));
  const row = (name: string, scores: BinaryScores): string[] => [
    name,
    String(scores.count),
    String(scores.positives),
    ...cells(scores),
  ];
  const pooled = result.predicates[index];
  const header = [pooled.predicate, "atoms", "true", ...summaryScores.map((score) => scoreNames[score])];
  const classes = pooled.classes?.map((scores) => row(scores.label, scores)) ?? [];
  if (!("folds" in result)) return [header, ...classes, row("all", pooled)];
  const folds = result.folds.map(({ heldOut, predicates }) =>
    row((heldOut.length === 1 && names[heldOut[0]]) || `fold ${heldOut[0] + 1}`, predicates[index]),
  );
  return [header, ...folds, ["mean", "", "", ...cells(result.means[index])], row("pooled", pooled)];
}

/** The confusion matrix of the labels if the predicate has any, else of its atoms. Rows are the truth. */
export function confusionRows({
  labels: matrix,
  confusion,
}: Pick<PredicateScores, "labels" | "confusion">): string[][] {
  const { truePositives, falseNegatives, falsePositives, trueNegatives } = confusion;
  const { labels, counts } = matrix ?? {
    labels: ["true", "false"],
    counts: [
      [truePositives, falseNegatives],
      [falsePositives, trueNegatives],
    ],
  };
  return [["actual \\ predicted", ...labels], ...counts.map((row, i) => [labels[i], ...row.map(String)])];
}

/** The calibration's summaries, and the accuracy of the labels where there are any. */
export function remarks({ calibration, labels }: PredicateScores): string {
  const calibrated = `calibration error ${formatScore(calibration.expectedError)}, Brier score ${formatScore(calibration.brier)}`;
  return labels ? `${calibrated}, label accuracy ${formatScore(labels.accuracy)}` : calibrated;
}

/** The scores as aligned text. `names` are those of the worlds. */
export function formatEvaluation(result: Evaluation | CrossValidation, names: readonly string[] = []): string {
  const sections = result.predicates.map(
    (scores, index) => `${align(scoreRows(result, index, names))}\n${align(confusionRows(scores))}${remarks(scores)}\n`,
  );
  return sections.join("\n");
}

function align(rows: readonly (readonly string[])[]): string {
  const widths = rows[0].map((_, column) => rows.reduce((most, row) => Math.max(most, row[column].length), 0));
  const pad = (cell: string, column: number): string =>
    column === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[column]);
  return rows.map((row) => `${row.map(pad).join("  ")}\n`).join("");
}
