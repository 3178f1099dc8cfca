// The loop that the online learners share: passes over the worlds in a seeded random order.

import { Random, type RunOptions } from "@markov-logic/graph";
import type { LearnMethod } from "./options.js";
import type { Example } from "./training-set.js";

/** How a learner's run ended. Its weights are in the pool. */
export interface Fit {
  /** What the learner minimises, at the end; for an online learner, summed over its last pass. */
  readonly objective: number;
  readonly iterations: number;
  readonly converged: boolean;
  /** Present if the learner handed over to another. */
  readonly method?: LearnMethod;
  readonly notes?: readonly string[];
  /** The rules that the learner set to 0 for their cost. */
  readonly dropped?: readonly number[];
}

/** A learner that updates its weights after each world. */
export interface OnlineLearner {
  startEpoch?(): void;
  /** Returns the loss on the example before the update. */
  step(example: Example): number;
  /** Leaves the final weights in the pool. */
  finish(): void;
}

const FEWEST_EPOCHS = 5;
const MOST_EPOCHS = 500;
/** Small data get more passes, until they have had this many updates or cost this much work. */
const ENOUGH_UPDATES = 5000;
const ENOUGH_WORK = 2e9;

/** Runs `epochs` passes, or a number that suits the amount of data. */
export function runEpochs(
  learner: OnlineLearner,
  examples: readonly Example[],
  { iterations: epochs = defaultEpochs(examples), seed = 0, signal, onProgress }: RunOptions & { iterations?: number },
): Fit {
  const random = Random.seeded(seed);
  const order = [...examples];
  const total = epochs * order.length;
  let objective = Number.NaN;
  let done = 0;
  for (let epoch = 1; epoch <= epochs && !signal?.aborted; epoch++) {
    random.shuffle(order);
    learner.startEpoch?.();
    const detail = epoch === 1 ? "pass 1" : `pass ${epoch}, objective ${objective.toPrecision(6)}`;
    let loss = 0;
    for (const example of order) {
      if (signal?.aborted) break;
      loss += learner.step(example);
      if (++done % 64 === 0) onProgress?.({ phase: "fitting weights", done, total, detail });
    }
    if (done < epoch * order.length) break;
    objective = loss;
    onProgress?.({ phase: "fitting weights", done, total, detail: `objective ${loss.toPrecision(6)}`, value: loss });
  }
  learner.finish();
  return { objective, iterations: Math.floor(done / order.length), converged: done === total };
}

function defaultEpochs(examples: readonly Example[]): number {
  // A row look-up or a term costs a few operations; solving a feature costs far more.
  let work = 0;
  for (const { graph, rows, terms } of examples) {
    work += 10 * (rows.row.length + terms.parameter.length + graph.slotVariable.length) + 100 * graph.inputs.length;
  }
  const affordable = Math.min(MOST_EPOCHS, ENOUGH_UPDATES / examples.length, ENOUGH_WORK / work);
  return Math.max(FEWEST_EPOCHS, Math.ceil(affordable));
}
