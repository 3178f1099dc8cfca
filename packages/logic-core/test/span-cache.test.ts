import fc from "fast-check";
import { expect, test } from "vitest";
import { SpanCache } from "../src/text/span-cache.js";

test("stretches get one value exactly when they are equal, even if every hash collides", () => {
  const name = fc.string({ unit: fc.constantFrom("\0", "a", "\x7f", "\x80", "ệ"), minLength: 1, maxLength: 4 });
  const padded = fc.tuple(fc.nat(7), name).map(([count, end]) => "a".repeat(count) + end);
  fc.assert(
    fc.property(fc.array(padded, { maxLength: 200, size: "max" }), (names) => {
      const distinct = [];
      const cache = new SpanCache(names.join(""), (text) => distinct.push(text) - 1);
      let at = 0;
      const found = names.map(({ length }) => {
        at += length;
        return distinct[cache.get(at - length, at, 0)];
      });
      expect([found, distinct]).toEqual([names, [...new Set(names)]]);
    }),
  );
});
