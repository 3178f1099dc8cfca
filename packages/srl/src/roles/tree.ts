// A sentence's dependency tree in the form that observed predicates read. Node 0 stands above every root.

import { breakCycles } from "../corpus/repairs.js";
import type { Token } from "../sentence.js";
import { fold } from "../text/fold.js";

/** Columns indexed by token number, with words and lemmas folded. */
export class Tree {
  readonly size: number;
  readonly word = ["<s>"];
  readonly lemma = ["<s>"];
  readonly pos = ["<s>"];
  readonly tag = ["<s>"];
  readonly rel = ["<s>"];
  readonly feats = ["_"];
  readonly head: Int32Array;
  readonly depth: Int32Array;
  readonly children: number[][] = [[]];
  /** The first and last token below each node, itself included. */
  readonly first: Int32Array;
  readonly last: Int32Array;
  /** Whether each node has a subject of its own. */
  readonly hasSubject: Uint8Array;
  readonly isPredicate: Uint8Array;

  constructor(tokens: readonly Token[], predicates: readonly number[] = []) {
    const size = tokens.length;
    this.size = size;
    this.head = new Int32Array(size + 1);
    this.hasSubject = new Uint8Array(size + 1);
    this.isPredicate = new Uint8Array(size + 1);
    for (const predicate of predicates) this.isPredicate[predicate] = 1;
    tokens.forEach((token, i) => {
      const word = fold(token.form);
      this.word.push(word);
      this.lemma.push(token.lemma === "_" || token.lemma === token.form ? word : fold(token.lemma));
      this.pos.push(token.upos === "_" ? token.xpos : token.upos);
      this.tag.push(token.xpos === "_" ? token.upos : token.xpos);
      this.rel.push(token.deprel);
      this.feats.push(token.feats);
      this.children.push([]);
      this.head[i + 1] = token.head >= 0 && token.head <= size ? token.head : 0;
    });
    breakCycles(this.head);
    for (let token = 1; token <= size; token++) {
      this.children[this.head[token]].push(token);
      if (isSubject(this.rel[token])) this.hasSubject[this.head[token]] = 1;
    }
    this.depth = new Int32Array(size + 1);
    this.first = new Int32Array(size + 1);
    this.last = new Int32Array(size + 1);
    this.measure(0, 0);
  }

  /** The first child of `node` whose relation, without its subtype, is `relation`; 0 if there is none. */
  child(node: number, relation: string): number {
    for (const child of this.children[node]) if (hasRelation(this.rel[child], relation)) return child;
    return 0;
  }

  /** The lowest node that is above or equal to both. */
  meet(one: number, other: number): number {
    let [a, b] = [one, other];
    while (a !== b) {
      if (this.depth[a] >= this.depth[b]) a = this.head[a];
      else b = this.head[b];
    }
    return a;
  }

  isPunctuation(token: number): boolean {
    return this.pos[token] === "PUNCT";
  }

  /** The value of a morphological feature such as `Case`. */
  feature(token: number, name: string): string | undefined {
    const feats = this.feats[token];
    const at = feats.indexOf(`${name}=`);
    if (at < 0) return undefined;
    const end = feats.indexOf("|", at);
    return feats.slice(at + name.length + 1, end < 0 ? undefined : end);
  }

  private measure(node: number, depth: number): void {
    this.depth[node] = depth;
    this.first[node] = this.last[node] = node;
    for (const child of this.children[node]) {
      this.measure(child, depth + 1);
      this.first[node] = Math.min(this.first[node], this.first[child]);
      this.last[node] = Math.max(this.last[node], this.last[child]);
    }
  }
}

/** Whether `rel` is `relation` or one of its subtypes. */
export function hasRelation(rel: string, relation: string): boolean {
  return rel.startsWith(relation) && (rel.length === relation.length || rel[relation.length] === ":");
}

/** Subjects in Universal Dependencies and in the CoNLL-2009 treebanks. */
export function isSubject(rel: string): boolean {
  return rel.startsWith("subj", 1) || rel === "SBJ" || rel === "SB" || rel === "Sb" || rel === "suj";
}
