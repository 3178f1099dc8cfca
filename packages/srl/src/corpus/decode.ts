// Turns the rows of one sentence into tokens and predicates.

import { InputError } from "@markov-logic/logic-core";
import { type Argument, canonicalRole, type Predicate, type Token } from "../sentence.js";
import type { Block } from "./blocks.js";
import { isFilled, type Layout } from "./layout.js";
import { breakCycles, type Repairs } from "./repairs.js";
import { refuseTruncated } from "./truncation.js";

/** `role:token` or `role:first-last`. A role may hold spaces (`tác thể`), and a colon that no number follows (`A1:PAT`). */
const listedItem = /^([^:](?:[^:]|:(?!\s*\d))*):\s*(\d+)(?:-(\d+))?$/;

/** What decoding needs besides the rows. */
export interface Decoding {
  readonly file?: string;
  readonly repairs: Repairs;
  readonly skipArguments?: boolean;
}

/** The tokens of a block, with a tree that is free of cycles. */
export function decodeTokens(block: Block, layout: Layout, { file, repairs }: Decoding): Token[] {
  const { rows, lines } = block;
  refuseTruncated(block, layout, file);
  const field = (row: readonly string[], column: number): string => {
    if (column < 0) return "_";
    if (isFilled(row[column])) return row[column];
    return row[column + layout.predicted] || "_";
  };
  const needed = Math.max(layout.form, layout.head, layout.deprel) + 1;
  const heads = new Int32Array(rows.length + 1);
  rows.forEach((row, i) => {
    if (row.length < needed) {
      const hint = row.length <= 4 ? "; a stand-off role file needs its global.columns line and a treebank" : "";
      const message = `expected at least ${needed} tab-separated columns, found ${row.length}${hint}`;
      throw new InputError(message, { file, line: lines[i] });
    }
    const written = field(row, layout.head);
    const head = Number(written);
    if (Number.isInteger(head) && head >= 0 && head <= rows.length) heads[i + 1] = head;
    else if (written !== "_") repairs.heads++;
  });
  if (breakCycles(heads)) repairs.cycles++;
  return rows.map((row, i) => ({
    form: row[layout.form] || "_",
    lemma: field(row, layout.lemma),
    upos: field(row, layout.upos),
    xpos: field(row, layout.xpos),
    feats: field(row, layout.feats),
    head: heads[i + 1],
    deprel: field(row, layout.deprel),
    deps: field(row, layout.deps),
    misc: field(row, layout.misc),
  }));
}

/** The predicates of a block whose layout marks them. */
export function decodePredicates({ rows }: Block, layout: Layout, decoding: Decoding): Predicate[] {
  const predicates: Predicate[] = [];
  const { repairs, skipArguments } = decoding;
  // Among rows that write "no predicate" as `_`, an empty sense is a predicate whose sense was left out.
  const blankIsPredicate = layout.heads >= 0 && rows.some((row) => row[layout.sense] === "_");
  rows.forEach((row, i) => {
    const sense = row[layout.sense];
    const marked = isFilled(sense) || row[layout.flag] === "Y" || (blankIsPredicate && sense === "");
    let found: Argument[] = [];
    if (!skipArguments && layout.roleColumns < 0) found = listedArguments(row, layout, rows.length, repairs);
    else if (!skipArguments && marked) found = columnArguments(rows, layout.roleColumns + predicates.length);
    if (!marked && found.length === 0) return;
    const particles = found.filter(({ role }) => role === "C-V").map(({ head }) => head);
    predicates.push({
      token: i + 1,
      ...(isFilled(sense) && { sense }),
      ...(particles.length > 0 && { particles }),
      arguments: found.filter(({ role }) => role !== "V" && role !== "C-V"),
    });
  });
  if (!skipArguments && layout.roleColumns >= 0) {
    // Labels in a column that no predicate owns.
    const spare = layout.roleColumns + predicates.length;
    for (const row of rows) for (let c = spare; c < row.length; c++) if (isFilled(row[c])) repairs.items++;
  }
  return predicates;
}

function columnArguments(rows: readonly string[][], column: number): Argument[] {
  const found: Argument[] = [];
  for (let i = 0; i < rows.length; i++) {
    const cell = rows[i][column];
    if (!isFilled(cell)) continue;
    for (const role of cell.split("|")) if (role !== "") found.push({ role: canonicalRole(role), head: i + 1 });
  }
  return found;
}

function listedArguments(row: readonly string[], layout: Layout, length: number, repairs: Repairs): Argument[] {
  const items = (column: number): { role: string; first: number; last: number }[] =>
    (isFilled(row[column]) ? row[column].split("|") : []).flatMap((item) => {
      const [, role, from, to] = listedItem.exec(item.trim()) ?? [];
      const [first, last] = [Number(from), Number(to ?? from)];
      if (first >= 1 && first <= last && last <= length) return [{ role: canonicalRole(role.trim()), first, last }];
      repairs.items++;
      return [];
    });
  const spans = items(layout.spans);
  return items(layout.heads).map(({ role, first: head }) => {
    const at = spans.findIndex((span) => span.role === role && span.first <= head && head <= span.last);
    if (at < 0) return { role, head };
    const [{ first, last }] = spans.splice(at, 1);
    return { role, head, span: [first, last] };
  });
}
