// English words by class, from wink-lexicon, which is derived from WordNet. The lists written out here are model-labelled.

import wink from "wink-lexicon";
import type { Sentence } from "../src/index.js";
import { list } from "./phrases.js";

const lemmas = Object.keys(wink.wnWords).filter((lemma) => /^[a-z]{3,12}$/.test(lemma));
const sensesOf = (lemma: string): string[] => wink.wnWordSenses[wink.wnWords[lemma]].map((i) => wink.wnSenses[i]);
const withSense = (pattern: RegExp): string[] => lemmas.filter((lemma) => sensesOf(lemma).some((s) => pattern.test(s)));
const commonAs = (tag: string, form: string): boolean => wink.lexicon[form]?.[0] === tag;

const withS = (base: string): string => `${base.replace(/(?<=[^aeiou])y$/, "ie").replace(/(?<=ch|sh|[sxz])$/, "e")}s`;
const irregularPlurals = new Map(Object.entries(wink.wnNounExceptions).map(([form, base]) => [base, form]));

export function plural(noun: string): string {
  return noun.endsWith("man") ? `${noun.slice(0, -2)}en` : (irregularPlurals.get(noun) ?? withS(noun));
}

/** The base, the past, and the participle where it differs. */
const strongVerbs = list(`
  bite/bit/bitten, catch/caught, see/saw/seen, hit/hit, find/found, meet/met, beat/beat/beaten, choose/chose/chosen, sting/stung
  shoot/shot, eat/ate/eaten, write/wrote/written, read/read, break/broke/broken, build/built, buy/bought, sell/sold, make/made
  steal/stole/stolen, throw/threw/thrown, take/took/taken, draw/drew/drawn, sing/sang/sung, drive/drove/driven, cut/cut, lose/lost
  win/won, hide/hid/hidden, hold/held, drink/drank/drunk, ride/rode/ridden, strike/struck, tear/tore/torn, wear/wore/worn, dig/dug
  shake/shook/shaken, sweep/swept, bend/bent, blow/blew/blown, bring/brought, fly/flew/flown, forget/forgot/forgotten, hear/heard
  freeze/froze/frozen, grind/ground, grow/grew/grown, hang/hung, hurt/hurt, keep/kept, know/knew/known, lead/led, leave/left
  light/lit, ring/rang/rung, shut/shut, sink/sank/sunk, spend/spent, spin/spun, split/split, spread/spread, swing/swung
  understand/understood, wake/woke/woken, weave/wove/woven, fight/fought, lay/laid, seek/sought, slay/slew/slain, bind/bound`);
export const givingVerbs = list("give/gave/given, send/sent, hand, offer, lend/lent, show/showed/shown, sell/sold");
export const plainVerbs = list(`
  sleep/slept, run/ran/run, swim/swam/swum, sing/sang/sung, bark, laugh, cry, dance, jump, smile, work, walk, shout, sneeze, wait`);

const doubling = new Set(
  Object.entries(wink.wnVerbExceptions).flatMap(([form, base]) => (form === `${base}${base.at(-1)}ed` ? [base] : [])),
);
const irregular = new Set(
  Object.entries(wink.wnVerbExceptions).flatMap(([form, base]) => (/(?:ed|ing|s)$/.test(form) ? [] : [base])),
);

/** The form of a verb for a Penn tag. `entry` is a base, or an item like those of `strongVerbs`. */
export function verbForm(entry: string, tag: string): string {
  const [base, strongPast, participle = strongPast] = entry.split("/");
  const stem = doubling.has(base) || /^(?:cut|hit|shut|split)$/.test(base) ? base + base.at(-1) : base;
  const past = `${stem.replace(/(?<=[^aeiou])y$/, "i").replace(/e$/, "")}ed`;
  const gerund = `${stem.replace(/(?<!e)e$/, "")}ing`;
  return { VBD: strongPast ?? past, VBN: participle ?? past, VBZ: withS(base), VBG: gerund }[tag] ?? base;
}

/** Verbs of action, less those whose subject and object the corpus labels otherwise than A0 and A1. */
export function transitiveVerbs(corpus: readonly Sentence[]): { strong: string[]; weak: string[] } {
  const votes = new Map<string, number>();
  for (const { tokens, predicates = [] } of corpus) {
    for (const { token, arguments: all } of predicates) {
      const { lemma } = tokens[token - 1];
      const roleOf = (relation: string): string | undefined =>
        all.find(({ head }) => tokens[head - 1].head === token && tokens[head - 1].deprel === relation)?.role;
      const [subject = "A0", object] = [roleOf("nsubj"), roleOf("obj")];
      if (object) votes.set(lemma, (votes.get(lemma) ?? 0) + (subject === "A0" && object === "A1" ? 1 : -2));
    }
  }
  const inUse = (lemma: string): boolean => ["VB", "VBD", "VBZ"].some((tag) => verbForm(lemma, tag) in wink.lexicon);
  const actions = withSense(/^verb\.(?:contact|consumption|creation|competition|possession|perception|body|emotion)/);
  const attested = withSense(/^verb/).filter((lemma) => (votes.get(lemma) ?? 0) > 1);
  const weak = [...new Set([...actions.filter(inUse), ...attested])].filter(
    (lemma) =>
      !irregular.has(lemma) &&
      (votes.get(lemma) ?? 0) >= 0 &&
      /^(?:NN|VB|$)/.test(wink.lexicon[lemma]?.[0] ?? "") &&
      !strongVerbs.some((entry) => entry.startsWith(`${lemma}/`)),
  );
  return { strong: strongVerbs, weak };
}

const countable = (lemma: string): boolean =>
  !/(?:s|ing)$/.test(lemma) && /^(?:NN|$)/.test(wink.lexicon[lemma]?.[0] ?? "");
const nouns = (pattern: RegExp): { common: string[]; any: string[] } => {
  const any = withSense(pattern).filter(countable);
  return { common: any.filter((lemma) => commonAs("NN", lemma) || commonAs("NNS", plural(lemma))), any };
};

export const beings = nouns(/^noun\.(?:person|animal)/);
export const things = nouns(/^noun\.(?:artifact|food|plant|object|body|phenomenon|group)/);
export const adjectives = lemmas.filter((lemma) => commonAs("JJ", lemma) && lemma.length < 8 && !/ed$/.test(lemma));
export const manners = list(
  "quickly, slowly, carefully, quietly, gently, easily, badly, loudly, happily, neatly, eagerly",
);
export const substances = list(
  "water, food, bread, rice, tea, coffee, wood, rain, fire, music, money, meat, cheese, oil, snow",
);
export const places = list(
  "park, kitchen, street, office, forest, school, station, market, yard, hall, field, library, shop",
);
export const tools = list("hammer, stick, brush, spoon, key, stone, pen, rope, net, fork, towel");

export const names = list(`
  John, Mary, Tom, Alice, Bob, Anna, Peter, Sarah, David, Emma, James, Lucy, Paul, Kate, Sam, Nina, Omar, Priya, Carlos, Mei, Hugo
  Ivan, Yuki, Lena, Noah, Olivia, Liam, Zoe, Ravi, Sofia, Ahmed, Greta, Marco, Tina, Felix, Nora, Oscar, Ruby, Victor, Wendy, Lan
  Minh, Rose, Frank, Pat, Sue, Rob, Chuck, Grace, Harry, Ben, Dan, Max, Lily, Nick, Sally, Ted, Tim, Amy, Joe, Henry, Emily, Laura`);
export const surnames = list(`
  Smith, Brown, Baker, Cook, Miller, Nguyen, Garcia, Chen, Patel, Kim, Rossi, Novak, Silva, Tanaka, Okafor, Weber, Hill, Walker`);

/** Every form of every verb, with its other parts of speech, and the common words. What it lacks is hardly a verb. */
export function englishLexicon(): [word: string, pos: string][] {
  const entries = new Set<string>();
  const parts = Object.entries({
    NOUN: /^(?:noun|NNS?$)/,
    ADJ: /^(?:adj|JJ)/,
    ADV: /^(?:adv|RB)/,
    VERB: /^(?:verb|VB)/,
  });
  const add = (form: string, classes: readonly string[]): void => {
    for (const [pos, pattern] of parts) if (classes.some((name) => pattern.test(name))) entries.add(`${form} ${pos}`);
  };
  for (const lemma of withSense(/^verb/)) {
    add(lemma, sensesOf(lemma));
    for (const tag of irregular.has(lemma) ? ["VBZ", "VBG"] : ["VBZ", "VBG", "VBD"]) add(verbForm(lemma, tag), [tag]);
    if (entries.has(`${lemma} NOUN`)) add(plural(lemma), ["NNS"]);
  }
  for (const form of Object.keys(wink.wnVerbExceptions)) if (/^[a-z]+$/.test(form)) add(form, ["VB"]);
  for (const [form, tags = []] of Object.entries(wink.lexicon)) if (/^[a-z]+$/.test(form)) add(form, tags.slice(0, 1));
  return Array.from(entries, (entry) => entry.split(" ") as [string, string]);
}
