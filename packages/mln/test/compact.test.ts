import { readFileSync } from "node:fs";
import { InputError, parseModel, printModel } from "@markov-logic/logic-core";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { decodeModel, encodeModel, isCompactModel } from "../src/index.js";

const TEXT = `tag = {Noun, Verb}
*Word(token, word)
*Length(token)
Tag(token, tag!)
Next(token, token)
2.5 Word(t, +w="mèo") => Tag(t, +g=Noun)
-0.01 Word(t, +w="mèo") => Tag(t, +g=Verb)
1.25 Word(t, +w="bắt") => Tag(t, +g=Verb)
-0.75 Tag(t, Verb) * Length(t)
0.5. Next(s, t) ^ Tag(s, Noun) => Tag(t, Verb)
|t : Tag(t, Verb)| <= 1.
`;
const model = parseModel(TEXT, { file: "/private/place/tags.mln" });
const entriesOf = ({ rules: [{ table }] }) =>
  new Map(
    [...table.weights].map((w, i) => [
      `${table.constants[table.keys[2 * i]]} ${table.constants[table.keys[2 * i + 1]]}`,
      w,
    ]),
  );
const withTable = (entries) => {
  const constants = Array.from({ length: 20_000 }, (_, i) => `C${i}`);
  const keys = Int32Array.from(entries.flatMap((entry) => entry.slice(0, 2)));
  const table = { constants, keys, weights: Float64Array.from(entries, (entry) => entry[2]) };
  return { ...model, rules: [{ ...model.rules[0], table }] };
};

describe("the compact model form", () => {
  it("keeps the model and its metadata, but not the writer's paths", () => {
    const bytes = encodeModel(model, { metadata: { location: "Huế" } });
    const decoded = decodeModel(bytes);
    expect(printModel(decoded.model)).toBe(printModel(model));
    expect(decoded.metadata).toEqual({ location: "Huế" });
    expect(Buffer.from(bytes).includes("private")).toBe(false);
    expect([isCompactModel(bytes), isCompactModel(Buffer.from(TEXT))]).toEqual([true, false]);
  });

  it("still opens a file of version 1", () => {
    const { model: opened } = decodeModel(readFileSync(new URL("fixtures/version-1.mlnb", import.meta.url)));
    expect(printModel(opened)).toBe(printModel(model));
  });

  it("keeps any table to within half a step of its precision", () => {
    const entry = fc.tuple(fc.nat(19_999), fc.nat(3), fc.double({ min: -9, max: 9, noNaN: true }));
    const entries = fc.uniqueArray(entry, { selector: ([a, b]) => `${a} ${b}`, maxLength: 300, size: "max" });
    const precision = fc.constantFrom([64, 0], [32, 1e-6], [16, 4.5 / 32767], [8, 4.5 / 127]);
    fc.assert(
      fc.property(entries, precision, (list, [bits, error]) => {
        const stored = entriesOf(decodeModel(encodeModel(withTable(list), { bits })).model);
        return list.every(([a, b, weight]) => Math.abs((stored.get(`C${a} C${b}`) ?? 0) - weight) <= error);
      }),
      { numRuns: 40 },
    );
  });

  it("prunes small table weights", () => {
    const pruned = decodeModel(encodeModel(model, { prune: 0.1 })).model;
    expect([...entriesOf(pruned).values()]).toEqual([2.5, 1.25]);
  });

  it("names a file that is cut short, newer, damaged or of another kind", () => {
    const bytes = encodeModel(model);
    for (let length = 1; length < bytes.length; length += 7) {
      expect(() => decodeModel(bytes.subarray(0, length), "m.mlnb")).toThrow(/^m.mlnb is truncated/);
    }
    expect(() => decodeModel(bytes.with(4, 2))).toThrow(/newer release \(format version 2/);
    expect(() => decodeModel(Buffer.from(TEXT))).toThrow(/not a compact model/);
    for (let at = 0; at < bytes.length; at++)
      expect(() => decodeModel(bytes.with(at, bytes[at] ^ 1))).toThrow(InputError);
  });
});
