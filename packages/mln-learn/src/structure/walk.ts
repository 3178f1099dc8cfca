// Walks the facts from examples, and keeps a trie of the paths met with the number of examples that have each.

import type { Random } from "@markov-logic/graph";
import type { FactGraph } from "./fact-graph.js";

/** Steps from one constant of one example. Past it, the walk follows a sample of the links. */
const STEPS = 3000;
const MAX_PATHS = 500_000;

/** A node of the trie of paths. A path that ends in `end` has reached that head variable. */
export interface Path {
  readonly parent: Path | undefined;
  readonly link: number;
  readonly end: number;
  readonly length: number;
  children: Map<number, Path> | undefined;
  /** The false and true examples that have it, and the last of them. */
  falses: number;
  trues: number;
  example: number;
}

/** In `end`: the path has reached no head variable. */
export const OPEN = -1;

/** A path one link longer than `parent`. A root has no parent, and its `link` is the head variable that it starts at. */
export function newPath(parent: Path | undefined, link: number, end: number): Path {
  return {
    parent,
    link,
    end,
    length: parent ? parent.length + 1 : 0,
    children: undefined,
    falses: 0,
    trues: 0,
    example: -1,
  };
}

/** A depth-first walk that meets no constant twice. */
export class Walk {
  /** The paths that have reached a head variable or a property. */
  readonly finished: Path[] = [];
  private paths = 0;
  private example = 0;
  private isTrue = true;
  private visited: number[] = [];
  /** For each node next to a head constant: the links that lead there, each followed by that variable. */
  private closings = new Map<number, number[]>();

  constructor(
    private readonly graph: FactGraph,
    private readonly random: Random,
    private readonly depth: number,
  ) {}

  explore(roots: readonly Path[], nodes: readonly number[], example: number, isTrue: boolean): void {
    const { edges, links } = this.graph;
    [this.example, this.isTrue, this.visited] = [example, isTrue, [...nodes]];
    this.closings = new Map();
    for (let variable = nodes.length - 1; variable >= 0; variable--) {
      const node = nodes[variable];
      if (node < 0) continue;
      this.visit(roots[variable], node, STEPS);
      for (let k = 0; k < edges[node].length; k += 2) {
        const neighbour = edges[node][k + 1];
        if (!this.closings.has(neighbour)) this.closings.set(neighbour, []);
        this.closings.get(neighbour)?.push(links[edges[node][k]].reverse, variable);
      }
    }
  }

  private visit(path: Path, node: number, steps: number): void {
    const closings = this.closings.get(node) ?? [];
    const properties = this.graph.properties[node];
    for (let k = 0; k < closings.length; k += 2) this.finish(path, closings[k], closings[k + 1]);
    for (const link of properties) this.finish(path, link, OPEN);
    if (path.length + 1 >= this.depth || this.graph.isValue[node]) return;
    const edges = this.graph.edges[node];
    const degree = edges.length / 2;
    const each = Math.max(steps / degree, 1);
    const stride = Math.max(degree / steps, 1);
    for (let k = this.random.float() * stride; k < degree && steps > 1; k += stride) {
      const next = edges[2 * Math.floor(k) + 1];
      const child = this.visited.includes(next) ? undefined : this.child(path, edges[2 * Math.floor(k)], OPEN);
      if (child === undefined) continue;
      this.visited.push(next);
      this.visit(child, next, each);
      this.visited.pop();
    }
  }

  private finish(path: Path, link: number, end: number): void {
    const last = this.child(path, link, end);
    if (last === undefined || last.example === this.example) return;
    if (last.example < 0) this.finished.push(last);
    last.example = this.example;
    if (this.isTrue) last.trues++;
    else last.falses++;
  }

  private child(path: Path, link: number, end: number): Path | undefined {
    const key = link + (end + 1) * this.graph.links.length;
    let child = path.children?.get(key);
    if (child === undefined && this.isTrue && this.paths++ < MAX_PATHS) {
      child = newPath(path, link, end);
      path.children ??= new Map();
      path.children.set(key, child);
    }
    return child;
  }
}
