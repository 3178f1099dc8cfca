export { type BinaryScores, type ScoreOptions, scoreBinary } from "./evaluation/binary-scores.js";
export {
  type ConfusionMatrix,
  confusionMatrix,
  type PrecisionRecall,
  precisionRecall,
} from "./evaluation/confusion.js";
export { jobs } from "./jobs.js";
export { type Loss, type MinimizeOptions, type Minimum, minimize } from "./optimize/minimize.js";
export type { Penalty, PerWeight } from "./optimize/penalty.js";
export {
  fitPseudoLikelihood,
  type PseudoLikelihoodFit,
  type PseudoLikelihoodOptions,
  type PseudoLogLikelihood,
  pseudoLogLikelihood,
} from "./pseudo-likelihood/pseudo-likelihood.js";
export type { LearnedRule } from "./structure/describe.js";
export { learnStructure, type StructureResult } from "./structure/learn-structure.js";
export { type StructureMethod, type StructureOptions, structureMethods } from "./structure/options.js";
export { searchTemplates, type TemplateOptions, type TemplateResult } from "./templates/search-templates.js";
export { type LearnResult, learn } from "./weights/learn.js";
export { type LearnMethod, type LearnOptions, learnMethods } from "./weights/options.js";
