// Bron and Kerbosch's search with Tomita's pivot. The outer loop takes vertices by rising degree and looks only at their
// later neighbours (after Eppstein, Löffler and Strash), so a sparse graph takes nearly linear time.

import type { UndirectedGraph } from "./undirected-graph.js";

/** Every maximal clique, largest first. Members, and cliques of one size, are in the graph's order of vertices. */
export function maximalCliques<Vertex>(graph: UndirectedGraph<Vertex>): Vertex[][] {
  const vertices = graph.vertices();
  const numbers = new Map(vertices.map((vertex, i) => [vertex, i]));
  const around = vertices.map(
    (vertex) => new Set([...graph.neighbours(vertex)].map((other) => numbers.get(other) as number)),
  );
  const cliques: number[][] = [];

  const extend = (clique: number[], candidates: number[], excluded: number[]): void => {
    if (candidates.length === 0) {
      if (excluded.length === 0) cliques.push(clique.toSorted((a, b) => a - b));
      return;
    }
    let branches = candidates;
    for (const pivot of [...excluded, ...candidates]) {
      const apart = candidates.filter((v) => !around[pivot].has(v));
      if (apart.length < branches.length) branches = apart;
      if (branches.length <= 1) break;
    }
    const tried = new Set<number>();
    for (const v of branches) {
      const joined = (other: number): boolean => around[v].has(other);
      extend(
        [...clique, v],
        candidates.filter((other) => joined(other) && !tried.has(other)),
        [...excluded, ...tried].filter(joined),
      );
      tried.add(v);
    }
  };

  const done = new Set<number>();
  for (const v of [...around.keys()].sort((a, b) => around[a].size - around[b].size)) {
    const neighbours = [...around[v]];
    extend(
      [v],
      neighbours.filter((other) => !done.has(other)),
      neighbours.filter((other) => done.has(other)),
    );
    done.add(v);
  }
  return cliques.sort(compareCliques).map((clique) => clique.map((v) => vertices[v]));
}

function compareCliques(a: number[], b: number[]): number {
  const at = a.findIndex((v, i) => v !== b[i]);
  return b.length - a.length || a[at] - b[at];
}
