export { estimateSize } from "./estimate-size.js";
export { infer } from "./infer.js";
export {
  checkInferOptions,
  type InferOptions,
  isMethodName,
  type MapMethod,
  type MarginalMethod,
  methodNames,
} from "./options.js";
export { type Problem, type ProblemOptions, readProblem } from "./problem.js";
export { type AtomName, MapResult, MarginalResult } from "./results.js";
