// Graphviz's DOT language.

import { innerGate, valueCount, type WeightedGraph } from "../factor-graph.js";
import type { UndirectedGraph } from "../networks/undirected-graph.js";

/** Names for a drawing. */
export interface DotOptions {
  /** Default x0, x1 and so on. */
  readonly variableLabel?: (variable: number) => string;
  /** Shown on the edges of a variable that is not a plain Boolean. By default, the value's number where there are not two. */
  readonly valueLabel?: (slot: number) => string | undefined;
}

/** Graphviz reads backslash escapes and HTML entities even inside quotes. */
function quoted(text: string): string {
  return `"${text
    .replace(/[\\"]/g, "\\$&")
    .replaceAll("&", "&amp;")
    .replace(/\r\n?|\n/g, "\\n")}"`;
}

function rounded(weight: number): number {
  return Number(weight.toPrecision(4));
}

/** A drawing of a factor graph, in pieces. Variables are ovals, gates are boxes, and a negated input is dashed. */
export function* writeDot({ graph, weights }: WeightedGraph, options: DotOptions = {}): Generator<string> {
  const { slotStart, slotVariable, inputStart, inputs, atLeast, atMost } = graph;
  const numbered = (slot: number): string | undefined =>
    valueCount(graph, slotVariable[slot]) === 2 ? undefined : String(slot - slotStart[slotVariable[slot]]);
  const { variableLabel = (v) => `x${v}`, valueLabel = numbered } = options;
  yield "graph {\n";
  for (let v = 0; v < graph.variableCount; v++) {
    const own = Array.from(weights.slots.subarray(slotStart[v], slotStart[v + 1]), rounded);
    yield `  v${v} [label=${quoted(variableLabel(v) + (own.some(Boolean) ? `\n${own.join(" | ")}` : ""))}];\n`;
  }
  for (let g = 0; g < graph.gateCount; g++) {
    const size = inputStart[g + 1] - inputStart[g];
    let label = atLeast[g] === 1 && atMost[g] >= size ? "or" : `${atLeast[g]} to ${atMost[g]}`;
    if (g < graph.featureCount) label += `\n${graph.hard[g] ? "hard" : rounded(weights.features[g])}`;
    yield `  g${g} [shape=box, label=${quoted(label)}];\n`;
    for (const input of inputs.subarray(inputStart[g], inputStart[g + 1])) {
      const variable = slotVariable[input >> 1];
      const value = input < 0 ? undefined : valueLabel(input >> 1);
      const readsFalse = input >= 0 && value === undefined && input >> 1 === slotStart[variable];
      const negated = ((input < 0 ? ~input : input) & 1) !== Number(readsFalse);
      const style = [...(negated ? ["style=dashed"] : []), ...(value === undefined ? [] : [`label=${quoted(value)}`])];
      yield `  g${g} -- ${input < 0 ? `g${innerGate(input)}` : `v${variable}`}${style.length > 0 ? ` [${style.join(", ")}]` : ""};\n`;
    }
  }
  yield "}\n";
}

/** A drawing of an undirected graph. */
export function undirectedDot<Vertex>(
  graph: UndirectedGraph<Vertex>,
  label: (vertex: Vertex) => string = String,
): string {
  const numbers = new Map(graph.vertices().map((vertex, i) => [vertex, i]));
  const vertices = graph.vertices().map((vertex, i) => `  v${i} [label=${quoted(label(vertex))}];\n`);
  const edges = graph.edges().map(([a, b]) => `  v${numbers.get(a)} -- v${numbers.get(b)};\n`);
  return `graph {\n${vertices.join("")}${edges.join("")}}\n`;
}
