// Grammatical notions that a tree only implies: voice, and the deep function of a phrase with respect to a predicate.
//
// "The cat chased it", "it was chased by the cat", "the cat tried to chase it" and "the cat that chased it" all make
// the cat the deep subject, so what training learns about a verb in one construction carries over to the others.

import type { Pair } from "./candidates.js";
import { hasRelation, isSubject, type Tree } from "./tree.js";

/** The Vietnamese words that make the verb after them passive. */
const passiveMarkers = new Set(["bị", "được"]);
const agentMarkers = new Set(["by", "bởi"]);
const relativePronouns = new Set(["that", "which", "who", "whom"]);

/** The bị, được or do of "patient bị (agent) verb", or 0. After a verb, được means "manage to" and marks nothing. */
export function passiveMarker(tree: Tree, verb: number): number {
  for (let token = verb - 1; token > 0 && token >= verb - 8; token--) {
    if (tree.word[token] === "do" && tree.rel[token] === "aux:pass" && tree.pos[token] === "ADP") return token;
    if (passiveMarkers.has(tree.word[token])) {
      return tree.word[token] === "được" && tree.pos[token - 1] === "VERB" && token < verb - 1 ? 0 : token;
    }
    if (tree.pos[token] === "VERB" || tree.isPunctuation(token)) break;
  }
  return 0;
}

/** `active`, `passive`, or `participle` for a past participle with no auxiliary. */
export function voice(tree: Tree, token: number): string {
  if (tree.feature(token, "Voice") === "Pass" || passiveMarker(tree, token) !== 0) return "passive";
  if (tree.children[token].some((child) => tree.rel[child].endsWith("pass"))) return "passive";
  const participle = tree.tag[token] === "VBN" || tree.feats[token].includes("Past|VerbForm=Part");
  if (!participle || tree.child(token, "aux") !== 0) return "active";
  return tree.rel[token] === "conj" && tree.head[token] !== 0 ? voice(tree, tree.head[token]) : "participle";
}

/** The preposition or conjunction that introduces a token's phrase, or 0. */
export function marker(tree: Tree, token: number): number {
  return tree.child(token, "case") || tree.child(token, "mark");
}

/** What the deep function of any candidate depends on, worked out once for a predicate. */
export class Clause {
  readonly voice: string;
  readonly passiveMarker: number;
  /** The head of the clause: the predicate, or the word that it is a copula or auxiliary of. */
  private readonly head: number;
  /** The subject, which may be shared with a clause above, or 0. */
  readonly subject: number;
  /** The noun that the clause modifies, or 0. */
  private readonly antecedent: number;

  constructor(
    private readonly tree: Tree,
    readonly predicate: number,
  ) {
    this.voice = voice(tree, predicate);
    this.passiveMarker = passiveMarker(tree, predicate);
    const helper = hasRelation(tree.rel[predicate], "cop") || hasRelation(tree.rel[predicate], "aux");
    this.head = helper && tree.head[predicate] !== 0 ? tree.head[predicate] : predicate;
    this.subject = this.findSubject();
    let top = this.head;
    while (tree.rel[top] === "xcomp" || (tree.rel[top] === "conj" && !tree.hasSubject[top])) top = tree.head[top];
    this.antecedent = hasRelation(tree.rel[top], "acl") ? tree.head[top] : 0;
  }

  /** `subject`, `object`, another relation with its preposition, or nothing for a token outside the clause. */
  deepFunction({ token }: Pair): string | undefined {
    const { tree } = this;
    if (token === this.antecedent && token !== this.subject) return this.gap();
    if (token === this.head) return "complement";
    if (token !== this.subject && tree.head[token] !== this.head) return undefined;
    const own = this.ownFunction(token);
    return this.antecedent !== 0 && this.isRelativePronoun(token) ? `relative ${own}` : own;
  }

  private ownFunction(token: number): string {
    const { tree } = this;
    const rel = tree.rel[token];
    const passive = this.voice !== "active";
    if (token === this.subject || isSubject(rel)) {
      const agent = this.passiveMarker !== 0 && token > this.passiveMarker;
      return passive && !agent ? "object" : "subject";
    }
    if (rel === "obj" || rel === "dobj") return passive ? "second object" : "object";
    const introducer = marker(tree, token);
    if (introducer === 0) return rel;
    return passive && agentMarkers.has(tree.word[introducer]) ? "subject" : `${rel} ${tree.lemma[introducer]}`;
  }

  private isRelativePronoun(token: number): boolean {
    return relativePronouns.has(this.tree.word[token]) || this.tree.feature(token, "PronType") === "Rel";
  }

  /** The function that a relative clause leaves open for its antecedent. */
  private gap(): string {
    const { tree } = this;
    if (this.subject !== 0 && this.isRelativePronoun(this.subject)) return this.ownFunction(this.subject);
    const pronoun = tree.children[this.head].find((child) => this.isRelativePronoun(child));
    if (pronoun !== undefined && tree.rel[pronoun] !== "mark") return this.ownFunction(pronoun);
    const taken = ["obj", "xcomp", "ccomp"].some((rel) => tree.child(this.head, rel) !== 0);
    return taken || pronoun !== undefined || this.voice !== "active" ? "antecedent" : "object";
  }

  private findSubject(): number {
    const { tree } = this;
    for (let node = this.head; node !== 0; node = tree.head[node]) {
      if (tree.hasSubject[node]) return tree.children[node].findLast((child) => isSubject(tree.rel[child])) ?? 0;
      const rel = tree.rel[node];
      const parent = tree.head[node];
      if (hasRelation(rel, "acl") || rel === "amod") return parent;
      const controller = hasRelation(rel, "xcomp") ? tree.child(parent, "obj") : 0;
      if (controller !== 0 && controller < node) return controller;
      if (!/^(?:xcomp|conj|advcl|ccomp|parataxis|compound:)/.test(rel)) break;
    }
    return 0;
  }
}
