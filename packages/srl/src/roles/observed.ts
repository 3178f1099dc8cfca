// The observed predicates of role labelling: what a formula may know about a predicate, a candidate and the pair.

import { type Attributes, bin, declare, type Facts, observe } from "../engine/facts.js";
import type { Pair } from "./candidates.js";
import { Clause, marker, voice } from "./grammar.js";
import { isSubject, type Tree } from "./tree.js";

const none = "-";

function lemmaOr(tree: Tree, token: number): string {
  return token === 0 ? none : tree.lemma[token];
}

const coreRelation = /^(?:[nc]subj|i?obj|[cx]comp|expl|SBJ|OBJ|OPRD|PRD)/;

function frame(tree: Tree, token: number): string {
  let [before, after] = ["", ""];
  for (const child of tree.children[token]) {
    if (!coreRelation.test(tree.rel[child])) continue;
    if (child < token) before += `${tree.rel[child]} `;
    else after += ` ${tree.rel[child]}`;
  }
  return `${before}*${after}`;
}

/** The words that introduce a phrase, such as "out of" or "so that". */
function markers(tree: Tree, token: number): string {
  let words = "";
  for (const child of tree.children[token]) {
    if (tree.rel[child] !== "case" && tree.rel[child] !== "mark") continue;
    words += words === "" ? tree.lemma[child] : ` ${tree.lemma[child]}`;
    for (const part of tree.children[child]) if (tree.rel[part] === "fixed") words += ` ${tree.lemma[part]}`;
  }
  return words || none;
}

/** The complements to the right of a predicate, with their prepositions. */
function complements(tree: Tree, token: number): string {
  let found = "*";
  for (const child of tree.children[token]) {
    const rel = tree.rel[child];
    if (child < token) continue;
    if (rel === "obl" || rel === "nmod") found += ` ${lemmaOr(tree, marker(tree, child))}`;
    else if (rel === "compound:prt") found += ` ${tree.lemma[child]}`;
    else if (rel === "xcomp") found += ` ${tree.pos[child]}`;
    else if (coreRelation.test(rel)) found += ` ${rel}`;
  }
  return found;
}

const statuses = ["plain", "under a predicate", "predicate", "predicate under a predicate"];

/** Of any token. */
const ofToken: Attributes<Tree> = {
  Word: (tree, token) => tree.word[token],
  Lemma: (tree, token) => tree.lemma[token],
  Pos: (tree, token) => tree.pos[token],
  Tag: (tree, token) => tree.tag[token],
  Rel: (tree, token) => tree.rel[token],
  Marker: markers,
  Frame: frame,
  /** Whether the token and its parent are predicates, which tells light verbs from full ones. */
  Status: (tree, token) => statuses[2 * tree.isPredicate[token] + tree.isPredicate[tree.head[token]]],
  ParentLemma: (tree, token) => tree.lemma[tree.head[token]],
  PosBefore: (tree, token) => tree.pos[token - 1],
  PosAfter: (tree, token) => tree.pos[token + 1] ?? none,
  WordBefore: (tree, token) => tree.word[token - 1],
  WordAfter: (tree, token) => tree.word[token + 1] ?? none,
};

const ofPredicate: Attributes<Tree> = {
  Voice: voice,
  Particle: (tree, token) => {
    const particle = tree.children[token].find((child) => tree.rel[child].startsWith("compound:"));
    return lemmaOr(tree, particle ?? 0);
  },
  ObjectLemma: (tree, token) => lemmaOr(tree, tree.child(token, "obj")),
  ObjectStatus: (tree, token) => {
    const object = tree.child(token, "obj");
    return object === 0 ? none : statuses[2 * tree.isPredicate[object]];
  },
  Complements: complements,
  /** Shared by a verb and its nouns, as in "decide" and "decision". */
  Stem: (tree, token) => tree.lemma[token].slice(0, 4),
  Ending: (tree, token) => tree.lemma[token].slice(-3),
};

const ofCandidate: Attributes<Tree> = {
  FirstWord: (tree, token) => tree.word[tree.first[token]],
  LastLemma: (tree, token) => (tree.last[token] > token ? tree.lemma[tree.last[token]] : undefined),
  Modifier: (tree, token) => lemmaOr(tree, tree.children[token].findLast((child) => child < token) ?? 0),
  EdgeBefore: (tree, token) => tree.tag[tree.first[token] - 1],
  EdgeAfter: (tree, token) => tree.tag[tree.last[token] + 1] ?? none,
  Case: (tree, token) => tree.feature(token, "Case"),
  Suffix: (tree, token) => tree.word[token].slice(-2),
};

/** The labels met on the way from the predicate up to the top (`^`), then down to the candidate (`/`). */
export function pathOf(tree: Tree, { predicate, token, top }: Pair, labels: readonly string[]): string {
  let [up, down] = ["", ""];
  for (let node = predicate; node !== top; node = tree.head[node]) up += `${labels[node]}^`;
  for (let node = token; node !== top; node = tree.head[node]) down = `/${labels[node]}${down}`;
  return up + down;
}

function countBetween({ predicate, token }: Pair, counts: (token: number) => boolean): number {
  let count = 0;
  const end = Math.max(predicate, token);
  for (let at = Math.min(predicate, token) + 1; at < end && count < 3; at++) if (counts(at)) count++;
  return count;
}

const before = Array.from({ length: 22 }, (_, distance) => `-${bin(distance)}`);
const after = Array.from({ length: 22 }, (_, distance) => `+${bin(distance)}`);
const shapes = Array.from({ length: 36 }, (_, i) => `${Math.floor(i / 6)} up ${i % 6} down`);

const ofPair: Readonly<Record<string, (tree: Tree, pair: Pair, clause: Clause) => string | undefined>> = {
  Function: (_, pair, clause) => clause.deepFunction(pair),
  Link: (_, pair, clause) => clause.deepFunction(pair)?.split(" ")[0] ?? none,
  Path: (tree, pair) => pathOf(tree, pair, tree.rel),
  PosPath: (tree, pair) => pathOf(tree, pair, tree.pos),
  Ascent: (tree, pair) => pathOf(tree, { ...pair, token: pair.top }, tree.rel),
  /** Where the candidate stands against the subject of its own clause. */
  Field: (tree, { token, top }) => {
    const subject = tree.children[top].find((child) => isSubject(tree.rel[child])) ?? 0;
    return token > top ? "after" : subject === 0 ? "before" : token <= subject ? "front" : "middle";
  },
  Shape: (_, { up, down }) => shapes[6 * Math.min(up, 5) + Math.min(down, 5)],
  Side: (_, { predicate, token }) => (token < predicate ? "left" : "right"),
  Distance: (_, { predicate, token }) =>
    (token < predicate ? before : after)[Math.min(Math.abs(token - predicate), 21)],
  VerbsBetween: (tree, pair) => bin(countBetween(pair, (at) => tree.pos[at] === "VERB")),
  NounsBetween: (tree, pair) => bin(countBetween(pair, (at) => /^(?:NOUN|PRO)/.test(tree.pos[at]))),
  PredicatesBetween: (tree, pair) => bin(countBetween(pair, (at) => tree.isPredicate[at] === 1)),
  SubjectsBetween: (tree, pair) => bin(countBetween(pair, (at) => isSubject(tree.rel[at]))),
  /** How many tokens with the candidate's relation stand nearer to the predicate, wherever they are attached. */
  Rank: (tree, pair) => bin(countBetween(pair, (at) => tree.rel[at] === tree.rel[pair.token])),
  /** The same, among the candidate's siblings. */
  Rivals: (tree, pair) =>
    bin(countBetween(pair, (at) => tree.head[at] === tree.head[pair.token] && tree.rel[at] === tree.rel[pair.token])),
  /** For a candidate from a clause above, whether the predicate has a dependent of its own with that relation. */
  Owned: (tree, { predicate, token, up }) =>
    up > 0 && tree.children[predicate].some((child) => tree.rel[child] === tree.rel[token]) ? "yes" : "no",
  /** The word that joins the two, such as a control verb. */
  TopLemma: (tree, { top, up }) => (up > 0 ? tree.lemma[top] : undefined),
  TopFrame: (tree, { top, up }) => (up > 0 ? frame(tree, top) : undefined),
  /** Whether a clause on the way up has a subject already; a dropped subject is looked for where none has. */
  Subject: (tree, { predicate, token, top }) => {
    for (let node = predicate; node !== top; node = tree.head[node]) {
      if (tree.hasSubject[node]) return node === predicate ? "own" : "nearer";
    }
    if (isSubject(tree.rel[token])) return "this";
    return tree.hasSubject[top] ? "top" : "none";
  },
  /** Where the candidate stands in "patient bị agent verb". */
  PassiveSlot: (_, { predicate, token }, { passiveMarker }) => {
    if (passiveMarker === 0) return undefined;
    return token < passiveMarker
      ? "before"
      : token === passiveMarker
        ? "marker"
        : token < predicate
          ? "inside"
          : "after";
  },
};

/** The declarations of every observed predicate, as `.mln` text. */
export function roleDeclarations(): string {
  return [
    "*Candidate(token, token)\n*Shares(token, token, token)",
    declare(Object.keys({ ...ofToken, ...ofPredicate, ...ofCandidate }), "token"),
    declare(Object.keys(ofPair), "token, token"),
  ].join("\n");
}

/** States all that is observed about the given pairs. */
export function observePairs(facts: Facts, tree: Tree, pairs: readonly Pair[]): void {
  const predicates = new Set<number>();
  const tokens = new Set<number>();
  const candidate = facts.writer("Candidate");
  for (const { predicate, token } of pairs) {
    candidate?.holds(predicate, token);
    predicates.add(predicate);
    tokens.add(token);
  }
  observe(facts, ofPredicate, tree, [...predicates]);
  observe(facts, ofCandidate, tree, [...tokens]);
  for (const predicate of predicates) tokens.add(predicate);
  observe(facts, ofToken, tree, [...tokens]);
  const clauses: Clause[] = [];
  for (const predicate of predicates) clauses[predicate] = new Clause(tree, predicate);
  for (const name in ofPair) {
    const writer = facts.writer(name);
    if (!writer) continue;
    const attribute = ofPair[name];
    for (const pair of pairs)
      writer.between(pair.predicate, pair.token, attribute(tree, pair, clauses[pair.predicate]));
  }
  // Serial, coordinated and controlled verbs. Each verb has one link, to its parent, so the network stays a tree.
  const shares = facts.writer("Shares");
  for (const second of predicates) {
    const { subject } = clauses[second];
    const first = tree.head[second];
    if (subject !== 0 && clauses[first]?.subject === subject) shares?.holds(first, second, subject);
  }
}

/** States what predicate identification may know about each of the tokens. */
export function observeTokens(facts: Facts, tree: Tree, tokens: readonly number[]): void {
  observe(facts, { ...ofToken, ...ofPredicate }, tree, tokens);
}

/** Each observed predicate as an atom about the predicate `p`, the candidate `a` or both. */
export function observedAtoms(): string[] {
  const atoms = (attributes: object, positions: string): string[] =>
    Object.keys(attributes).map((name) => `${name}(${positions}, +x)`);
  return [
    ...atoms(ofPair, "p, a"),
    ...atoms({ ...ofToken, ...ofCandidate }, "a"),
    ...atoms({ ...ofToken, ...ofPredicate }, "p"),
  ];
}
