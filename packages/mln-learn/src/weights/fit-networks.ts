// The learners that work on ground networks, and the choice between them.

import { TooLargeError } from "@markov-logic/graph";
import { type Database, InputError, type Model, ruleText } from "@markov-logic/logic-core";
import { TrainingGrounder } from "@markov-logic/mln";
import { adagrad } from "./adagrad.js";
import { Batch } from "./batch.js";
import { type Fit, runEpochs } from "./epochs.js";
import type { LearnResult } from "./learn.js";
import { breakSymmetry, fitLikelihood } from "./likelihood.js";
import { mistakeDriven } from "./mistake-driven.js";
import type { LearnMethod, LearnOptions } from "./options.js";
import { priorOf } from "./prior.js";
import { fitStacked } from "./stacked.js";
import { dropRareRows, type Example, groundExamples } from "./training-set.js";
import { WeightPool } from "./weight-pool.js";

/** An online pass is as good as many batch steps only if it makes many updates. */
const FEWEST_ONLINE_WORLDS = 100;
/** The multiplications in one gradient beyond which a hundred batch steps take many seconds. */
const MOST_BATCH_WORK = 1e7;

/** Grounds the worlds and runs the best suited of `methods`. */
export function fitOnNetworks(
  model: Model,
  worlds: Iterable<Database>,
  predicted: readonly string[],
  methods: readonly LearnMethod[],
  options: LearnOptions,
): LearnResult {
  const { hidden, minCount = 1 } = options;
  const grounder = new TrainingGrounder(model, { ...options, query: predicted, rows: true });
  const { parameters } = grounder;
  const { violations, complete, ...set } = groundExamples(grounder, worlds, options);
  if (set.examples.length === 0 && complete) {
    throw new InputError(`there is nothing to learn from: the training data have no atom of ${predicted.join(", ")}`);
  }
  const examples = minCount > 1 ? dropRareRows(set.examples, parameters.rowCount, minCount) : set.examples;
  const prior = priorOf(model, options);

  const fitWith = (method: LearnMethod, pool: WeightPool): Fit => {
    if (!complete) return { objective: Number.NaN, iterations: 0, converged: false };
    if (hidden?.length) breakSymmetry(pool, options.seed);
    if (method === "likelihood")
      return fitLikelihood(new Batch(pool, examples, prior, options), methods.includes("stacked"));
    if (method === "stacked") return fitStacked(new Batch(pool, examples, prior, options));
    const learner =
      method === "adagrad"
        ? adagrad(pool, prior, options)
        : mistakeDriven(method === "mira", pool, examples, prior, options);
    return runEpochs(learner, examples, options);
  };
  const run = (method: LearnMethod): LearnResult => {
    const pool = new WeightPool(parameters, method === "likelihood" || method === "stacked" || Boolean(hidden?.length));
    const { notes = [], dropped = [], ...fit } = fitWith(method, pool);
    const zeroed = dropped.map(
      (rule) => `\`${ruleText(model.rules[rule], model)}\` gets weight 0: it adds little for its cost`,
    );
    return {
      method,
      ...fit,
      ...pool.result(),
      violations,
      notes: [...notes, ...zeroed],
    };
  };

  if (!methods.includes("likelihood") || !methods.includes("adagrad")) return run(methods[0]);
  if (examples.length < FEWEST_ONLINE_WORLDS || batchWork(examples) <= MOST_BATCH_WORK) return run("likelihood");
  try {
    return run("adagrad");
  } catch (error) {
    if (!(error instanceof TooLargeError)) throw error;
    return run("likelihood");
  }
}

function batchWork(examples: readonly Example[]): number {
  let work = 0;
  for (const { graph, terms, rows } of examples) {
    const labels = graph.slotVariable.length / graph.variableCount;
    work += terms.parameter.length + labels * rows.row.length + 10 * (graph.slotVariable.length + graph.inputs.length);
  }
  return work;
}
