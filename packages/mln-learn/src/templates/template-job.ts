// Scoring a batch of candidate templates, as a job.

import type { Job } from "@markov-logic/graph";
import { conjoinKeys, type Examples, type Keys } from "./examples.js";
import { type Forecast, templateGain } from "./forecast.js";

/** The numbers that one worker keeps of the conjunctions it has built. */
const MAX_KEPT = 2 ** 24;

/** Candidates to score against one forecast. */
export interface TemplateBatch {
  readonly forecast: Forecast;
  /** Each is a conjunction of templates, by their indices in `Examples.templates`. */
  readonly conjunctions: readonly (readonly number[])[];
}

/** The keys of a conjunction of templates. */
export function keysOf({ templates }: Examples, conjunction: readonly number[]): Keys {
  return conjunction.map((index) => templates[index]).reduce(conjoinKeys);
}

/** Gives each conjunction's held-out gain. */
export const templateJob: Job<Examples, TemplateBatch, number[]> = {
  name: "mln-learn/score-templates",
  prepare(examples) {
    const kept = new Map<string, Keys>();
    const keysFor = (conjunction: readonly number[]): Keys => {
      if (conjunction.length === 1) return examples.templates[conjunction[0]];
      const name = String(conjunction);
      const keys = kept.get(name) ?? conjoinKeys(keysFor(conjunction.slice(0, -1)), keysFor(conjunction.slice(-1)));
      // A map keeps its order of insertion, so the first entry is the one unused for longest.
      kept.delete(name);
      kept.set(name, keys);
      if (2 * kept.size * keys.start.length > MAX_KEPT) kept.delete(kept.keys().next().value as string);
      return keys;
    };
    return ({ forecast, conjunctions }, signal) =>
      conjunctions.map((conjunction) => (signal?.aborted ? 0 : templateGain(examples, forecast, keysFor(conjunction))));
  },
};
