// Colours for `.mln` and `.db` text. It only tells tokens apart; the real parser, in a worker, finds the errors.

import { HighlightStyle, StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";

const tokens: readonly (readonly [RegExp, string])[] = [
  [/^\/\/.*/, "comment"],
  [/^"(?:[^"\\]|\\.)*"?|^`[^`]*`?/, "string"],
  [/^-?\d+(?:\.\d+)?(?:e[+-]?\d+)?/i, "number"],
  [/^[#@]\w+|^(?:exists?|forall|v)(?![\p{L}\p{M}\d_(])/iu, "keyword"],
  [/^[\p{L}_][\p{L}\p{M}\d_]*(?=\()/u, "typeName"],
  [/^\p{Ll}[\p{L}\p{M}\d_]*/u, "variableName"],
  [/^[\p{L}_][\p{L}\p{M}\d_]*/u, "atom"],
  [/^[<=>!^|+*?.∀∃¬∧∨⇒⇔]/, "keyword"],
];

function token(stream: StringStream, state: { inComment: boolean }): string | null {
  if (state.inComment || stream.match("/*")) {
    state.inComment = !stream.match(/^.*?\*\//);
    if (state.inComment) stream.skipToEnd();
    return "comment";
  }
  const found = tokens.find(([pattern]) => stream.match(pattern));
  if (!found) stream.next();
  return found?.[1] ?? null;
}

/** The language and its colours. */
export const highlighting: Extension = [
  StreamLanguage.define({
    startState: () => ({ inComment: false }),
    token,
    languageData: { commentTokens: { line: "//" } },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.comment, color: "var(--quiet)" },
      { tag: [tags.string, tags.atom], color: "var(--jade)" },
      { tag: tags.number, color: "var(--ochre)", fontWeight: "600" },
      { tag: tags.keyword, color: "var(--vermilion)", fontWeight: "600" },
      { tag: tags.typeName, color: "var(--indigo)" },
    ]),
  ),
];
