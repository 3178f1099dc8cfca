import { Grounder, type SizeEstimate } from "../ground/index.js";
import { type ProblemOptions, readProblem } from "./problem.js";

/** Reads and checks a problem, and estimates its ground network without building it. The query may be empty. */
export function estimateSize(given: ProblemOptions): SizeEstimate {
  const { model, evidence, options } = readProblem(given);
  return new Grounder(model, options).estimate(evidence);
}
