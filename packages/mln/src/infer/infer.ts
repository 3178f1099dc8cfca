import { InfeasibleError } from "@markov-logic/graph";
import { OptionError } from "@markov-logic/logic-core";
import { contradiction } from "./contradiction.js";
import { inferMarginals } from "./marginals.js";
import { inferMap } from "./most-probable.js";
import { checkInferOptions, type InferOptions } from "./options.js";
import { readProblem } from "./problem.js";
import type { MapResult, MarginalResult } from "./results.js";

/**
 * The probability of each query atom given the evidence or, with `map`, the most probable world.
 *
 * Throws `InputError` for a fault in the model, evidence or query, hard formulas that cannot all hold included;
 * `OptionError` for an option that does not apply; and `TooLargeError` for a network past the method's reach.
 */
export function infer(options: InferOptions & { readonly map: true }): Promise<MapResult>;
export function infer(options: InferOptions & { readonly map?: false }): Promise<MarginalResult>;
export function infer(options: InferOptions): Promise<MarginalResult | MapResult>;
export async function infer(options: InferOptions): Promise<MarginalResult | MapResult> {
  checkInferOptions(options);
  const problem = readProblem(options);
  if (problem.options.query.length === 0) throw new OptionError("the query is empty: name a predicate or an atom");
  try {
    return await (options.map ? inferMap(problem, options) : inferMarginals(problem, options));
  } catch (error) {
    throw error instanceof InfeasibleError ? await contradiction(problem) : error;
  }
}
