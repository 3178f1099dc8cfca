// Shannon expansion: a formula without quantifiers as a set of conjunctions that exclude one another, so that their
// counts add up to the formula's.

/** A formula over numbered leaves. */
export type Circuit =
  | { readonly kind: "leaf"; readonly leaf: number }
  | { readonly kind: "not" | "and" | "or" | "iff"; readonly inputs: readonly Circuit[] };

/** The truth of some leaves. */
export type Path = ReadonlyMap<number, boolean>;

/** The circuit's value if `path` settles it, and otherwise a leaf that it still depends on. */
function valueOrLeaf(circuit: Circuit, path: Path): boolean | number {
  if (circuit.kind === "leaf") return path.get(circuit.leaf) ?? circuit.leaf;
  const values = circuit.inputs.map((input) => valueOrLeaf(input, path));
  if (circuit.kind === "and" && values.includes(false)) return false;
  if (circuit.kind === "or" && values.includes(true)) return true;
  const leaf = values.find((value) => typeof value === "number");
  if (leaf !== undefined) return leaf;
  if (circuit.kind === "not") return !values[0];
  return circuit.kind === "iff" ? values[0] === values[1] : circuit.kind === "and";
}

/** The paths that make the circuit true and those that make it false, or nothing once `enough` says to give up. */
export function shannonPaths(
  circuit: Circuit,
  enough: (toTrue: number, toFalse: number) => boolean,
): { toTrue: Path[]; toFalse: Path[] } | undefined {
  const toTrue: Path[] = [];
  const toFalse: Path[] = [];
  const pending: Path[] = [new Map()];
  for (let path = pending.pop(); path; path = pending.pop()) {
    const outcome = valueOrLeaf(circuit, path);
    if (typeof outcome === "number") pending.push(new Map(path).set(outcome, false), new Map(path).set(outcome, true));
    else (outcome ? toTrue : toFalse).push(path);
    if (enough(toTrue.length, toFalse.length)) return undefined;
  }
  return { toTrue, toFalse };
}
