// The true facts of all the worlds as one graph on their constants.

import { type PredicateDeclaration, TupleSet } from "@markov-logic/logic-core";
import type { Rows } from "../pseudo-likelihood/rows.js";
import { DEEP_CONSTANTS } from "./refine.js";
import type { Vocabulary } from "./vocabulary.js";

/** A way through a predicate, from one argument to another. A property leads to a constant, or nowhere (`to` is -1). */
export interface Link {
  readonly declaration: PredicateDeclaration;
  readonly from: number;
  readonly to: number;
  readonly constant?: number;
  /** The link that leads back. */
  readonly reverse: number;
}

/** A node for each constant of each world, and an edge each way for each pair of arguments of a fact. */
export class FactGraph {
  readonly links: Link[] = [];
  /** By node: pairs of a link and the node that it leads to. */
  readonly edges: number[][] = [];
  /** By node: the links of its properties. */
  readonly properties: number[][] = [];
  /** By node: whether it is a value, through which a path may lead only to the head. */
  readonly isValue: boolean[] = [];
  private readonly valueTypes: ReadonlySet<string>;
  private readonly nodes = new TupleSet(3);
  private readonly types: readonly string[];

  constructor(rows: Rows, predicates: readonly PredicateDeclaration[], vocabulary: Vocabulary) {
    this.types = [...new Set(predicates.flatMap(({ types }) => types))];
    this.valueTypes = vocabulary.valueTypes;
    const ways = predicates.map((declaration) => this.addLinks(declaration, vocabulary));
    for (const world of rows.databases.keys()) {
      rows.enter(world);
      for (const [p, { name, types }] of predicates.entries()) {
        const { data, size, arity } = rows.world.relation(name).tuples;
        for (let row = 0; row < size; row++) {
          const nodes = types.map((type, i) => this.addNode(world, type, data[row * arity + i]));
          for (const { link, valued } of ways[p]) {
            const { from, to } = this.links[link];
            const property = to < 0 ? link : valued.get(data[row * arity + to]);
            if (property !== undefined) this.properties[nodes[from]].push(property);
            if (to >= 0) this.edges[nodes[from]].push(link, nodes[to]);
          }
        }
      }
    }
  }

  /** The node of a constant, or -1 if no fact mentions it. */
  node(world: number, type: string, id: number): number {
    return this.nodes.find([world, this.types.indexOf(type), id]);
  }

  private addNode(world: number, type: string, id: number): number {
    const node = this.nodes.add([world, this.types.indexOf(type), id]);
    this.isValue[node] = this.valueTypes.has(type);
    this.edges[node] ??= [];
    this.properties[node] ??= [];
    return node;
  }

  /** A predicate's links, each with the properties that fix its far end. */
  private addLinks(
    declaration: PredicateDeclaration,
    vocabulary: Vocabulary,
  ): { link: number; valued: Map<number, number> }[] {
    const { links } = this;
    const first = links.length;
    const arity = declaration.types.length;
    if (arity === 1) links.push({ declaration, from: 0, to: -1, reverse: -1 });
    for (let from = 0; from < arity; from++) {
      for (let to = 0; to < from; to++) {
        const link = links.length;
        links.push({ declaration, from, to, reverse: link + 1 }, { declaration, from: to, to: from, reverse: link });
      }
    }
    return links.slice(first).map(({ from, to }, i) => {
      const constants = vocabulary.constants(declaration.name, to).slice(0, DEEP_CONSTANTS);
      const add = (constant: number): number => links.push({ declaration, from, to, constant, reverse: -1 }) - 1;
      return { link: first + i, valued: new Map(constants.map((constant) => [constant, add(constant)])) };
    });
  }
}
