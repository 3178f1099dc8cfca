// Plain Vietnamese sentences from a small grammar, under the conventions of the Tatoeba corpus. They are model-labelled,
// and supply what its 378 sentences hardly show: passives with an agent, classifiers, and everyday words.

import type { Sentence } from "../src/index.js";
import { attach, Chooser, list, type Phrase, sentenceOf, word } from "./phrases.js";
import * as words from "./vietnamese-words.js";

const choose = new Chooser();
const onsets = list("b, ch, d, đ, g, kh, l, m, nh, ph, r, s, th, tr, v, x");
const rhymes = list("ạc, ảm, ấp, ẻn, ệch, ịt, ỏi, ốp, ụm, ứt, ưởi, uốt, iếm, oẹt, ẳng, ùi, ẫy, ợp");

/** Now and then a made-up word, so that the stages learn to read an unknown word from its place. */
function orUnknown(form: string): string {
  return choose.chance(0.04) ? choose.of(onsets) + choose.of(rhymes) : form;
}

const noun = (form: string): Phrase => word(form, "NOUN N");
const adverb = (form: string): Phrase => word(form, "ADV ADV");
const verb = (form: string): Phrase => ({ ...word(orUnknown(form), "VERB V"), roles: [] });
const introduced = (preposition: string, phrase: Phrase): Phrase =>
  attach(phrase, "before", "case", word(preposition, "ADP PRE"));

function modified(head: Phrase, classifier?: string): Phrase {
  const counted = choose.chance(0.2);
  if (classifier && (counted || choose.chance(0.65))) attach(head, "before", "det:clf", word(classifier, "NOUN Nc"));
  if (counted && choose.chance(0.3)) attach(head, "before", "det", word(choose.of(["những", "các"]), "DET DET"));
  else if (counted) attach(head, "before", "nummod", word(choose.of(["một", "một", "một", "hai", "ba"]), "NUM NUM"));
  if (choose.chance(0.12)) attach(head, "after", "amod", word(choose.of(words.adjectives), "ADJ ADJ"));
  if (counted) return head;
  if (choose.chance(0.15))
    attach(head, "after", "det:pmod", word(choose.of(["này", "này", "đó", "kia", "ấy"]), "PRON PRO"));
  else if (choose.chance(0.1)) attach(head, "after", "nmod:poss", introduced("của", pronoun()));
  return head;
}

function pronoun(): Phrase {
  if (choose.chance(0.65)) return word(choose.of(words.pronouns), "PRON PRO");
  const title = noun(choose.of(["anh", "cô", "chị", "ông", "bà", "cậu"]));
  return attach(title, "after", "det:pmod", word(choose.of(["ấy", "ấy", "ta"]), "PRON PRO"));
}

function person(): Phrase {
  if (choose.chance(0.2)) return pronoun();
  if (choose.chance(0.07)) {
    const given = words.names.filter((name) => !name.includes(" "));
    const middle = choose.chance(0.5) ? words.middleNames : given;
    return word([choose.of(words.surnames), choose.of(middle), orUnknown(choose.of(given))].join(" "), "NOUN NNP");
  }
  if (choose.chance(0.25)) {
    const name = word(choose.of(words.names), "NOUN NNP");
    return choose.chance(0.8)
      ? name
      : attach(noun(choose.of(["anh", "chị", "ông", "bà", "cô"])), "after", "nmod", name);
  }
  const head = noun(orUnknown(choose.of(words.people)));
  if (choose.chance(0.12)) return attach(head, "after", "det:pmod", word("tôi", "PRON PRO"));
  if (!head.form.includes(" ") || choose.chance(0.5)) return head;
  return modified(head, choose.chance(0.25) ? choose.of(["người", "người", "vị"]) : undefined);
}

const animal = (): Phrase =>
  modified(noun(orUnknown(choose.of(words.animals))), choose.of(["con", "con", "con", "con", "chú", "đàn"]));

function thing(entry: string): Phrase {
  const [classifier, name] = entry.includes("/") ? entry.split("/") : [undefined, entry];
  return classifier || choose.chance(0.5) ? modified(noun(orUnknown(name)), classifier) : noun(orUnknown(name));
}

/** A verb with its agent and patient, not yet put in order. */
function event(): [agent: Phrase, action: Phrase, patient: Phrase] {
  if (choose.chance(0.14))
    return [animal(), verb(choose.of(words.animalVerbs)), choose.chance(0.8) ? animal() : person()];
  if (choose.chance(0.36))
    return [person(), verb(choose.of(words.personVerbs)), choose.chance(0.9) ? person() : animal()];
  const { verbs, things } = choose.of(words.actions.flatMap((action) => action.verbs.map(() => action)));
  const other = choose.chance(0.15) ? noun(choose.of([...words.groups, ...words.forces, ...words.animals])) : undefined;
  return [other ?? person(), verb(choose.of(verbs)), thing(choose.of(things))];
}

function addResult(action: Phrase): void {
  if (choose.chance(0.08)) attach(action, "after", "compound:svc", word(choose.of(words.results), "VERB V"));
}

function addAspect(action: Phrase): void {
  if (choose.chance(0.1)) attach(action, "before", "advmod:neg", adverb(choose.of(["không", "chưa"])), "AM-NEG");
  else if (choose.chance(0.35)) {
    attach(action, "before", "advmod", adverb(choose.of(["đã", "đã", "đang", "sẽ", "vừa"])), "AM-TMP");
  }
}

function addCircumstances(action: Phrase): Phrase {
  if (choose.chance(0.12)) {
    const place = introduced(choose.of(["ở", "trong", "tại"]), noun(choose.of(words.places)));
    attach(action, "after", "obl", place, "AM-LOC");
  }
  if (choose.chance(0.12)) {
    attach(action, choose.chance(0.6) ? "before" : "after", "obl:tmod", noun(choose.of(words.times)), "AM-TMP");
  }
  return action;
}

function withSubject(action: Phrase, agent: Phrase): Phrase {
  addAspect(action);
  return attach(action, "before", "nsubj", agent, "A0");
}

function active(): Phrase {
  const [agent, action, patient] = event();
  addResult(action);
  return withSubject(attach(action, "after", "obj", patient, "A1"), agent);
}

/** "patient bị agent verb", "patient được verb bởi agent", "patient do agent verb", or with no agent. */
function passive(): Phrase {
  const [agent, action, patient] = event();
  addResult(action);
  const inside = choose.chance(0.62);
  if (inside) attach(action, "before", "nsubj", agent, "A0");
  else if (choose.chance(0.45)) attach(action, "after", "obl", introduced("bởi", agent), "A0");
  const marker = inside && choose.chance(0.18) ? word("do", "ADP PRE") : word(choose.of(["bị", "được"]), "VERB V");
  addAspect(attach(action, "before", "aux:pass", marker));
  return attach(action, "before", "nsubj:pass", patient, "A1");
}

function giving(): Phrase {
  const action = verb(choose.of(words.givingVerbs));
  const gift = thing(choose.of(choose.of([words.actions[2], words.actions[4]]).things));
  const giftFirst = choose.chance(0.5);
  if (giftFirst) attach(action, "after", "obj", gift, "A1");
  attach(action, "after", "obl:iobj", giftFirst || choose.chance(0.4) ? introduced("cho", person()) : person(), "A2");
  if (!giftFirst) attach(action, "after", "obj", gift, "A1");
  return withSubject(action, person());
}

function intransitive(): Phrase {
  return withSubject(verb(choose.of(words.plainVerbs)), choose.chance(0.8) ? person() : animal());
}

/** A word of direction as the main verb. The corpus has these mostly as particles. */
function motion(): Phrase {
  const action = verb(choose.of(list("ra, ra, vào, về, đến, tới, lên, xuống, qua, sang, đi")));
  attach(action, "after", "obj", noun(choose.of(words.places)), "A4");
  return withSubject(action, choose.chance(0.85) ? person() : animal());
}

/** Two verbs with one agent: joined by và or rồi, or the second the purpose of the first. */
function chained(): Phrase {
  const [agent, first, patient] = event();
  const [, second, other] = event();
  attach(first, "after", "obj", patient, "A1");
  attach(second, "after", "obj", other, "A1").roles?.push(["A0", agent]);
  if (choose.chance(0.3)) {
    attach(first, "after", "advcl:objective", attach(second, "before", "mark:pcomp", word("để", "ADP PRE")), "AM-PRP");
  } else attach(first, "after", "conj", attach(second, "before", "cc", word(choose.of(["và", "rồi"]), "CCONJ CC")));
  return withSubject(first, agent);
}

/** A command, whose subject is dropped. */
function command(): Phrase {
  const [, action, patient] = event();
  attach(action, "after", "obj", patient, "A1");
  return choose.chance(0.6) ? attach(action, "before", "advmod", adverb("hãy")) : action;
}

function reported(): Phrase {
  const clause = choose.of([active, passive])();
  if (choose.chance(0.7)) attach(clause, "before", "mark", word(choose.of(["rằng", "là"]), "SCONJ C"));
  const saying = verb(choose.of(["nói", "nghĩ", "biết", "tin"]));
  return withSubject(attach(saying, "after", "ccomp", clause, "A1"), person());
}

/** `count` sentences, the same on every run. */
export function vietnameseSentences(count: number): Sentence[] {
  const often = [active, active, active, passive, passive, passive];
  const kinds = [...often, ...often, active, giving, giving, intransitive, motion, chained, command, reported];
  return Array.from({ length: count }, (_, i) => sentenceOf(`plain-${i + 1}`, addCircumstances(choose.of(kinds)())));
}

/** Every listed word but the names, with its part of speech. */
export function vietnameseLexicon(): [word: string, pos: string][] {
  const things = words.actions.flatMap((action) => action.things.map((entry) => entry.replace(/.*\//, "")));
  const verbs = [words.personVerbs, words.animalVerbs, words.givingVerbs, words.plainVerbs];
  const classes = [
    ["NOUN", [words.people, words.groups, words.animals, words.forces, words.times, words.places, things].flat()],
    ["VERB", [...verbs.flat(), ...words.actions.flatMap((action) => action.verbs)]],
    ["ADJ", words.adjectives],
    ...Object.entries(words.otherWords),
  ] as const;
  return classes.flatMap(([pos, forms]) => [...new Set(forms)].map((form): [string, string] => [form, pos]));
}
