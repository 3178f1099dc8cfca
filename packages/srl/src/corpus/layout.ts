// Which column holds what, found from a file's `global.columns` line or from its content.

import type { Block } from "./blocks.js";

/** Column numbers from 0, or -1 for a column that the file lacks. */
export interface Layout {
  readonly form: number;
  readonly lemma: number;
  readonly upos: number;
  readonly xpos: number;
  readonly feats: number;
  readonly head: number;
  readonly deprel: number;
  readonly deps: number;
  readonly misc: number;
  /** The column that holds `Y` on a predicate. */
  readonly flag: number;
  readonly sense: number;
  /** Lists such as `A0:1|A1:3` and `A0:1-2`, on the predicate's row. */
  readonly heads: number;
  readonly spans: number;
  /** The first of the columns that hold one predicate's roles each. */
  readonly roleColumns: number;
  /** How far to the right a predicted value stands in for a missing one (CoNLL-2009's PLEMMA, PPOS, ...). */
  readonly predicted: number;
}

/** CoNLL-U with no roles. */
export const plainLayout: Layout = {
  ...{ form: 1, lemma: 2, upos: 3, xpos: 4, feats: 5, head: 6, deprel: 7, deps: 8, misc: 9 },
  ...{ flag: -1, sense: -1, heads: -1, spans: -1, roleColumns: -1, predicted: 0 },
};

const conll2009: Layout = {
  ...{ form: 1, lemma: 2, upos: 4, xpos: 4, feats: 6, head: 8, deprel: 10, deps: -1, misc: -1 },
  ...{ flag: 12, sense: 13, heads: -1, spans: -1, roleColumns: 14, predicted: 1 },
};

/** The layout that a `global.columns` line names. A prefix such as `UP:` or `GOLD:` is ignored. */
export function namedLayout(columns: readonly string[]): Layout {
  const find = (...names: string[]): number => columns.findIndex((c) => names.includes(c.replace(/^.*:/, "")));
  const sense = find("PRED", "PREDICATE", "ROLESET");
  const heads = find("ARGHEADS");
  const spans = find("ARGSPANS");
  return {
    ...{ form: find("FORM"), lemma: find("LEMMA"), upos: find("UPOS", "POS"), xpos: find("XPOS") },
    ...{ feats: find("FEATS", "FEAT"), head: find("HEAD"), deprel: find("DEPREL"), deps: find("DEPS") },
    ...{ misc: find("MISC"), flag: find("FILLPRED"), sense, heads, spans, predicted: 0 },
    roleColumns: sense >= 0 && heads < 0 && spans < 0 ? sense + 1 : -1,
  };
}

/** The layout that a sentence shows. Where it fits several, as one with no predicate may, that of the sentence `before`. */
export function guessLayout({ rows }: Block, before?: Layout): Layout | undefined {
  const numbered = (column: number): boolean => rows.some((row) => /^\d+$/.test(row[column] ?? ""));
  const flagged = (column: number): boolean =>
    rows.some((row) => row[column] === "Y") && rows.every((row) => /^[Y_]?$/.test(row[column] ?? ""));
  if (!numbered(6) && rows[0].length >= 12 && (numbered(8) || numbered(9))) return conll2009;
  if (flagged(8)) return { ...plainLayout, deps: -1, misc: -1, flag: 8, sense: 9, roleColumns: 10 };
  if (flagged(10)) return { ...plainLayout, flag: 10, sense: 11, roleColumns: 12 };
  // Among sentences that have `Y`, one that lost it has roles in this column, and only a sense shows another layout.
  const showsSense = before?.flag === 8 ? (field?: string): boolean => /.\.\w+$/.test(field ?? "") : isFilled;
  return rows.some((row) => showsSense(row[10])) ? unflaggedLayout : before;
}

/** CoNLL-U, then the sense, then one column for each predicate. */
export const unflaggedLayout: Layout = { ...plainLayout, sense: 10, roleColumns: 11 };

/** Whether a field holds a value. */
export function isFilled(field: string | undefined): field is string {
  return field !== undefined && field !== "_" && field !== "";
}

/** Whether the file says which words are predicates. */
export function marksPredicates(layout: Layout): boolean {
  return layout.sense >= 0 || layout.flag >= 0 || layout.heads >= 0;
}
