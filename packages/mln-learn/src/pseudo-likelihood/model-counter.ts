// The columns of a whole model, in one world after another.

import { type IndexedWorld, type Model, ruleParts } from "@markov-logic/logic-core";
import { ROUNDING } from "./column.js";
import { RuleCounter } from "./differences.js";
import { countViolations, forbidSlots } from "./hard-rules.js";
import type { ParameterColumn } from "./matrix.js";
import { Parameters } from "./parameters.js";
import type { Block, Rows } from "./rows.js";
import { Tally } from "./tally.js";

interface Part {
  readonly counter: RuleCounter;
  readonly source: number;
  readonly share: number;
}

/** Compiles a model's rules once, unless its dialect makes them depend on a world's constants. */
export class ModelCounter {
  readonly parameters: Parameters;
  /** The groundings of hard rules that the worlds so far have broken. */
  violations = 0;
  private parts: readonly Part[] | undefined;

  constructor(
    private readonly model: Model,
    private readonly world: IndexedWorld,
    private readonly skipViolations = false,
  ) {
    this.parameters = new Parameters(model, world.symbols);
  }

  /** Applies the hard rules to one world of `rows`, and returns the soft rules' columns there, while `proceed` allows. */
  columns(rows: Rows, index: number, proceed: (source: number) => boolean = () => true): ParameterColumn[] {
    const blocks = rows.enter(index);
    const parts = this.parts ?? this.compile();
    const { builder } = rows;
    for (const { counter } of parts.filter((part) => part.counter.rule.hard)) {
      this.violations += countViolations(counter, this.model, rows, this.skipViolations);
      forbidSlots(counter, rows, blocks);
    }
    return parts.flatMap((part): ParameterColumn[] => {
      const { counter, source, share } = part;
      if (counter.rule.hard || !proceed(source)) return [];
      if (counter.rule.perConstant?.length) return [this.tableColumn(part, rows, blocks)];
      counter.differences(rows, blocks, (slot, value) => builder.add(slot, share * value));
      return [[builder.take(), this.parameters.of(source, [])]];
    });
  }

  private compile(): Part[] {
    const { model, world } = this;
    let dependsOnWorld = false;
    const parts = ruleParts(model, (type) => {
      dependsOnWorld = true;
      return world.domain(type).names();
    }).map(({ rule, source, share }) => ({ counter: new RuleCounter(rule, model, world), source, share }));
    if (!dependsOnWorld) this.parts = parts;
    return parts;
  }

  private tableColumn({ counter, source, share }: Part, rows: Rows, blocks: readonly Block[]): ParameterColumn {
    const { keys, values } = counter.counter;
    const tally = new Tally(keys.length + 1);
    counter.differences(rows, blocks, (slot, value) => {
      tally.key[0] = slot;
      for (let i = 0; i < keys.length; i++) tally.key[i + 1] = values[keys[i]];
      tally.add(share * value);
    });
    const { data, arity, size } = tally.tuples;
    const entries = new Int32Array(size).map((_, i) => i).filter((i) => Math.abs(tally.sums[i]) > ROUNDING);
    const column = { slots: entries.map((i) => data[i * arity]), values: new Float64Array(entries.length) };
    for (let k = 0; k < entries.length; k++) column.values[k] = tally.sums[entries[k]];
    return [column, entries.map((i) => this.parameters.of(source, data, i * arity + 1))];
  }
}
