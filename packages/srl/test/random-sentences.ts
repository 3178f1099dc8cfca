import fc from "fast-check";

const form = fc.constantFrom("mèo", "hải quân", "cat", '"', "#", "Y", "12", "__proto__", "a|b", "\\", ".");
const token = fc.record({
  form,
  upos: fc.constantFrom("NOUN", "VERB", "PUNCT"),
  deprel: fc.constantFrom("nsubj", "obj", "xcomp", "conj", "acl", "cop"),
  parent: fc.nat(),
  order: fc.nat(),
  roles: fc.option(fc.array(fc.tuple(fc.constantFrom("A0", "A1", "AM-TMP"), fc.nat()), { maxLength: 3 }), { freq: 2 }),
});

/** A sentence with a random forest. Its first token is a predicate. */
export const sentence = fc.array(token, { minLength: 1, maxLength: 7 }).map((drafts) => {
  const ranked = [...drafts.keys()].sort((a, b) => drafts[a].order - drafts[b].order);
  const tokens = drafts.map(({ form, upos, deprel, parent }, i) => {
    const rank = ranked.indexOf(i);
    const head = rank === 0 || parent % 9 === 8 ? 0 : ranked[parent % rank] + 1;
    return { form, lemma: form, upos, xpos: upos[0], feats: "_", head, deprel };
  });
  const predicates = drafts.flatMap(({ roles }, i) => {
    const byHead = new Map((roles ?? []).map(([role, head]) => [1 + (head % drafts.length), role]));
    return roles || i === 0 ? [{ token: i + 1, arguments: [...byHead].map(([head, role]) => ({ role, head })) }] : [];
  });
  return { id: "s", tokens, predicates };
});

export const sentences = fc
  .array(sentence, { minLength: 1, maxLength: 4 })
  .map((all) => all.map((one, i) => ({ ...one, id: `s${i + 1}` })));
