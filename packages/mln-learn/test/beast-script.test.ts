import { InputError } from "@markov-logic/logic-core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { folder, rowsOf } from "./beast-files.js";

const types = "type Word: ...; type Tag: ...;";
const model = `
  predicate word: Int x Word; predicate tag: Int x Tag;
  observed: word; hidden: tag;
  factor: for Int i if word(i,_): |Tag t: tag(i,t)| <= 1;
  weight w: Word x Tag -> Double;
  factor: for Int i, Word x, Tag t if word(i,x) add [tag(i,t)] * w(x,t);
  weight after: Tag x Tag -> Double+;
  factor: for Int i, Tag s, Tag t if word(i,_) & word(i+1,_) add [tag(i,s) & tag(i+1,t)] * after(s,t);`;
const world = (sentence) => {
  const items = sentence.split(" ").map((item) => item.split("/"));
  const table = (column) => items.map((item, i) => `${i} ${item[column]}\n`).join("");
  return `>>\n>word\n${table(0)}\n>tag\n${table(1)}\n`;
};
const data = {
  "model.pml": model,
  "train.atoms": ["the/D fish/N", "we/P fish/V", "the/D cat/N", "we/P swim/V"].map(world).join(""),
  "test.atoms": ["we/P fish/V", "the/D fish/N"].map(world).join(""),
};
const start = `${types} include "model.pml"; load corpus from "train.atoms";`;
const keysOf = (text, name) => rowsOf(text, name).map((row) => row.slice(0, -1).join(" "));

describe("a script", () => {
  test.each(["mira", "pa", "perceptron"])("learns with %s, and later scripts pick up its dumps", async (update) => {
    const { run, stored } = folder(data);
    await run(
      `${start} collect; types to "types.pml"; save weights to dump "clean"; save corpus to instances "ready";`,
    );
    await run(`include "types.pml"; include "model.pml"; load weights from dump "clean"; load instances from dump "ready";
      set learner.update = "${update}"; learn for 10 epochs; save weights to dump "learned";`);
    const { tests } = await run(`include "types.pml"; include "model.pml"; load weights from dump "learned";
      load corpus from "test.atoms"; test to "out.atoms";`);
    expect(tests[0].scores).toMatchObject([{ predicate: "tag", correct: 4, guessed: 4, gold: 4, f1: 1 }]);
    expect(stored.get("out.atoms")).toBe(data["test.atoms"]);
  });

  test("learns only the weights that it collected, and keeps their signs", async () => {
    const { output } = await folder(data).run(`${start} collect; learn for 10 epochs; print weights;`);
    expect(keysOf(output, "w").sort()).toEqual(["cat N", "fish N", "fish V", "swim V", "the D", "we P"]);
    expect(keysOf(output, "after").sort()).toEqual(["D N", "P V"]);
    expect(rowsOf(output, "after").every((row) => Number(row[2]) > 0)).toBe(true);
  });

  test("collects what passes a cutoff, or every combination", async () => {
    const { output } = await folder(data).run(
      `${start} set collector.cutoff = 1; set collector.all.after = true; collect; print weights;`,
    );
    expect(keysOf(output, "w").sort()).toEqual(["the D", "we P"]);
    expect(keysOf(output, "after")).toHaveLength(16);
  });

  test("collects a weight for what is undefined only after the function that it asks about", async () => {
    const { output } = await folder(data).run(`${start} weight rare: Tag -> Double; set collector.cutoff.w = 1;
      factor: for Int i, Word x, Tag t if word(i,x) & undefined(w(x,t)) add [tag(i,t)] * rare(t);
      collect; print weights.rare;`);
    expect(keysOf(output, "rare").sort()).toEqual(["N", "V"]);
  });

  test("ties the weights of factors that share a function", async () => {
    const { output, tests } = await folder({
      "train.atoms": ">>\n>a\n1\n>p\n1\n",
      "test.atoms": ">>\n>b\n2\n>p\n2\n",
    }).run(`predicate a: Int; predicate b: Int; predicate p: Int; hidden: p; weight w: Double;
      factor: for Int i if a(i) add [p(i)] * w; factor: for Int i if b(i) add [p(i)] * w;
      load corpus from "train.atoms"; collect; learn for 2 epochs; print weights;
      load corpus from "test.atoms"; test to ram;`);
    expect(output).toMatch(/^>w\n1\n/);
    expect(tests[0].scores[0].f1).toBe(1);
  });

  test("learns under acyclicity, and derives the gold atoms of an auxiliary predicate", async () => {
    const chain = ">>\n>node\n1\n2\n3\n>link\n1 2\n2 3\n";
    const { output, tests } = await folder({ "chain.atoms": chain }).run(`
      predicate node: Int; predicate link: Int x Int; predicate head: Int; hidden: link; auxiliary: head;
      weight w: Int -> Double; weight h: Int -> Double-;
      factor: link acyclic; factor: for Int i, Int j: link(i,j) => head(i);
      factor: for Int i, Int j if node(i) & node(j) add [link(i,j)] * w(j-i);
      factor: for Int i if node(i) add [head(i)] * h(i);
      load corpus from "chain.atoms"; collect; learn for 5 epochs; print weights.h; test to ram;`);
    expect(keysOf(output.split("predicate")[0], "h")).toEqual(["1", "2"]);
    expect(tests[0].scores).toMatchObject([{ predicate: "link", f1: 1 }]);
  });

  test("writes text weights that read back exactly, and keeps those that training never touches", async () => {
    const { run, stored } = folder({ ...data, given: '>w\n"__proto__" X 0.1\nfish N 0\n' });
    await run(`${start} load weights from "given"; collect; learn for 3 epochs; save weights to "first";`);
    await run(`${start} load weights from "first"; save weights to "second";`);
    expect(stored.get("first")).toContain('"__proto__"\tX\t0.1\n');
    expect(stored.get("second")).toBe(stored.get("first"));
  });

  test("steps through a corpus, takes parameters and leaves atoms out of the scores", async () => {
    const { output } = await folder(data).run(
      `${start} collect; set learner.numEpochs = $epochs; learn; load corpus from $1 (1-2); save corpus to ram;
      next; clear atoms; print atoms.tag; solve; print atoms.tag; set evalrestrict.tag(*,"D") = true; print eval;
      inspect after; print weights.w("cat",*);`,
      { args: ["test.atoms", "epochs=10"] },
    );
    expect(output).toMatch(/^>tag\n\n>tag\n0 D\n1 N\n\n.*\ntag +1.0000 +1.0000 +1.0000 +1 +1 +1\n/);
    expect(output).toMatch(/weight after: Tag x Tag -> Double\+;\n>w\ncat\tN\t\S+\n\n$/);
  });

  test("notes a setting that has no effect", async () => {
    const { notes } = await folder(data).run(`${start}\nset solver.maxIterations = 5;`);
    expect(notes).toMatchObject([
      { message: expect.stringContaining("`solver.maxIterations` has no effect"), location: { line: 2 } },
    ]);
  });

  test.each([
    ["set learner.averge = true;", /did you mean `learner.average`/],
    ['set learner.update = "adam";', /must be "mira"/],
    ["print formulas;", /`print formulas` is not supported/],
    ['test to "train.atoms";', /would overwrite the atoms/],
    ['types to "model.pml";', /part of the script/],
    ['load corpus from conll06 "x";', /`conll06` is not supported/],
  ])("refuses %s before it writes anything", async (last, message) => {
    const { run, stored } = folder({ ...data, kept: "old" });
    const failure = run(`${start} collect; save weights to "kept";\n${last}`);
    await expect(failure).rejects.toThrow(message);
    await expect(failure).rejects.toThrow(/^main.pml:2:/);
    expect(stored.get("kept")).toBe("old");
  });

  test("saves nothing once a signal has cut learning short", async () => {
    const { run, stored } = folder({ ...data, kept: "old" });
    const signal = { aborted: false };
    const onProgress = ({ phase }) => {
      signal.aborted ||= phase === "fitting weights";
    };
    const { stoppedAt } = await run(`${start} collect;\nlearn for 9 epochs;\nsave weights to "kept";`, {
      signal,
      onProgress,
    });
    expect([stoppedAt.line, stored.get("kept")]).toEqual([2, "old"]);
  });

  test("names a dump that is cut short, foreign or for another model", async () => {
    const { run, stored } = folder({ ...data, foreign: new Uint8Array([0, 0, 0, 7, 200]) });
    await run(`${start} collect; save weights to dump "weights"; save corpus to instances "ready";`);
    stored.set("short", stored.get("weights").slice(0, -3)).set("half", stored.get("ready").slice(0, 80));
    await expect(run(`${start} load weights from dump "short";`)).rejects.toThrow(/short is truncated/);
    await expect(run(`${start} load instances from dump "half";`)).rejects.toThrow(/half is truncated/);
    await expect(run(`${start} load weights from dump "foreign";`)).rejects.toThrow(/theBeast's own cannot be read/);
    await expect(run('load weights from dump "weights";')).rejects.toThrow(/which the model does not declare/);
  });

  test("names the world whose hard factors contradict", async () => {
    const script = `${start} factor: for Int i if word(i,"cat"): |Tag t: tag(i,t)| >= 2; test to ram;`;
    await expect(folder(data).run(script)).rejects.toThrow(/^train.atoms:19: this world cannot be solved/);
  });

  test("ends in a result or a located error, whatever is done to its words", async () => {
    const words =
      `${types}${model} load corpus from "train.atoms"; collect; learn for 1 epochs; test to "out"; next; solve;`.match(
        /"[^"]*"|\w+|\.\.\.|[<=-]?\S/g,
      );
    const extra = ["!", "|", "=>", "acyclic", "undefined", "bins", "inf", "1.5", "-", "Double", "min", "==", "0"];
    const edits = fc.array(fc.tuple(fc.nat(words.length - 1), fc.nat(2), fc.constantFrom("", ...words, ...extra)), {
      maxLength: 2,
    });
    const property = fc.asyncProperty(edits, async (list) => {
      const edited = list.reduce((text, [at, gone, word]) => text.toSpliced(at, gone, word), words);
      const error = await folder(data)
        .run(edited.join(" "))
        .then(
          () => undefined,
          (thrown) => thrown,
        );
      if (error !== undefined && !(error instanceof InputError && error.diagnostics[0].location)) throw error;
    });
    await fc.assert(property, { numRuns: Number(process.env.FUZZ ?? 400), seed: 3 });
  }, 300_000);
});
