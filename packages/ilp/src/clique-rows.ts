// Padberg's clique inequalities. "No two of these" arrives as one clause for each pair, and halves satisfy them all.
// One row over the whole clique says the same of integers and makes the relaxation of a matching exact.

import type { Literal } from "./program.js";

/** Pairs of literals that cannot both be 1. */
export class Conflicts {
  /** By literal: its rivals, and for each whether a clique already covers the pair. */
  private readonly rivals = new Map<Literal, Map<Literal, boolean>>();

  add(first: Literal, second: Literal): void {
    this.rivalsOf(first).set(second, false);
    this.rivalsOf(second).set(first, false);
  }

  /** Maximal cliques, grown greedily, that between them hold every pair. */
  *cliques(): Iterable<Literal[]> {
    for (const [first, rivals] of this.rivals) {
      for (const [second, covered] of rivals) {
        if (covered) continue;
        const clique = [first, second];
        const others = this.rivalsOf(second);
        for (const candidate of (others.size < rivals.size ? others : rivals).keys()) {
          const theirs = this.rivalsOf(candidate);
          if (clique.every((member) => theirs.has(member))) clique.push(candidate);
        }
        for (const a of clique) for (const b of clique) if (a !== b) this.rivalsOf(a).set(b, true);
        yield clique;
      }
    }
  }

  private rivalsOf(literal: Literal): Map<Literal, boolean> {
    const rivals = this.rivals.get(literal) ?? new Map<Literal, boolean>();
    this.rivals.set(literal, rivals);
    return rivals;
  }
}
