// Wording that messages share: the nearest known name, by Damerau's edit distance, and counted nouns.

const LONGEST_COMPARED = 64;

function editDistance(a: string, b: string): number {
  let older: number[] = [];
  let previous = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) row[j] = Math.min(row[j], older[j - 2] + 1);
    }
    [older, previous] = [previous, row];
  }
  return previous[b.length];
}

/** The candidate that `name` is most likely a misspelling of, if any is within `limit` edits. Case costs nothing. */
export function nearestName(
  name: string,
  candidates: Iterable<string>,
  limit: number = Math.max(1, Math.ceil(name.length / 3)),
): string | undefined {
  if (name.length > LONGEST_COMPARED) return undefined;
  let nearest: string | undefined;
  let least = limit + 1;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - name.length) >= least) continue;
    const distance = editDistance(name.toLowerCase(), candidate.toLowerCase());
    if (distance < least) [nearest, least] = [candidate, distance];
  }
  return nearest;
}

/** The tail of a message about an unknown name: a suggestion, or nothing. */
export function didYouMean(name: string, candidates: Iterable<string>): string {
  const nearest = nearestName(name, candidates);
  return nearest === undefined ? "" : `; did you mean \`${nearest}\`?`;
}

/** The complaint about a name that is not among the predicates. */
export function undeclaredPredicate(name: string, predicates: ReadonlyMap<string, unknown>): string {
  const advice = predicates.size === 0 ? "; the model declares none at all" : didYouMean(name, predicates.keys());
  return `undeclared predicate \`${name}\`${advice}`;
}

/** "1 argument", "2 arguments". */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
