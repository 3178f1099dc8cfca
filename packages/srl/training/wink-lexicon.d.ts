declare module "wink-lexicon" {
  const wink: {
    /** The Penn tags of common words, commonest first. */
    lexicon: Record<string, string[] | undefined>;
    wnWords: Record<string, number>;
    wnWordSenses: number[][];
    /** WordNet's lexicographer files, such as `noun.animal`. */
    wnSenses: string[];
    /** The base of each form that no rule makes. */
    wnVerbExceptions: Record<string, string>;
    wnNounExceptions: Record<string, string>;
  };
  export default wink;
}
