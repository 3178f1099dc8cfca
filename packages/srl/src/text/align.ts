// Relates a corpus sentence to another tokenisation of its text, through character offsets.

import type { Predicate, Sentence, Token } from "../sentence.js";

/** The sentence with its text and its tokens' offsets. Where the text is missing or differs, it is the words, spaced. */
export function withOffsets(sentence: Sentence): Sentence & { readonly text: string } {
  const locate = (text: string): Token[] | undefined => {
    let end = 0;
    const tokens: Token[] = [];
    for (const token of sentence.tokens) {
      const start = text.indexOf(token.form, end);
      if (start < 0 || text.slice(end, start).trim() !== "") return undefined;
      end = start + token.form.length;
      tokens.push({ ...token, start, end });
    }
    return text.slice(end).trim() === "" ? tokens : undefined;
  };
  const tokens = sentence.text === undefined ? undefined : locate(sentence.text);
  if (tokens) return { ...sentence, text: sentence.text as string, tokens };
  const text = sentence.tokens.map(({ form }) => form).join(" ");
  return { ...sentence, text, tokens: locate(text) as Token[] };
}

/** The roles of `gold` moved onto `tokens`: each word becomes the token that holds its first character. */
export function projectRoles(gold: Sentence, tokens: readonly Token[]): Predicate[] {
  const moved = (token: number): number => {
    const { start = 0 } = gold.tokens[token - 1];
    return tokens.findIndex(({ end = 0 }) => end > start) + 1;
  };
  const predicates = new Map<number, Predicate>();
  for (const predicate of gold.predicates ?? []) {
    const token = moved(predicate.token);
    const all = predicate.arguments.map(({ role, head }) => ({ role, head: moved(head) }));
    if (token > 0 && !predicates.has(token)) predicates.set(token, { token, arguments: all.filter((a) => a.head > 0) });
  }
  return [...predicates.values()];
}
