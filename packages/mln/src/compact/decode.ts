// Reads the compact form. Length and checksum are verified first, so what follows trusts the bytes.

import { InputError, type Model, type Rule } from "@markov-logic/logic-core";
import { checksum, type Header, MAGIC, Offset, VERSION, type WeightBits } from "./layout.js";

/** Whether the bytes begin as a compact model does, even one that is cut short. */
export function isCompactModel(bytes: Uint8Array): boolean {
  return bytes.length > 0 && MAGIC.every((byte, i) => i >= bytes.length || bytes[i] === byte);
}

/** The model and metadata that `encodeModel` stored. `file` names the source in errors. */
export function decodeModel(bytes: Uint8Array, file = "the model"): { model: Model; metadata: unknown } {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const fault = findFault(bytes, view);
  if (fault) throw new InputError(`${file} ${fault}`);

  let at = Offset.header + view.getUint32(Offset.headerLength, true);
  const header: Header = JSON.parse(new TextDecoder().decode(bytes.subarray(Offset.header, at)));
  const { constants, bits, metadata, ...stored } = header;
  const rules = stored.rules.map(({ table, ...rule }): Rule => {
    if (!table) return rule;
    const arity = rule.perConstant?.length ?? 0;
    const keys = new Int32Array(table.entries * arity);
    for (let column = 0; column < arity; column++) at = readKeyColumn(bytes, at, keys, column, arity);
    const weights = readWeights(view, at, table.entries, bits, table.step);
    at += (table.entries * bits) / 8;
    return { ...rule, table: { constants, keys, weights } };
  });
  const model: Model = {
    ...stored,
    domains: new Map(stored.domains),
    predicates: new Map(stored.predicates.map((declaration) => [declaration.name, declaration])),
    functions: new Map(stored.functions.map((declaration) => [declaration.name, declaration])),
    rules,
  };
  return { model, metadata };
}

function findFault(bytes: Uint8Array, view: DataView): string | undefined {
  if (bytes.length === 0) return "is empty";
  if (!isCompactModel(bytes)) return "is not a compact model file";
  if (bytes.length < Offset.header) return `is truncated: it has only ${bytes.length} bytes`;
  const version = view.getUint32(Offset.version, true);
  if (version > VERSION) {
    return `was written by a newer release (format version ${version}, and this one reads up to ${VERSION}): upgrade to open it`;
  }
  const length = view.getUint32(Offset.fileLength, true);
  if (bytes.length < length) return `is truncated: it has ${bytes.length} of its ${length} bytes`;
  if (version < 1 || bytes.length > length || checksum(bytes) !== view.getUint32(Offset.checksum, true)) {
    return "is damaged: its contents do not match its checksum";
  }
  return undefined;
}

function readKeyColumn(bytes: Uint8Array, start: number, keys: Int32Array, column: number, arity: number): number {
  let at = start;
  let rank = 0;
  for (let key = column; key < keys.length; key += arity) {
    let code = 0;
    let byte = 0x80;
    for (let shift = 0; byte >= 0x80; shift += 7) {
      byte = bytes[at++];
      code |= (byte & 0x7f) << shift;
    }
    if (code > 0) rank = code - 1;
    keys[key] = rank;
  }
  return at;
}

function readWeights(view: DataView, start: number, count: number, bits: WeightBits, step: number): Float64Array {
  const weights = new Float64Array(count);
  for (let i = 0, at = start; i < count; i++, at += bits / 8) {
    if (bits === 8) weights[i] = step * view.getInt8(at);
    else if (bits === 16) weights[i] = step * view.getInt16(at, true);
    else if (bits === 32) weights[i] = view.getFloat32(at, true);
    else weights[i] = view.getFloat64(at, true);
  }
  return weights;
}
