export { type BinaryScores, type ScoreOptions, scoreBinary } from "./evaluation/binary-scores.js";
export {
  type ConfusionMatrix,
  confusionMatrix,
  type PrecisionRecall,
  precisionRecall,
} from "./evaluation/confusion.js";
export { type Loss, type MinimizeOptions, type Minimum, minimize } from "./optimize/minimize.js";
export type { Penalty, PerWeight } from "./optimize/penalty.js";
export {
  fitPseudoLikelihood,
  type PseudoLikelihoodFit,
  type PseudoLikelihoodOptions,
  type PseudoLogLikelihood,
  pseudoLogLikelihood,
} from "./pseudo-likelihood/pseudo-likelihood.js";
export { type LearnResult, learn } from "./weights/learn.js";
export { type LearnMethod, type LearnOptions, learnMethods } from "./weights/options.js";
