// Each factor below comes with its meaning written out by hand. Random sets of them are decoded, and the answer is held
// against the best of all sets of hidden atoms.

import { parseDatabase, parseModel, printDatabase, printModel } from "@markov-logic/logic-core";
import { infer } from "@markov-logic/mln";
import fc from "fast-check";
import { expect, test } from "vitest";
import { convertScript } from "../src/beast/index.js";
import { folder, rowsOf } from "./beast-files.js";

const tokens = [1, 2, 3];
const tags = ["A", "B"];
const pairs = tokens.flatMap((i) => tokens.map((j) => [i, j])).filter(([i, j]) => i !== j);
const tagged = tokens.flatMap((i) => tags.map((t) => [i, t]));
const atoms = [...tagged.map((args) => `tag ${args}`), ...pairs.map((args) => `link ${args}`)];
const sum = (items, value) => items.reduce((total, item) => total + Number(value(...item)), 0);
const hard = (holds) => (holds ? 0 : -Infinity);
const bin = (d) => Math.sign(d) * (Math.abs(d) <= 1 ? 1 : 2);
const count = (w, i) => sum(pairs, (h, m) => m === i && w.link(h, m));

const declarations = `
  type Word: ...; type Tag: A, B;
  predicate word: Int x Word; predicate cand: Int x Int; predicate size: Int x Double; predicate most: Int x Int;
  predicate tag: Int x Tag; predicate link: Int x Int; predicate rare: Tag;
  hidden: tag, link; global: rare;
  weight wt: Word x Tag -> Double; weight wd: Int -> Double; weight wo: Int -> Double; weight ws: Tag -> Double;
  weight wp: Tag x Tag -> Double; weight wn: Double-; weight wu: Double; weight shared: Tag -> Double;
  factor: for Int i: !link(i,i);
  factor: for Int i, Int j if !word(i,_) | !word(j,_): !link(i,j);
  factor: for Int i, Tag t if !word(i,_): !tag(i,t);`;

const factors = [
  [
    "for Int i, Word w, Tag t if word(i,w) add [tag(i,t)] * wt(w,t)",
    (w) => sum(tagged, (i, t) => w.tag(i, t) * w.weight("wt", w.word[i - 1], t)),
  ],
  [
    "for Int h, Int m if cand(h,m) add [link(h,m)] * wd(bins(0,1,h-m))",
    (w) => sum(w.cand, (h, m) => w.link(h, m) * w.weight("wd", bin(h - m))),
  ],
  [
    "for Int h, Int m, Int d if cand(h,m) & d == m - max(h,2) add [link(h,m)] * wo(d)",
    (w) => sum(w.cand, (h, m) => w.link(h, m) * w.weight("wo", m - Math.max(h, 2))),
  ],
  [
    "for Int i, Tag t, Double d if size(i,d) & dleq(-1.0,d) add [tag(i,t)] * abs(d) * double(i) * ws(t)",
    (w) => sum(tagged, (i, t) => (w.size[i - 1] >= -1) * w.tag(i, t) * Math.abs(w.size[i - 1]) * i * w.weight("ws", t)),
  ],
  [
    "for Int i, Tag s, Tag t if word(i,_) add [tag(i,s) & !tag(i+1,t)] * wp(s,t)",
    (w) => sum(tagged, (i, s) => sum([["A"], ["B"]], (t) => (w.tag(i, s) && !w.tag(i + 1, t)) * w.weight("wp", s, t))),
  ],
  [
    "for Int h, Int m if cand(h,m) add [link(h,m) & tag(h,A) | tag(m,_)] * wn",
    (w) => sum(w.cand, (h, m) => (w.link(h, m) && (w.tag(h, "A") || w.tag(m, "A") || w.tag(m, "B"))) * w.weight("wn")),
  ],
  [
    "for Int i, Word w, Tag t if word(i,w) & undefined(wt(w,t)) & !word(i+1,_) add [tag(i,t)] * wu",
    (w) => sum(tagged, (i, t) => (i === 3 && !w.defined("wt", w.word[2], t) && w.tag(i, t)) * w.weight("wu")),
  ],
  [
    `for Int i, Tag t if word(i,"x") add [tag(i,t)] * shared(t);
     factor: for Int h, Int m, Double d if cand(h,m) & size(h,d) add [link(h,m) => tag(m,B)] * d * shared(B)`,
    (w) =>
      sum(tagged, (i, t) => (w.word[i - 1] === "x") * w.tag(i, t) * w.weight("shared", t)) +
      sum(w.cand, (h, m) => (!w.link(h, m) || w.tag(m, "B")) * w.size[h - 1] * w.weight("shared", "B")),
  ],
  [
    "for Int i, Double d if size(i,d) add [tag(i,A)] * d",
    (w) => sum(tagged, (i, t) => (t === "A") * w.tag(i, t) * w.size[i - 1]),
  ],
  ["for Int h, Int m if word(h,_) & word(m,_) & h != m add [link(h,m)] * 0.75", (w) => 0.75 * sum(pairs, w.link)],
  [
    "for Int i if word(i,_): |Tag t: tag(i,t)| <= 1",
    (w) => hard(tokens.every((i) => !(w.tag(i, "A") && w.tag(i, "B")))),
  ],
  [
    "for Int i if cand(i,_): |Tag t: tag(i,t)| <= 1",
    (w) => hard(w.cand.every(([i]) => !(w.tag(i, "A") && w.tag(i, "B")))),
  ],
  ["for Tag t if rare(t): |Int i: word(i,_) & tag(i,t)| >= 1", (w) => hard(tokens.some((i) => w.tag(i, "B")))],
  [
    "for Int m, Int k if most(m,k): |Int h: word(h,_) & link(h,m)| <= k",
    (w) => hard(tokens.every((i) => count(w, i) <= w.most[i - 1])),
  ],
  [
    "link acyclic",
    (w) => {
      const ring = (...nodes) => nodes.every((node, at) => w.link(node, nodes[(at + 1) % nodes.length]));
      return hard(!pairs.some((pair) => ring(...pair)) && !ring(1, 2, 3) && !ring(3, 2, 1));
    },
  ],
];

const keys = [
  ...["x", "y"].flatMap((word) => tags.map((t) => ["wt", word, t])),
  ...[-2, -1, 0, 1, 2].flatMap((d) => [
    ["wd", d],
    ["wo", d],
  ]),
  ...tags.flatMap((t) => [
    ["ws", t],
    ["shared", t],
    ["wp", t, "A"],
    ["wp", t, "B"],
  ]),
  ["wn"],
  ["wu"],
];
const three = (item) => fc.array(item, { minLength: 3, maxLength: 3 });
const real = fc.integer({ min: -16, max: 16 }).map((n) => n / 8);
const problems = fc.record({
  chosen: fc.subarray(factors, { minLength: 1 }),
  word: three(fc.constantFrom("x", "y")),
  cand: fc.subarray(pairs),
  size: three(real),
  most: three(fc.integer({ min: 0, max: 2 })),
  values: fc.array(fc.option(real, { freq: 4 }), { minLength: keys.length, maxLength: keys.length }),
});

function setUp({ chosen, word, cand, size, most, values }) {
  const weights = new Map();
  keys.forEach((key, i) => {
    if (values[i] !== null) weights.set(key.join(" "), key[0] === "wn" ? -Math.abs(values[i]) : values[i]);
  });
  const column = (name, items) => `>${name}\n${items.map((item, i) => `${i + 1} ${item}`).join("\n")}\n`;
  const place = folder({
    "model.pml": `${declarations} ${chosen.map(([text]) => `factor: ${text};`).join("\n")}
      load global from "global.atoms"; load weights from "weights";`,
    "global.atoms": ">rare\nB\n",
    weights: `>wt\n${[...weights].map(([key, value]) => `>${`${key} `.replace(" ", "\n")}${value}\n`).join("")}`,
    "world.atoms": `>>\n${column("word", word)}${column("size", size)}${column("most", most)}>cand\n${cand.map((pair) => pair.join(" ")).join("\n")}`,
  });
  const scoreOf = (state) => {
    const world = {
      ...{ word, cand, size, most },
      tag: (i, t) => i <= 3 && (state & (1 << (2 * i - 2 + tags.indexOf(t)))) !== 0,
      link: (i, j) => (state & (1 << (2 * i + 3 + j - Number(j > i)))) !== 0,
      weight: (...key) => weights.get(key.join(" ")) ?? 0,
      defined: (...key) => weights.has(key.join(" ")),
    };
    return chosen.reduceRight((total, [, meaning]) => (total === -Infinity ? total : total + meaning(world)), 0);
  };
  const score = (holds) => scoreOf(atoms.reduce((state, atom, bit) => state | (holds(atom) << bit), 0));
  let best = -Infinity;
  for (let state = 0; state < 2 ** atoms.length; state++) best = Math.max(best, scoreOf(state));
  return { ...place, score, best };
}

test("decoding reaches the best score that the factors allow", async () => {
  const property = fc.asyncProperty(problems, async (problem) => {
    const { run, stored, score, best } = setUp(problem);
    await run('include "model.pml"; load corpus from "world.atoms"; test to "out.atoms";');
    const guessed = ["tag", "link"].flatMap((name) =>
      rowsOf(stored.get("out.atoms"), name).map((row) => `${name} ${row}`),
    );
    expect(atoms).toEqual(expect.arrayContaining(guessed));
    expect(score((atom) => guessed.includes(atom))).toBeCloseTo(best, 6);
  });
  await fc.assert(property, { numRuns: Number(process.env.RUNS ?? 30), seed: 1 });
}, 300_000);

test("a converted model, printed and read back, has the same best score", async () => {
  const property = fc.asyncProperty(problems, async (problem) => {
    const { files, score, best } = setUp(problem);
    const converted = await convertScript("model.pml", { files, atoms: ["world.atoms"] });
    const model = parseModel(printModel(converted.model));
    const evidence = parseDatabase(printDatabase(converted.worlds[0]), model);
    const result = await infer({ model, evidence, query: ["tag", "link"], map: true });
    const guessed = result.trueAtoms().map((atom) => atom.replace("(", " ").replace(/[)"]/g, ""));
    expect(score((atom) => guessed.includes(atom))).toBeCloseTo(best, 6);
  });
  await fc.assert(property, { numRuns: Number(process.env.RUNS ?? 15), seed: 2 });
}, 300_000);
