// The words that training met, with their parts of speech. Observed predicates read it; it decides nothing.

/** For each folded word, its parts of speech in alphabetical order, joined by spaces. */
export type Lexicon = Pick<ReadonlyMap<string, string>, "get">;

/** A folded word with one part of speech. */
export type Entry = readonly [word: string, pos: string];

/** Counts words by part of speech. */
export class LexiconCounter {
  private readonly counts = new Map<string, Map<string, number>>();

  add(entries: Iterable<Entry>, times = 1): void {
    for (const [word, pos] of entries) {
      const count = this.counts.get(word) ?? new Map<string, number>();
      this.counts.set(word, count.set(pos, (count.get(pos) ?? 0) + times));
    }
  }

  /** A part of speech is listed if it has a twentieth of the word's uses. */
  get(word: string): string | undefined {
    const counts = [...(this.counts.get(word) ?? [])];
    const total = counts.reduce((sum, [, count]) => sum + count, 0);
    if (total === 0) return undefined;
    return counts
      .flatMap(([pos, count]) => (20 * count >= total ? [pos] : []))
      .sort()
      .join(" ");
  }

  /** Runs `use` as if `entries` had not been met, so that training sees unknown words as often as new text will. */
  without(entries: readonly Entry[], use: (lexicon: Lexicon) => void): void {
    this.add(entries, -1);
    use(this);
    this.add(entries, 1);
  }

  /** One line for each set of parts of speech: the set, then its words, separated by tabs. */
  toText(): string {
    const words = new Map<string, string[]>();
    for (const word of [...this.counts.keys()].sort()) {
      const classes = this.get(word) as string;
      if (!words.has(classes)) words.set(classes, []);
      words.get(classes)?.push(word);
    }
    return Array.from(words, (line) => line.flat().join("\t")).join("\n");
  }
}

/** Reads what `toText` wrote. */
export function parseLexicon(text: string): Lexicon {
  const lexicon = new Map<string, string>();
  for (const line of text.split("\n")) {
    const fields = line.split("\t");
    for (let i = 1; i < fields.length; i++) lexicon.set(fields[i], fields[0]);
  }
  return lexicon;
}
