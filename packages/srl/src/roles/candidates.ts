// Which tokens may be arguments of a predicate: those near it in the tree, less the kinds that training never saw filled.
// Pruning by position in the tree is the idea of Xue and Palmer (2004).

import type { Tree } from "./tree.js";

/** A predicate and a token, with the route between them: `up` arcs to `top`, then `down` arcs. */
export interface Pair {
  readonly predicate: number;
  readonly token: number;
  readonly top: number;
  readonly up: number;
  readonly down: number;
}

const maxUp = 4;
const maxDown = 3;
/** Keeps the work linear in a long sentence with a flat tree, or with none. */
const maxDistance = 80;

/** For each relation, a bit for each route on which a token with that relation is no candidate. */
export type Pruning = ReadonlyMap<string, number>;

function routeBit(up: number, down: number): number {
  return 1 << (up * (maxDown + 1) + down);
}

/** The candidates of a predicate, in sentence order. */
export function candidates(tree: Tree, predicate: number, pruning: Pruning): Pair[] {
  const pairs: Pair[] = [];
  const descend = (token: number, top: number, up: number, down: number, skip: number): void => {
    const near = token !== 0 && token !== predicate && Math.abs(token - predicate) <= maxDistance;
    if (near && !tree.isPunctuation(token) && ((pruning.get(tree.rel[token]) ?? 0) & routeBit(up, down)) === 0) {
      pairs.push({ predicate, token, top, up, down });
    }
    if (down === maxDown) return;
    for (const child of tree.children[token]) if (child !== skip) descend(child, top, up, down + 1, -1);
  };
  for (let top = predicate, from = -1, up = 0; up <= maxUp && from !== 0; up++, from = top, top = tree.head[top]) {
    descend(top, top, up, 0, from);
  }
  return pairs.sort((a, b) => a.token - b.token);
}

/** The pair of any two tokens, near or not. */
export function pairOf(tree: Tree, predicate: number, token: number): Pair {
  const top = tree.meet(predicate, token);
  const { depth } = tree;
  return { predicate, token, top, up: depth[predicate] - depth[top], down: depth[token] - depth[top] };
}

/** Counts how often each kind of candidate (route and relation) is an argument, to drop the kinds that rarely are. */
export class PruningCounter {
  private readonly counts = new Map<string, Map<number, { seen: number; filled: number }>>();

  add(tree: Tree, predicate: number, heads: ReadonlySet<number>): void {
    for (const { token, up, down } of candidates(tree, predicate, new Map())) {
      const routes = this.counts.get(tree.rel[token]) ?? new Map();
      this.counts.set(tree.rel[token], routes);
      const count = routes.get(routeBit(up, down)) ?? { seen: 0, filled: 0 };
      routes.set(routeBit(up, down), count);
      count.seen++;
      if (heads.has(token)) count.filled++;
    }
  }

  /** A kind goes when even with one more argument its rate would be under `minRate`, so little data prunes little. */
  pruning(minRate = 0.006): Pruning {
    const pruning = new Map<string, number>();
    for (const [rel, routes] of this.counts) {
      let bits = 0;
      for (const [bit, { seen, filled }] of routes) if ((filled + 0.5) / seen < minRate) bits |= bit;
      if (bits !== 0) pruning.set(rel, bits);
    }
    return pruning;
  }
}
