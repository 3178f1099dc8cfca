// Labels a stream of sentences in shards, which an executor may spread over threads.

import { type Executor, inProcess, type Job, type RunOptions } from "@markov-logic/graph";
import { Labeller } from "./labeller.js";
import type { SrlModel } from "./model.js";
import { predict } from "./scoring/evaluate.js";
import type { Sentence } from "./sentence.js";

/** Options of `labelCorpus`. */
export interface CorpusOptions extends RunOptions {
  readonly executor?: Executor;
  /** Start from each sentence's text, and ignore its tokens and predicates. */
  readonly fromText?: boolean;
}

/** Labels one shard. */
export const shardJob: Job<{ model: SrlModel; fromText?: boolean }, Sentence[], Sentence[]> = {
  name: "srl.shard",
  prepare({ model, fromText }) {
    const labeller = new Labeller(model);
    return (shard) => shard.map((sentence) => predict(labeller, sentence, fromText));
  },
};

const shardSize = 64;
const shardsAtOnce = 8;

/** Each sentence beside its labelled form, in order. It stops early once `signal` aborts. */
export async function* labelCorpus(
  model: SrlModel,
  sentences: Iterable<Sentence> | AsyncIterable<Sentence>,
  { executor = inProcess, fromText, signal, onProgress }: CorpusOptions = {},
): AsyncGenerator<[given: Sentence, labelled: Sentence]> {
  const run = executor.open(shardJob, { model, fromText });
  let shards: Sentence[][] = [];
  let done = 0;
  const flush = async (): Promise<[Sentence, Sentence][]> => {
    const given = shards.flat();
    const labelled = (await run(shards, signal)).flat();
    shards = [];
    done += given.length;
    onProgress?.({ phase: "labelling", done });
    return labelled.map((sentence, i) => [given[i], sentence]);
  };
  for await (const sentence of sentences) {
    if (signal?.aborted) return;
    if ((shards.at(-1)?.length ?? shardSize) === shardSize) shards.push([]);
    if (shards[shards.length - 1].push(sentence) === shardSize && shards.length === shardsAtOnce) yield* await flush();
  }
  yield* await flush();
}
