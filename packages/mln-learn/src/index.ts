export { type BinaryScores, type ScoreOptions, scoreBinary } from "./evaluation/binary-scores.js";
export {
  type ConfusionMatrix,
  confusionMatrix,
  type PrecisionRecall,
  precisionRecall,
} from "./evaluation/confusion.js";
export { type Loss, type MinimizeOptions, type Minimum, minimize } from "./optimize/minimize.js";
export type { Penalty, PerWeight } from "./optimize/penalty.js";
export { type LearnResult, learn } from "./weights/learn.js";
export { type LearnMethod, type LearnOptions, learnMethods } from "./weights/options.js";
