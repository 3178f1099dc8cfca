// Writes a model in the compact form: declarations and formulas as JSON, weight tables as columns of small integers.

import { type Model, OptionError, type WeightTable } from "@markov-logic/logic-core";
import { checksum, type Header, MAGIC, Offset, type StoredRule, VERSION, type WeightBits } from "./layout.js";

/** How to shrink a model's tables. The defaults lose nothing. Weights outside tables are always kept exactly. */
export interface EncodeOptions {
  /** Drops table weights whose magnitude is below this. */
  readonly prune?: number;
  /** With 8 or 16, a table's weights are rounded to equal steps up to its largest. Default 64. */
  readonly bits?: WeightBits;
  /** Any JSON value, which `decodeModel` hands back. */
  readonly metadata?: unknown;
}

/** The part of a table that is stored. */
interface Selection {
  readonly table: WeightTable;
  readonly arity: number;
  readonly entries: Int32Array;
  readonly step: number;
}

const LONGEST_VARINT = 5;

/** The model as the bytes of a compact file, which `decodeModel` and every `mln` command read. */
export function encodeModel(model: Model, options: EncodeOptions = {}): Uint8Array {
  const { prune = 0, bits = 64, metadata } = options;
  if (![8, 16, 32, 64].includes(bits)) throw new OptionError(`bits must be 8, 16, 32 or 64, not ${bits}`);
  if (!(prune >= 0)) throw new OptionError(`prune must be at least 0, not ${prune}`);

  const selections: Selection[] = [];
  const rules = model.rules.map(unlocated).map(({ table, ...rule }): StoredRule => {
    if (!table) return rule;
    const selection = select(table, rule.perConstant?.length ?? 0, prune, bits);
    selections.push(selection);
    return { ...rule, table: { entries: selection.entries.length, step: selection.step } };
  });
  const { constants, ranks } = rankConstants(selections);
  const header: Header = {
    ...model,
    domains: [...model.domains],
    predicates: [...model.predicates.values()].map(unlocated),
    functions: [...model.functions.values()].map(unlocated),
    rules,
    constants,
    bits,
    metadata,
  };
  const json = new TextEncoder().encode(JSON.stringify(header));

  let room = Offset.header + json.length;
  for (const { entries, arity } of selections) room += entries.length * (arity * LONGEST_VARINT + bits / 8);
  const bytes = new Uint8Array(room);
  bytes.set(MAGIC);
  bytes.set(json, Offset.header);
  let end = Offset.header + json.length;
  for (const selection of selections) {
    end = writeKeys(selection, ranks.get(selection.table.constants) as Int32Array, bytes, end);
    end = writeWeights(selection, bits, new DataView(bytes.buffer), end);
  }

  const file = bytes.slice(0, end);
  const view = new DataView(file.buffer);
  view.setUint32(Offset.version, VERSION, true);
  view.setUint32(Offset.fileLength, end, true);
  view.setUint32(Offset.headerLength, json.length, true);
  view.setUint32(Offset.checksum, checksum(file), true);
  return file;
}

/** Locations would carry the paths of the writer's machine. */
function unlocated<Item extends { readonly location?: unknown }>(item: Item): Item {
  return { ...item, location: undefined };
}

function select(table: WeightTable, arity: number, prune: number, bits: WeightBits): Selection {
  const { weights } = table;
  let largest = 0;
  for (let entry = 0; entry < weights.length; entry++) largest = Math.max(largest, Math.abs(weights[entry]));
  const step = bits > 16 ? 0 : largest / (2 ** (bits - 1) - 1) || 1;
  const smallest = Math.max(prune, step / 2);
  const entries = new Int32Array(weights.length);
  let count = 0;
  for (let entry = 0; entry < weights.length; entry++) {
    if (Math.abs(weights[entry]) >= smallest) entries[count++] = entry;
  }
  return { table, arity, entries: entries.subarray(0, count), step };
}

/** Orders the constants by use, so that common ones take one byte. Tables may share one list of constants. */
function rankConstants(selections: readonly Selection[]): {
  constants: string[];
  ranks: Map<readonly string[], Int32Array>;
} {
  const uses = new Map<readonly string[], Int32Array>();
  for (const { table, arity, entries } of selections) {
    const counts = uses.get(table.constants) ?? new Int32Array(table.constants.length);
    uses.set(table.constants, counts);
    for (const entry of entries) for (let i = 0; i < arity; i++) counts[table.keys[entry * arity + i]]++;
  }
  const totals = new Map<string, number>();
  for (const [names, counts] of uses) {
    names.forEach((name, i) => {
      if (counts[i] > 0) totals.set(name, (totals.get(name) ?? 0) + counts[i]);
    });
  }
  const constants = [...totals].sort((a, b) => b[1] - a[1]).map(([name]) => name);
  const rankOf = new Map(constants.map((name, rank) => [name, rank]));
  const ranks = new Map<readonly string[], Int32Array>();
  for (const names of uses.keys()) ranks.set(names, Int32Array.from(names.map((name) => rankOf.get(name) ?? -1)));
  return { constants, ranks };
}

/** Column after column: 0 repeats the entry above, and any other varint is a constant's rank plus one. */
function writeKeys({ table, arity, entries }: Selection, ranks: Int32Array, bytes: Uint8Array, start: number): number {
  let at = start;
  for (let column = 0; column < arity; column++) {
    let above = -1;
    for (let i = 0; i < entries.length; i++) {
      const rank = ranks[table.keys[entries[i] * arity + column]];
      let code = rank === above ? 0 : rank + 1;
      above = rank;
      for (; code >= 0x80; code >>>= 7) bytes[at++] = code | 0x80;
      bytes[at++] = code;
    }
  }
  return at;
}

function writeWeights({ table, entries, step }: Selection, bits: WeightBits, view: DataView, start: number): number {
  let at = start;
  for (let i = 0; i < entries.length; i++, at += bits / 8) {
    const weight = table.weights[entries[i]];
    if (bits === 8) view.setInt8(at, Math.round(weight / step));
    else if (bits === 16) view.setInt16(at, Math.round(weight / step), true);
    else if (bits === 32) view.setFloat32(at, weight, true);
    else view.setFloat64(at, weight, true);
  }
  return at;
}
