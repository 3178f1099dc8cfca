// The flags of weight learning, which `learn` and `eval` share.

import type { LearnOptions } from "@markov-logic/mln-learn";
import type { Command } from "commander";
import { names, nonNegativeNumber, positiveInteger, positiveNumber } from "./shell/arguments.js";

/** The flags that become options of the same name. */
export const weightFlags = [
  "priorDeviation",
  "l1",
  "priorMeans",
  "iterations",
  "learningRate",
  "missCost",
  "minCount",
  "unitFormulas",
  "skipViolations",
  "perPredicate",
] as const;

export type WeightFlags = Pick<LearnOptions, (typeof weightFlags)[number] | "hidden" | "listedOnly">;

/** A deviation, or `none` for no prior. */
export function deviation(value: string): number {
  return /^(?:none|inf(?:inity)?)$/i.test(value) ? Infinity : positiveNumber(value);
}

/** Declares `weightFlags`, `--hidden` and `--listed-only`. */
export function defineWeightFlags(command: Command): Command {
  return command
    .option("--prior-deviation <sigma>", "of the Gaussian prior on every weight, or 'none'", deviation)
    .option("--prior-means", "centre the prior on the model's weights, not on 0")
    .option("--l1 <penalty>", "for each unit of weight; it sets weak weights to 0", nonNegativeNumber)
    .option("--iterations <n>", "the most steps, or the passes of an online method", positiveInteger)
    .option("--learning-rate <rate>", "of adagrad and perceptron; for mira, the largest step", positiveNumber)
    .option("--miss-cost <cost>", "of a missed atom against a false alarm; above 1 it raises recall", positiveNumber)
    .option("--min-count <n>", "no label weights for + constants seen fewer times", positiveInteger)
    .option("--per-predicate", "pseudo-likelihood counts every predicate equally")
    .option("--hidden <pred,...>", "predicates with no labels, learned by EM", names)
    .option("--listed-only", "predict only the query atoms that a database lists, as true or false")
    .option("--no-unit-formulas", "add no unit formula for a predicted predicate that lacks one")
    .option("--skip-violations", "drop and count training data that break a hard formula");
}
