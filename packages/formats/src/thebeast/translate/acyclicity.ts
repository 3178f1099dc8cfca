// Two ways to forbid cycles. A closure states it once and for all, at a cost cubic in the nodes. Cuts, as in Riedel and
// Clarke's incremental ILP, forbid only the cycles that answers have shown, which are given as facts.

import { and, atom, type Database, exists, type FactTable, type Formula, implies, not } from "@markov-logic/logic-core";

/** The predicates of the cuts on `edge`: `cycle(c)` numbers a forbidden cycle, and `step(c, a, b)` lists its edges. */
export interface Cuts {
  readonly edge: string;
  readonly cycle: string;
  readonly step: string;
}

/** Hard formulas that some value of the hidden predicate `reaches` satisfies exactly where `edge` has no cycle. */
export function acyclicity(edge: string, reaches: string): Formula[] {
  return [
    implies(atom(edge, "a", "b"), atom(reaches, "a", "b")),
    implies(and(atom(edge, "a", "b"), atom(reaches, "b", "c")), atom(reaches, "a", "c")),
    not(atom(reaches, "a", "a")),
  ];
}

/** The hard formula that each listed cycle lacks an edge. */
export function cutFormula({ edge, cycle, step }: Cuts): Formula {
  return implies(atom(cycle, "c"), exists(["a", "b"], and(atom(step, "c", "a", "b"), not(atom(edge, "a", "b")))));
}

/** Lists in `world` some cycles of `guess`, which has none if this returns 0. */
export function addCuts({ edge, cycle, step }: Cuts, guess: Database, world: Database): number {
  const edges = guess.tables.get(edge);
  const found = edges ? cyclesOf(edges) : [];
  for (const nodes of found) {
    const number = world.symbols.ofInteger(world.table(cycle, 1).size);
    world.table(cycle, 1).add([number]);
    for (const [i, node] of nodes.entries()) world.table(step, 3).add([number, node, nodes[(i + 1) % nodes.length]]);
  }
  return found.length;
}

/** The cycle that each back edge of a depth-first search closes. */
function cyclesOf(edges: FactTable): number[][] {
  const unexplored = new Map<number, number[]>();
  for (let row = 0; row < edges.size; row++) {
    const targets = unexplored.get(edges.argument(row, 0)) ?? [];
    unexplored.set(edges.argument(row, 0), targets);
    targets.push(edges.argument(row, 1));
  }
  const cycles: number[][] = [];
  const depthOf = new Map<number, number>();
  for (const root of unexplored.keys()) {
    const path = [root];
    depthOf.set(root, 0);
    while (path.length > 0) {
      const next = unexplored.get(path[path.length - 1])?.pop();
      if (next === undefined) depthOf.delete(path.pop() as number);
      else if (depthOf.has(next)) cycles.push(path.slice(depthOf.get(next)));
      else depthOf.set(next, path.push(next) - 1);
    }
  }
  return cycles;
}
