// Plain English sentences from a small grammar, under the conventions of the English Web Treebank. They are
// model-labelled, and supply what web text hardly shows: short clauses in the simple present, and passives with an agent.
// The vocabulary is so wide that few words come twice, so the stages learn the patterns and not the words.

import type { Sentence } from "../src/index.js";
import * as words from "./english-words.js";
import { attach, Chooser, list, type Phrase, sentenceOf, word } from "./phrases.js";

const choose = new Chooser();
const pronouns = list("I/me, you/you, he/him, she/her, we/us, they/them, it/it");

interface Nominal {
  readonly phrase: Phrase;
  readonly plural: boolean;
}

const noun = (form: string): Phrase => word(form, "NOUN NN");
const name = (form: string): Phrase => word(form, "PROPN NNP");
const determined = (determiner: string, phrase: Phrase): Phrase =>
  attach(phrase, "before", "det", word(determiner, "DET DT"));
const introduced = (preposition: string, phrase: Phrase): Phrase =>
  attach(phrase, "before", "case", word(preposition, "ADP IN"));

function common(kind: typeof words.things): Nominal {
  const lemma = choose.of(choose.chance(0.75) ? kind.common : kind.any);
  const plural = choose.chance(0.35);
  const phrase = plural ? word(words.plural(lemma), "NOUN NNS", lemma) : noun(lemma);
  if (choose.chance(0.06)) attach(phrase, "before", "compound", noun(choose.of(words.things.common)));
  while (choose.chance(0.15)) attach(phrase, "before", "amod", word(choose.of(words.adjectives), "ADJ JJ"));
  if (plural && choose.chance(0.55)) return { phrase, plural };
  if (choose.chance(0.17)) {
    attach(phrase, "before", "nmod:poss", word(choose.of(list("my, my, his, her, our, their, your")), "PRON PRP$"));
  } else if (choose.chance(0.03)) {
    const owner = attach(name(choose.of(words.names)), "after", "case", word("'s", "PART POS"));
    attach(phrase, "before", "nmod:poss", owner);
  } else if (plural && choose.chance(0.15)) {
    attach(phrase, "before", "nummod", word(choose.of(list("two, three, five, ten")), "NUM CD"));
  } else {
    const indefinite = /^[aeiou]/.test((phrase.before[0]?.[1] ?? phrase).form) ? "an" : "a";
    determined(!plural && choose.chance(0.3) ? indefinite : "the", phrase);
  }
  if (choose.chance(0.03)) attach(phrase, "after", "nmod", introduced("of", thing().phrase));
  return { phrase, plural };
}

function thing(): Nominal {
  return choose.chance(0.06) ? { phrase: noun(choose.of(words.substances)), plural: false } : common(words.things);
}

function person(subject: boolean): Nominal {
  if (choose.chance(0.04)) {
    const second = attach(person(false).phrase, "before", "cc", word("and", "CCONJ CC"));
    return { phrase: attach(name(choose.of(words.names)), "after", "conj", second), plural: true };
  }
  if (choose.chance(0.22)) {
    // A rare noun stands for a name that no list has.
    const phrase = name(choose.of(choose.chance(0.7) ? words.names : words.beings.any));
    if (choose.chance(0.15)) attach(phrase, "after", "flat", name(choose.of(words.surnames)));
    return { phrase, plural: false };
  }
  if (choose.chance(0.85)) return common(words.beings);
  const [nominative, objective] = choose.of(pronouns).split("/");
  const phrase = word(subject ? nominative : objective, "PRON PRP", nominative);
  return { phrase, plural: !/^(?:s?he|it)$/.test(nominative) };
}

const agent = (subject: boolean): Nominal => (choose.chance(0.85) ? person(subject) : thing());
const patient = (subject: boolean): Nominal => (choose.chance(0.35) ? person(subject) : thing());

function inflected(entry: string, tag: string): Phrase {
  return { ...word(words.verbForm(entry, tag), `VERB ${tag}`, entry.split("/")[0]), roles: [] };
}

const auxiliaries = {
  be: list("is, are, was, were"),
  have: list("has, have, had, had"),
  do: list("does, do, did, did"),
};

/** Auxiliaries other than modals are predicates with no roles. */
const auxiliary = (form: string, tag: string, lemma: string): Phrase => ({
  ...word(form, `AUX ${tag}`, lemma),
  roles: [],
});

function finite(lemma: keyof typeof auxiliaries, { phrase, plural }: Nominal, past = choose.chance(0.5)): Phrase {
  const first = lemma === "be" && phrase.form === "I";
  const form = first ? (past ? "was" : "am") : auxiliaries[lemma][Number(plural) + 2 * Number(past)];
  return auxiliary(form, past ? "VBD" : plural ? "VBP" : "VBZ", lemma);
}

const modal = (verb: Phrase): Phrase =>
  attach(verb, "before", "aux", word(choose.of(list("will, will, can, must, should")), "AUX MD"), "AM-MOD");

/** A verb in any tense, with its subject. */
function withSubject(entry: string, subject: Nominal): Phrase {
  const present = subject.plural ? "VBP" : "VBZ";
  const tag = choose.of([
    present,
    present,
    present,
    present,
    present,
    "VBD",
    "VBD",
    "VBD",
    "VBD",
    "VBD",
    "VBG",
    "VBN",
    "VB",
    "VB",
  ]);
  const verb = inflected(entry, tag);
  if (tag === "VBG") attach(verb, "before", "aux", finite("be", subject));
  if (tag === "VBN") attach(verb, "before", "aux", finite("have", subject, choose.chance(0.2)));
  if (tag === "VB" && choose.chance(0.3)) {
    return attach(attach(verb, "before", "nsubj", subject.phrase, "A0"), "before", "aux", finite("do", subject));
  }
  if (tag === "VB" && choose.chance(0.5)) modal(verb);
  else if (tag === "VB") {
    attach(verb, "before", "advmod", word(choose.of(["n't", "not"]), "PART RB", "not"), "AM-NEG");
    attach(verb, "before", "aux", finite("do", subject));
  } else if (choose.chance(0.05)) {
    attach(verb, "before", "advmod", word(choose.of(list("often, always, usually, just")), "ADV RB"), "AM-TMP");
  }
  return attach(verb, "before", "nsubj", subject.phrase, "A0");
}

function time(): [relation: string, phrase: Phrase] {
  const period = noun(choose.of(list("night, week, year, morning, day, summer, month, evening")));
  const phrases: [string, Phrase][] = [
    ["obl:tmod", noun(choose.of(list("yesterday, yesterday, today, tomorrow, tonight")))],
    [
      "obl:tmod",
      choose.chance(0.5)
        ? determined(choose.of(["every", "this"]), period)
        : attach(period, "before", "amod", word("last", "ADJ JJ")),
    ],
    [
      "obl",
      choose.chance(0.5)
        ? introduced("in", word("1990", "NUM CD"))
        : introduced("on", name(choose.of(list("Monday, Friday, Sunday")))),
    ],
  ];
  return choose.of(phrases);
}

function addCircumstances(verb: Phrase): Phrase {
  if (choose.chance(0.05)) attach(verb, "after", "advmod", word(choose.of(words.manners), "ADV RB"), "AM-MNR");
  if (choose.chance(0.04)) {
    attach(verb, "after", "obl", introduced("with", determined("a", noun(choose.of(words.tools)))), "AM-MNR");
  }
  if (choose.chance(0.1)) {
    const place = determined("the", noun(choose.of(choose.chance(0.7) ? words.places : words.things.common)));
    attach(verb, "after", "obl", introduced(choose.of(list("in, in, at, on, near")), place), "AM-LOC");
  }
  if (choose.chance(0.14)) attach(verb, choose.chance(0.2) ? "before" : "after", ...time(), "AM-TMP");
  return verb;
}

/** Gives a transitive verb each time. */
type Verbs = () => string;

function active(verbs: Verbs): Phrase {
  return attach(withSubject(verbs(), agent(true)), "after", "obj", patient(false).phrase, "A1");
}

function passive(verbs: Verbs): Phrase {
  const subject = patient(true);
  const verb = inflected(verbs(), "VBN");
  const be = (form: string, tag: string): Phrase => attach(verb, "before", "aux:pass", auxiliary(form, tag, "be"));
  if (choose.chance(0.75)) attach(verb, "before", "aux:pass", finite("be", subject, choose.chance(0.75)));
  else if (choose.chance(0.4)) attach(be("been", "VBN"), "before", "aux", finite("have", subject));
  else if (choose.chance(0.5)) attach(be("being", "VBG"), "before", "aux", finite("be", subject));
  else modal(be("be", "VB"));
  if (choose.chance(0.8)) attach(verb, "after", "obl", introduced("by", agent(false).phrase), "A0");
  return attach(verb, "before", "nsubj:pass", subject.phrase, "A1");
}

function giving(): Phrase {
  const verb = withSubject(choose.of(words.givingVerbs), person(true));
  if (choose.chance(0.6)) {
    return attach(attach(verb, "after", "iobj", person(false).phrase, "A2"), "after", "obj", thing().phrase, "A1");
  }
  attach(verb, "after", "obj", thing().phrase, "A1");
  return attach(verb, "after", "obl", introduced("to", person(false).phrase), "A2");
}

function intransitive(): Phrase {
  return withSubject(choose.of(words.plainVerbs), person(true));
}

/** "The cat that the boy fed", or "that fed the boy", as a subject. */
function relative(verbs: Verbs): Phrase {
  const head = common(words.beings);
  const clause = inflected(verbs(), "VBD");
  const pronoun = choose.chance(0.6) ? word("that", "PRON WDT") : word("who", "PRON WP");
  const gap = choose.of(["A0", "A1"]);
  if (gap === "A0") attach(clause, "after", "obj", patient(false).phrase, "A1");
  else attach(clause, "before", "nsubj", person(true).phrase, "A0");
  attach(clause, "before", gap === "A0" ? "nsubj" : "obj", pronoun, `R-${gap}`).roles?.push([gap, head.phrase]);
  attach(head.phrase, "after", "acl:relcl", clause);
  return attach(withSubject(verbs(), head), "after", "obj", patient(false).phrase, "A1");
}

/** `count` sentences, with the verbs that `corpus` does not speak against. */
export function englishSentences(count: number, corpus: readonly Sentence[] = []): Sentence[] {
  const { strong, weak } = words.transitiveVerbs(corpus);
  const verbs: Verbs = () => choose.of(choose.chance(0.25) ? strong : weak);
  const often = [active, active, active, active, active, active, passive, passive];
  const kinds = [...often, ...often, giving, intransitive, relative];
  return Array.from({ length: count }, (_, i) =>
    sentenceOf(`plain-${i + 1}`, addCircumstances(choose.of(kinds)(verbs))),
  );
}
