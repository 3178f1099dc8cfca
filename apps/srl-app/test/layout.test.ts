import fc from "fast-check";
import { expect, test } from "vitest";
import { layOut } from "../src/label/layout.js";

const ruler = { word: (form) => 12 * form.length, label: () => 60 };

const sentences = fc
  .array(fc.string({ minLength: 1, maxLength: 40 }), { minLength: 1, maxLength: 25 })
  .chain((forms) => {
    const token = fc.integer({ min: 1, max: forms.length });
    const roles = fc
      .uniqueArray(token, { maxLength: 5 })
      .map((heads) => heads.map((head) => ({ role: "A1", head, span: [1, head] })));
    const predicates = fc.uniqueArray(fc.record({ token, arguments: roles }), {
      selector: (p) => p.token,
      maxLength: 4,
    });
    return predicates.map((found) => ({ id: "s", tokens: forms.map((form) => ({ form })), predicates: found }));
  });

test("every role is drawn, within the width, and nothing covers anything else", () => {
  fc.assert(
    fc.property(sentences, fc.integer({ min: 280, max: 1200 }), (sentence, width) => {
      const { words, arcs, bands, height } = layOut(sentence, width, ruler);
      expect(arcs).toHaveLength(sentence.predicates.flatMap((predicate) => predicate.arguments).length);
      const boxes = [
        ...words.map((box) => ({ ...box, height: 42 })),
        ...arcs.map((box) => ({ ...box, y: box.y - 12, height: 24 })),
        ...bands.map((box) => ({ ...box, height: 20 })),
      ];
      const slack = 1e-6;
      const outside = (a) => a.x < -slack || a.y < 0 || a.x + a.width > width + slack || a.y + a.height > height;
      const covers = (a, b) =>
        a !== b &&
        a.x + slack < b.x + b.width &&
        b.x + slack < a.x + a.width &&
        a.y < b.y + b.height &&
        b.y < a.y + a.height;
      expect(boxes.filter((a) => outside(a) || boxes.some((b) => covers(a, b)))).toEqual([]);
    }),
  );
});
