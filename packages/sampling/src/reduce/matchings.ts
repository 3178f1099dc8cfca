// Recognises matchings in a ground graph: categorical variables, the rows, whose values compete for columns that hard
// features let at most one of them take.

import { type FactorGraph, valueCount } from "@markov-logic/graph";

export interface Matching {
  readonly rows: Int32Array;
  /** By slot: the column that it takes, or -1 if it competes for none. */
  readonly columnOf: Int32Array;
  /** By column: 1 if it must be taken. */
  readonly required: Uint8Array;
  /** Whether these are all the hard features, so that alternating paths alone reach every state. */
  readonly complete: boolean;
}

/** The graph's matching, if it has one. Where columns overlap, the first is taken. */
export function findMatching(graph: FactorGraph): Matching | undefined {
  const { inputStart, slotVariable, atLeast, atMost } = graph;
  const columnOf = new Int32Array(slotVariable.length).fill(-1);
  const rows = new Set<number>();
  const required: number[] = [];
  let complete = true;
  for (let feature = 0; feature < graph.featureCount; feature++) {
    if (!graph.hard[feature]) continue;
    const inputs = graph.inputs.subarray(inputStart[feature], inputStart[feature + 1]);
    // "At most one" is a bound on the literals, or "all but one" on their negations.
    const negated = inputs[0] & 1;
    const most = negated ? inputs.length - atLeast[feature] : atMost[feature];
    const least = negated ? inputs.length - atMost[feature] : atLeast[feature];
    const competes = (input: number): boolean =>
      input >= 0 &&
      (input & 1) === negated &&
      columnOf[input >> 1] < 0 &&
      valueCount(graph, slotVariable[input >> 1]) > 2;
    if (most !== 1 || !inputs.every(competes) || new Set(inputs).size < inputs.length) {
      complete = false;
      continue;
    }
    for (const input of inputs) {
      columnOf[input >> 1] = required.length;
      rows.add(slotVariable[input >> 1]);
    }
    required.push(Number(least > 0));
  }
  return required.length < 2
    ? undefined
    : { rows: Int32Array.from(rows), columnOf, required: Uint8Array.from(required), complete };
}
