// One sentence as a world of the role model.

import type { WorldSource } from "../engine/facts.js";
import type { Sentence, Token } from "../sentence.js";
import { isStop } from "../text/tokenise.js";
import type { Candidates, Pair } from "./candidates.js";
import type { RoleSet } from "./formulas.js";
import { observePairs } from "./observed.js";
import { Tree } from "./tree.js";

/** The tree that models see. It lacks the final stop, so a sentence means the same with or without one. */
export function treeOf(tokens: readonly Token[], predicates: readonly number[] = [], needed = predicates): Tree {
  let size = tokens.length;
  const isSpare = (token: number): boolean =>
    isStop(tokens[token - 1].form.replaceAll("…", ".")) &&
    !needed.includes(token) &&
    !tokens.some(({ head }) => head === token);
  while (size > 0 && isSpare(size)) size--;
  return new Tree(size === tokens.length ? tokens : tokens.slice(0, size), predicates);
}

/** The tokens that a sentence marks as predicates. */
export function predicateTokens({ predicates = [] }: Sentence): number[] {
  return predicates.map(({ token }) => token);
}

/** What training could not use. */
export interface Losses {
  /** Arguments that are no candidate of their predicate. */
  unreachable: number;
  /** Arguments that break a hard formula: a second A0 or A1, or a second role of one token. */
  conflicts: number;
}

/** What decides the worlds of a training run. */
export interface Task extends RoleSet {
  readonly candidates: Candidates;
}

/**
 * A labelled sentence with its answers. Of several heads with one unique role, the nearest in the tree keeps it, and the
 * others stop being candidates, so that they count neither for the role nor against it.
 */
export function labelledWorld(sentence: Sentence, { roles, candidates, unique }: Task, losses?: Losses): WorldSource {
  return (facts) => {
    const tree = treeOf(sentence.tokens, predicateTokens(sentence));
    const answers = facts.writer("Role");
    const pairs: Pair[] = [];
    for (const predicate of sentence.predicates ?? []) {
      const byToken = new Map(candidates.of(tree, predicate.token).map((pair) => [pair.token, pair]));
      const arcs = (head: number): number => (byToken.get(head)?.up ?? 0) + (byToken.get(head)?.down ?? 0);
      const wanted = predicate.arguments.filter(({ role }) => roles.includes(role));
      const reachable = wanted.filter(({ head }) => byToken.has(head)).sort((a, b) => arcs(a.head) - arcs(b.head));
      const given = new Map<number, string>();
      for (const { head, role } of reachable) {
        if (given.has(head) || !byToken.has(head)) continue;
        if (unique.includes(role) && [...given.values()].includes(role)) byToken.delete(head);
        else given.set(head, role);
      }
      for (const [head, role] of given) answers?.between(predicate.token, head, role);
      pairs.push(...byToken.values());
      if (!losses) continue;
      losses.unreachable += wanted.length - reachable.length;
      losses.conflicts += reachable.length - given.size;
    }
    observePairs(facts, tree, pairs);
  };
}
