// The faults of real corpora that a reader mends and counts, so that one bad item does not cost the file.

/** How many of each fault were met. */
export interface Repairs {
  /** Sentences whose HEAD column has a cycle. The lowest token of each cycle becomes a root. */
  cycles: number;
  /** HEAD values that name no token. The token becomes a root. */
  heads: number;
  /** Arguments that were skipped because they are malformed or name no token. */
  items: number;
}

/** A fresh count. */
export function noRepairs(): Repairs {
  return { cycles: 0, heads: 0, items: 0 };
}

/** One line for each kind of fault that was met. */
export function describeRepairs({ cycles, heads, items }: Repairs): string[] {
  const lines: [number, string][] = [
    [cycles, "sentences with a cyclic tree (the lowest token of each cycle was made a root)"],
    [heads, "heads that name no token (made roots)"],
    [items, "malformed arguments (skipped)"],
  ];
  return lines.filter(([count]) => count > 0).map(([count, what]) => `${what}: ${count}`);
}

/** Makes the lowest token of each cycle a root. `heads[i]` is the head of token `i`; says whether any was cut. */
export function breakCycles(heads: Int32Array): boolean {
  const walkOf = new Int32Array(heads.length);
  let cut = false;
  for (let start = 1; start < heads.length; start++) {
    let token = start;
    for (; token !== 0 && walkOf[token] === 0; token = heads[token]) walkOf[token] = start;
    if (token === 0 || walkOf[token] !== start) continue;
    let lowest = token;
    for (let other = heads[token]; other !== token; other = heads[other]) lowest = Math.min(lowest, other);
    heads[lowest] = 0;
    cut = true;
  }
  return cut;
}
