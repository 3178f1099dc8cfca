// Plain English sentences from a small grammar, under the conventions of the English Web Treebank. They are
// model-labelled, and supply what web text hardly shows: short clauses in the simple present, and passives with an agent.

import type { Sentence } from "../src/index.js";
import { attach, Chooser, list, type Phrase, sentenceOf, word } from "./phrases.js";

const choose = new Chooser();

const agents = list(`
  cat, dog, mouse/mice, fox/foxes, wolf/wolves, lion, tiger, bear, bird, snake, rabbit, horse, cow, monkey, spider, owl, shark, bee
  boy, girl, man/men, woman/women, child/children, baby/babies, teacher, student, doctor, nurse, farmer, chef, driver, pilot, artist
  writer, singer, player, judge, lawyer, soldier, thief/thieves, hunter, king, queen, neighbor, friend, mother, father, sister, brother
  manager, worker, engineer, scientist, officer, customer, waiter, coach/coaches, guard, editor, author, company/companies, team, robot`);
const things = list(`
  ball, book, letter, cake, apple, sandwich/sandwiches, pizza, window, door, car, bike, house, bridge, fence, wall, picture, song, story/stories
  report, bill, law, plan, vase, cup, plate, box/boxes, key, wallet, phone, computer, tree, flower, bone, egg, shirt, table, roof, boat, poem
  novel, film, game, prize, ticket, package, road, village, room, bottle, toy, gift, cookie, banana, contract, message, puzzle, lamp`);
const names = list(`
  John, Mary, Tom, Alice, Bob, Anna, Peter, Sarah, David, Emma, James, Lucy, Paul, Kate, Sam, Nina, Omar, Priya, Carlos, Mei, Hugo, Ivan
  Yuki, Lena, Noah, Olivia, Liam, Zoe, Ravi, Sofia, Ahmed, Greta, Marco, Tina, Felix, Nora, Oscar, Ruby, Victor, Wendy, Lan, Minh`);
const adjectives = list(
  "big, small, old, young, little, new, red, black, brown, hungry, angry, quick, lazy, tall, clever, famous",
);
const pronouns = list("I/me, you/you, he/him, she/her, we/us, they/them");

/** The base, then the past and the participle where they are not regular. */
const personVerbs = list(`
  chase, bite/bit/bitten, catch/caught, see/saw/seen, love, hate, hit/hit, kick, push, follow, attack, kill, hunt, kiss, hug/hugged, watch
  visit, praise, punish, arrest, rescue, save, invite, hire, examine, find/found, meet/met, like, admire, greet, beat/beat/beaten, defeat
  protect, bother, question, interview, choose/chose/chosen, scold, trap/trapped, sting/stung, scratch, lick, shoot/shot, trust`);
const thingVerbs = list(`
  eat/ate/eaten, write/wrote/written, read/read, break/broke/broken, build/built, buy/bought, sell/sold, steal/stole/stolen, open, close
  paint, cook, bake, wash, clean, fix, repair, throw/threw/thrown, drop/dropped, carry/carried, make/made, take/took/taken, draw/drew/drawn
  sing/sang/sung, drive/drove/driven, cut/cut, plant, design, destroy, sign, approve, publish, deliver, lose/lost, win/won, use, need, want
  hide/hid/hidden, burn, lock, pull, lift, move, solve, discover, invent, order, pick, hold/held, drink/drank/drunk, ride/rode/ridden, smash`);

interface Nominal {
  readonly phrase: Phrase;
  readonly plural: boolean;
}

function common(entries: readonly string[]): Nominal {
  const [lemma, many = `${lemma}s`] = choose.of(entries).split("/");
  const plural = choose.chance(0.3);
  const phrase = plural ? word(many, "NOUN NNS", lemma) : word(lemma, "NOUN NN");
  if (choose.chance(0.15)) attach(phrase, "before", "amod", word(choose.of(adjectives), "ADJ JJ"));
  if (plural && choose.chance(0.5)) return { phrase, plural };
  if (choose.chance(0.15)) attach(phrase, "before", "nmod:poss", word(choose.of(["my", "his", "our"]), "PRON PRP$"));
  else {
    const indefinite = /^[aeiou]/.test((phrase.before[0]?.[1] ?? phrase).form) ? "an" : "a";
    attach(phrase, "before", "det", word(!plural && choose.chance(0.3) ? indefinite : "the", "DET DT"));
  }
  return { phrase, plural };
}

function person(subject: boolean): Nominal {
  if (choose.chance(0.22)) return { phrase: word(choose.of(names), "PROPN NNP"), plural: false };
  if (choose.chance(0.88)) return common(agents);
  const [nominative, objective] = choose.of(pronouns.slice(subject ? 1 : 0)).split("/");
  return { phrase: word(subject ? nominative : objective, "PRON PRP", nominative), plural: !nominative.endsWith("he") };
}

function inflected(entry: string, tag: string): Phrase {
  const [base, past = `${base.replace(/e$/, "")}ed`, participle = past] = entry.split("/");
  const doubled = past.endsWith("ed") && past.length === base.length + 3 ? past.slice(0, -2) : base.replace(/e$/, "");
  const third = base.replace(/(?<=[^aeiou])y$/, "ie").replace(/(?<=ch|sh|s|x)$/, "e");
  const gerund = base === "see" ? "seeing" : `${/^(?:hit|cut|win)$/.test(base) ? base + base.at(-1) : doubled}ing`;
  const form = { VBD: past, VBN: participle, VBZ: `${third}s`, VBG: gerund }[tag] ?? base;
  return { ...word(form, `VERB ${tag}`, base), roles: [] };
}

/** Auxiliaries other than modals are predicates with no roles. */
const auxiliary = (form: string, tag: string, lemma: string): Phrase => ({
  ...word(form, `AUX ${tag}`, lemma),
  roles: [],
});

function be(plural: boolean, past: boolean): Phrase {
  if (past) return auxiliary(plural ? "were" : "was", "VBD", "be");
  return plural ? auxiliary("are", "VBP", "be") : auxiliary("is", "VBZ", "be");
}

function active(entry: string, animate: boolean): Phrase {
  const { phrase, plural } = person(true);
  const present = plural ? "VBP" : "VBZ";
  const tag = choose.of([present, present, present, "VBD", "VBD", "VBD", "VBG", "VB"]);
  const verb = inflected(entry, tag);
  if (tag === "VBG") attach(verb, "before", "aux", be(plural, choose.chance(0.3)));
  if (tag === "VB") attach(verb, "before", "aux", word("will", "AUX MD"), "AM-MOD");
  attach(verb, "after", "obj", (animate ? person(false) : common(things)).phrase, "A1");
  return attach(verb, "before", "nsubj", phrase, "A0");
}

function passive(entry: string, animate: boolean): Phrase {
  const { phrase, plural } = animate ? person(true) : common(things);
  const verb = attach(inflected(entry, "VBN"), "before", "aux:pass", be(plural, choose.chance(0.75)));
  if (choose.chance(0.85)) {
    attach(verb, "after", "obl", attach(person(false).phrase, "before", "case", word("by", "ADP IN")), "A0");
  }
  return attach(verb, "before", "nsubj:pass", phrase, "A1");
}

/** `count` sentences, the same on every run. */
export function englishSentences(count: number): Sentence[] {
  return Array.from({ length: count }, (_, i) => {
    const animate = choose.chance(0.45);
    const clause = (choose.chance(0.65) ? active : passive)(choose.of(animate ? personVerbs : thingVerbs), animate);
    return sentenceOf(`plain-${i + 1}`, clause);
  });
}
