// The phrase that an argument head stands for.

import type { Tree } from "./tree.js";

const clauseLevel = /^(?:.subj|aux|cop|mark|advcl|parataxis|discourse|vocative|expl)/;

/**
 * The run of tokens around `head` that lies in its subtree, without the predicate's own branch, the branches of the
 * predicate's other arguments and punctuation at either end.
 */
export function spanOf(tree: Tree, predicate: number, head: number, heads: readonly number[]): [number, number] {
  const inside = new Uint8Array(tree.size + 2);
  // The complement of a copula heads the whole clause in the tree, but its phrase is only its own.
  const headsClause = tree.head[predicate] === head && /^(?:cop|aux)/.test(tree.rel[predicate]);
  const mark = (node: number): void => {
    inside[node] = 1;
    for (const child of tree.children[node]) {
      const apart = child === predicate || heads.includes(child);
      if (!apart && !(headsClause && node === head && clauseLevel.test(tree.rel[child]))) mark(child);
    }
  };
  mark(head);
  let [first, last] = [head, head];
  while (inside[first - 1]) first--;
  while (inside[last + 1]) last++;
  while (first < head && tree.isPunctuation(first)) first++;
  while (last > head && tree.isPunctuation(last)) last--;
  return [first, last];
}
