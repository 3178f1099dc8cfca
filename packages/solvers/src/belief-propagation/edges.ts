// The graph that messages travel on. Every edge is an event, "the variable takes one of these values", so a message is
// one number, a log-odds. An inner gate's output is one more Boolean variable.

import { type FactorGraph, innerGate, valueCount } from "@markov-logic/graph";

export interface Edges {
  /** The graph's slots, then two for each inner gate. */
  readonly slotStart: Int32Array;
  /** Gate `g` counts the events from `start[g]` up to `start[g + 1]`, on top of `base[g]` inputs that always hold. */
  readonly start: Int32Array;
  readonly base: Int32Array;
  readonly variable: Int32Array;
  /** Event `e` is that a slot in `members`, from `memberStart[e]` up to `memberStart[e + 1]`, is taken. */
  readonly memberStart: Int32Array;
  readonly members: Int32Array;
  /** 1 where the event is that none of them is. */
  readonly negated: Uint8Array;
}

/** The literals of one variable in one gate are exclusive, not independent, so they become one event where they can. */
export function edgesOf(graph: FactorGraph): Edges {
  const { variableCount, featureCount, gateCount, inputStart, inputs, slotVariable } = graph;
  const slotStart = new Int32Array(variableCount + gateCount - featureCount + 1).map((_, v) =>
    v <= variableCount ? graph.slotStart[v] : slotVariable.length + 2 * (v - variableCount),
  );
  const start = new Int32Array(gateCount + 1);
  const base = new Int32Array(gateCount);
  const variable: number[] = [];
  const memberStart = [0];
  const members: number[] = [];
  const negated: number[] = [];
  const endEvent = (of: number, sign: number): void => {
    variable.push(of);
    negated.push(sign);
    memberStart.push(members.length);
  };
  const reads = new Int32Array(variableCount);
  for (let g = 0; g < gateCount; g++) {
    for (let i = inputStart[g]; i < inputStart[g + 1]; i++) if (inputs[i] >= 0) reads[slotVariable[inputs[i] >> 1]]++;
    for (let i = inputStart[g]; i < inputStart[g + 1]; i++) {
      const input = inputs[i];
      if (input < 0) {
        const output = variableCount + innerGate(input) - featureCount;
        members.push(slotStart[output] + 1);
        endEvent(output, ~input & 1);
        continue;
      }
      const v = slotVariable[input >> 1];
      if (reads[v] === 1) {
        members.push(input >> 1);
        endEvent(v, input & 1);
      } else if (reads[v] > 1) {
        const own = inputs
          .subarray(i, inputStart[g + 1])
          .filter((other) => other >= 0 && slotVariable[other >> 1] === v);
        const counts = Array.from(
          { length: valueCount(graph, v) },
          (_, value) => own.filter((other) => (other >> 1 === slotStart[v] + value) !== ((other & 1) === 1)).length,
        );
        const least = counts.reduce((a, b) => Math.min(a, b));
        base[g] += least;
        for (let level = least + 1; counts.some((count) => count >= level); level++) {
          for (const [value, count] of counts.entries()) if (count >= level) members.push(slotStart[v] + value);
          endEvent(v, 0);
        }
      }
      reads[v] = 0;
    }
    start[g + 1] = variable.length;
  }
  return {
    slotStart,
    start,
    base,
    variable: Int32Array.from(variable),
    memberStart: Int32Array.from(memberStart),
    members: Int32Array.from(members),
    negated: Uint8Array.from(negated),
  };
}
