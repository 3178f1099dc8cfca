// Structure learning for roles: the search starts from each observed predicate alone and conjoins those that pay.

import type { Executor, RunOptions } from "@markov-logic/graph";
import { type Model, parseModel } from "@markov-logic/logic-core";
import { searchTemplates } from "@markov-logic/mln-learn";
import { Evidence } from "../engine/evidence.js";
import type { Sentence } from "../sentence.js";
import { roleFrame } from "./formulas.js";
import { observedAtoms } from "./observed.js";
import { labelledWorld, type Task } from "./world.js";

/** The search sees an even sample of at most this many sentences. */
const maxWorlds = 3000;

/** `start` with the templates that improve held-out likelihood, all without weights. */
export async function learnFormulas(
  start: Model,
  sentences: readonly Sentence[],
  task: Task,
  { seed, signal, onProgress, executor }: RunOptions & { readonly executor?: Executor },
): Promise<Model> {
  const singles = observedAtoms().map((atom) => `${atom} => Role(p, a, +r)`);
  const pool = parseModel([roleFrame(task), ...singles].join("\n"));
  const candidates = pool.rules.slice(-singles.length);
  const evidence = new Evidence(pool, true);
  const step = Math.ceil(sentences.length / maxWorlds);
  const worlds = sentences.flatMap((sentence, i) =>
    i % step === 0 ? [evidence.keep(labelledWorld(sentence, task))] : [],
  );
  const run = { seed, signal, onProgress, executor };
  return (await searchTemplates(start, worlds, { ...run, query: ["Role"], candidates, conjoin: 3 })).model;
}
