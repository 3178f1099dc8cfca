export { type ClassifierOptions, fitClassifier } from "./classifier.js";
export { crossValidateClassifier, scoreClassification } from "./measure.js";
export type { Classification, Classifier, Prediction, PredictOptions } from "./predict.js";
export { decodeClassifier, encodeClassifier } from "./stored.js";
