// How well a classifier predicts rows whose labels it has not seen.

import { requireColumn, type Table } from "@markov-logic/formats";
import { Random } from "@markov-logic/graph";
import { OptionError } from "@markov-logic/logic-core";
import { type Evaluation, scorePredictions } from "../evaluation/evaluate.js";
import type { Predictions } from "../evaluation/predictions.js";
import {
  asTable,
  type Classification,
  type ClassifierOptions,
  describeTraining,
  fitTableModel,
  rowsOf,
} from "./classifier.js";

const DEFAULT_FOLDS = 5;

/** Cross-validates over the labelled rows, in folds that each have their share of every class. */
export async function crossValidateClassifier(
  source: Table | string,
  options: ClassifierOptions & { readonly folds?: number },
): Promise<Evaluation> {
  const table = asTable(source);
  const described = describeTraining(table, options);
  const target = requireColumn(table, options.target);
  const labelOf = (row: number): string => table.rows[row][target];
  const order = [...table.rows.keys()].filter(labelOf);
  const { folds = Math.min(DEFAULT_FOLDS, order.length), seed, signal, onProgress, executor } = options;
  if (!Number.isInteger(folds) || folds < 2 || folds > order.length) {
    throw new OptionError(`the number of folds must be between 2 and the number of labelled rows, ${order.length}`);
  }
  Random.seeded(seed).shuffle(order);
  order.sort((a, b) => described.classes.indexOf(labelOf(a)) - described.classes.indexOf(labelOf(b)));

  const parts: Predictions[] = [];
  for (let fold = 0; fold < folds && !signal?.aborted; fold++) {
    const heldOut = new Set(order.filter((_, i) => i % folds === fold));
    const classifier = await fitTableModel(
      rowsOf(table, (row) => !heldOut.has(row)),
      described,
      options,
    );
    const test = rowsOf(table, (row) => heldOut.has(row));
    const classification = await classifier.predict(test, { signal, onProgress, executor });
    parts.push(
      besideTruth(
        classification,
        test.rows.map((row) => row[target]),
      ),
    );
  }
  const scores = scorePredictions(parts, { query: [described.targetColumn] });
  return { ...scores, converged: scores.converged && parts.length === folds };
}

/** Scores predictions against the true class of each row. Rows whose class is empty are left out. */
export function scoreClassification(
  classification: Classification,
  actual: readonly string[],
  target: string,
): Evaluation {
  return scorePredictions([besideTruth(classification, actual)], { query: [target] });
}

function besideTruth({ classes, rows, converged }: Classification, actual: readonly string[]): Predictions {
  const known = rows.filter((_, i) => actual[i] !== "");
  const actualLabels = actual.filter(Boolean);
  const predicate = {
    probabilities: known.flatMap(({ probabilities }) => probabilities.map((p) => Math.min(1, p))),
    truths: actualLabels.flatMap((label) => classes.map((name) => name === label)),
    actualLabels,
    predictedLabels: known.map(({ label }) => label),
  };
  return { predicates: [predicate], converged };
}
