import { expect, test } from "vitest";
import { folderWith } from "./run.js";

const model = `type Word: ...; predicate word: Int x Word; predicate name: Int; hidden: name;
weight w: Word -> Double; factor: for Int i, Word x if word(i,x) add [name(i)] * w(x);`;
const atoms = '>>\n>word\n1 "Ann"\n2 "runs"\n\n>name\n1\n\n';

test("beast learns, tests and prints its scores as JSON", async () => {
  const folder = folderWith({
    "run.pml": `${model} load corpus from $1; collect; learn for 2 epochs; test to "out.atoms";`,
    "in.atoms": atoms,
  });
  const { status, stdout } = await folder.mln("beast run.pml in.atoms --json");
  expect(status).toBe(0);
  expect(JSON.parse(stdout).tests).toMatchObject([{ worlds: 1, scores: [{ predicate: "name", f1: 1 }] }]);
  expect(folder.read("out.atoms")).toBe(atoms);
});

test("beast refuses an output that it cannot write before it replaces another", async () => {
  const folder = folderWith({ "run.pml": `${model} types to "kept";\ntypes to "no/such/folder";`, kept: "old" });
  const { status, stderr } = await folder.mln("beast run.pml");
  expect([status, folder.read("kept")]).toEqual([1, "old"]);
  expect(stderr).toMatch(/run.pml:3:1: cannot write/);
});

test("convert turns PML, weights and atoms into files that infer reads", async () => {
  const folder = folderWith({ "m.pml": `${model} load weights from "w";`, w: '>w\n"Ann" 1\n', "in.atoms": atoms });
  await folder.mln("convert -i m.pml -e in.atoms -r out.db -o out.mln");
  expect((await folder.mln("infer -i out.mln -e out.db -q name")).stdout).toBe("name(1) 0.731059\nname(2) 0.500000\n");
});
