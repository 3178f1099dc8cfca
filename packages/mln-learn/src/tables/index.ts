export {
  type Classification,
  type Classifier,
  type ClassifierOptions,
  fitClassifier,
  type Prediction,
} from "./classifier.js";
export { crossValidateClassifier, scoreClassification } from "./measure.js";
