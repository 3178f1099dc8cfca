// A file that was cut off mostly still parses, with roles missing from its last sentence. These are the signs of the cut.

import { InputError } from "@markov-logic/logic-core";
import type { Block } from "./blocks.js";
import type { Layout } from "./layout.js";

const squeezed = (text: string): string => text.replace(/\s+/g, "");

function signOfCut({ rows, text, unclosed }: Block, layout: Layout): string | undefined {
  if (unclosed === undefined) return undefined;
  const width = rows[rows.length - 1].length;
  const fewest = Math.min(...rows.slice(0, -1).map(({ length }) => length));
  // Editors drop empty fields from the end of a row, which shows in the other rows too.
  if (unclosed === "line" && rows.length > 1 && width < fewest) return `its last row has ${width} of ${fewest} columns`;
  if (layout.form < 0 || text === undefined) return undefined;
  const words = squeezed(rows.map((row) => row[layout.form] ?? "").join(""));
  const whole = squeezed(text);
  const stopsEarly = whole.startsWith(words) && /[\p{L}\p{N}]/u.test(whole.slice(words.length));
  return stopsEarly ? "its tokens stop before its text does" : undefined;
}

/** Throws if `block` ends its file and is plainly incomplete. */
export function refuseTruncated(block: Block, layout: Layout, file: string | undefined): void {
  const sign = signOfCut(block, layout);
  if (sign === undefined) return;
  const line = block.lines[block.lines.length - 1];
  throw new InputError(`the file is truncated: it ends within a sentence, and ${sign}`, { file, line });
}
