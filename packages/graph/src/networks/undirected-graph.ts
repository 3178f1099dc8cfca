/** A simple undirected graph. Vertices are compared as a `Map` compares keys, and listed in the order first added. */
export class UndirectedGraph<Vertex> {
  private readonly adjacent = new Map<Vertex, Set<Vertex>>();

  constructor(edges: Iterable<readonly [Vertex, Vertex]> = [], vertices: Iterable<Vertex> = []) {
    for (const vertex of vertices) this.addVertex(vertex);
    for (const [a, b] of edges) this.addEdge(a, b);
  }

  addVertex(vertex: Vertex): this {
    if (!this.adjacent.has(vertex)) this.adjacent.set(vertex, new Set());
    return this;
  }

  /** Adds both ends too. An edge from a vertex to itself adds only the vertex. */
  addEdge(a: Vertex, b: Vertex): this {
    this.addVertex(a).addVertex(b);
    if (a === b) return this;
    this.adjacent.get(a)?.add(b);
    this.adjacent.get(b)?.add(a);
    return this;
  }

  vertices(): Vertex[] {
    return [...this.adjacent.keys()];
  }

  /** Each edge once. */
  edges(): [Vertex, Vertex][] {
    const done = new Set<Vertex>();
    return this.vertices().flatMap((a) => {
      done.add(a);
      return [...this.neighbours(a)].filter((b) => !done.has(b)).map((b): [Vertex, Vertex] => [a, b]);
    });
  }

  hasEdge(a: Vertex, b: Vertex): boolean {
    return this.adjacent.get(a)?.has(b) ?? false;
  }

  /** Throws a `RangeError` for a vertex that is not in the graph. */
  neighbours(vertex: Vertex): ReadonlySet<Vertex> {
    const around = this.adjacent.get(vertex);
    if (!around) throw new RangeError(`${String(vertex)} is not a vertex`);
    return around;
  }

  /** The vertices that separate the given ones from all the rest. */
  markovBlanket(...vertices: Vertex[]): Vertex[] {
    const blanket = new Set(vertices.flatMap((vertex) => [...this.neighbours(vertex)]));
    for (const vertex of vertices) blanket.delete(vertex);
    return [...blanket];
  }

  /** The connected components, each in breadth-first order. */
  components(): Vertex[][] {
    const left = new Set(this.adjacent.keys());
    const found: Vertex[][] = [];
    for (const origin of left) {
      const component = [origin];
      left.delete(origin);
      for (const vertex of component)
        for (const other of this.neighbours(vertex)) if (left.delete(other)) component.push(other);
      found.push(component);
    }
    return found;
  }
}
