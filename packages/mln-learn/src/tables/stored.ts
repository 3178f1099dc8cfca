// A fitted classifier as a file: a compact model whose metadata say how to read a table.

import { InputError } from "@markov-logic/logic-core";
import { decodeModel, encodeModel, isCompactModel } from "@markov-logic/mln";
import { type Classifier, classifierOf, type Fitted } from "./predict.js";

interface Metadata {
  readonly classifier?: Omit<Fitted, "model"> & { readonly version: number };
}

const VERSION = 1;

/** The bytes of a `.mlnb` file. A classifier fitted with links includes them and its training rows, which are evidence. */
export function encodeClassifier({ model, predict: _, ...rest }: Classifier): Uint8Array {
  return encodeModel(model, { metadata: { classifier: { ...rest, version: VERSION } } satisfies Metadata });
}

/** The classifier that `encodeClassifier` stored. `file` names the source in errors. */
export function decodeClassifier(bytes: Uint8Array, file = "the classifier"): Classifier {
  const refusal = new InputError(`${file} is not a saved classifier, which \`mln classify -o NAME.mlnb\` writes`);
  if (bytes.length > 0 && !isCompactModel(bytes)) throw refusal;
  const { model, metadata } = decodeModel(bytes, file);
  const stored = (metadata as Metadata | undefined)?.classifier;
  if (!stored) throw refusal;
  const { version, ...rest } = stored;
  if (version > VERSION) throw new InputError(`${file} was written by a newer release: upgrade to open it`);
  return classifierOf({ ...rest, model });
}
