import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test } from "vitest";
import { parseDatabase, parseDatabases, parseGroundAtom, parseModel, printDatabase } from "../src/index.js";
import { readDatabase, readDatabases, readModel, readText, writeAtomically } from "../src/node.js";
import { faultsOf } from "./formulas.js";

const model = parseModel("Smokes(person)\nSim(person, person)\nRain\nperson mother(person)\n1 Smokes(x) * Sim(x, y)");
const lines = (text) => printDatabase(parseDatabase(text, model)).trim().split("\n");

describe("evidence", () => {
  test.each([
    ["Smokes(A)\n! Smokes( B )\n?Smokes(C)\n¬Smokes(D)", ["Smokes(A)", "!Smokes(B)", "?Smokes(C)", "!Smokes(D)"]],
    [
      "0.75 Smokes(A)\n0.75 !Smokes(B)\n1.0 Smokes(C)\n0 Smokes(D)",
      ["0.75 Smokes(A)", "0.25 Smokes(B)", "Smokes(C)", "!Smokes(D)"],
    ],
    ["Sim(A,B) 0.83 // close\nSim(B,A)\t-2e3", ["Sim(A, B) 0.83", "Sim(B, A) -2000"]],
    ["Smokes(A) Smokes(B). 0.5 Smokes(C)", ["Smokes(A)", "Smokes(B)", "0.5 Smokes(C)"]],
    ["Eve = mother(Cain)\n7=mother(8)", ["Eve = mother(Cain)", "7 = mother(8)"]],
    ["person = {A,\n B}\nRain", ["person = {A, B}", "Rain()"]],
    ['Sim("http://a, (b)", x.y)/* c\n*/Smokes(__proto__)', ['Sim("http://a, (b)", `x.y`)', "Smokes(__proto__)"]],
    [`\ufeff\r\n\u00a0Smokes(${"Hiệu".normalize("NFD")}) \r\n\r\nSmokes(Hiệu)`, ["Smokes(Hiệu)"]],
  ])("%j", (text, expected) => {
    expect(lines(text)).toEqual(expected);
  });

  test.each([
    ["Smoks(A)\nSmoks(B)", /^1:1 undeclared predicate `Smoks`; did you mean `Smokes`/],
    ["/*\n*/\nSmokes(A, B)", /^3:1 `Smokes\(person\)` takes 1 argument, not 2/],
    ["Smokes(A)\nSim(A, B", /^2:9 expected `,` or `\)`, but the text ends here/],
    ["Sim(A,\nSmokes(A)", /^1:7 expected a constant before the end of the line/],
    ["Smokes(Ann Lee)", /^1:12 expected `,` or `\)`, found `Lee`/],
    ["Smokes(“Ann”)", /plain double quotes/],
    ["Smokes(mother(A))", /only constants/],
    ["0,5 Smokes(A)", /^1:1 .*decimal comma/],
    ["Sim(A, B) 0,5", /^1:11 .*decimal comma/],
    ["1.5 Smokes(A)", /between 0 and 1/],
    ["Smokes(A) 0.7", /a probability goes before the atom/],
    ["B = father(A)", /undeclared function `father`; did you mean `mother`/],
    ["persn = {A}", /unknown type `persn`; did you mean `person`/],
    ["Smokes(A)\n---\nSmokes(B)", /^2:1 `---` begins a second world/],
    ["Smokes(A)\n---\nSmokes(B)\n---", /^2:1 `---` begins a second world/],
    ["Smokes(A) => Smokes(B)", /a formula belongs in the model/],
    ["S\0m\0", /NUL/],
  ])("%j is refused", (text, message) => {
    expect(faultsOf(() => lines(text))).toEqual([expect.stringMatching(message)]);
  });

  test("contradicting facts are both named", () => {
    const faults = faultsOf(() => lines("Smokes(A)\n// c\nperson = {\nA}\n!Smokes(A)"));
    expect(faults.map((fault) => fault.split(":")[0])).toEqual(["5", "1"]);
  });

  test("`---` separates worlds", () => {
    const worlds = parseDatabases("Smokes(A)\n---\n!Smokes(A)\n---\n", model);
    expect(worlds.map((world) => world.truthOf("Smokes", ["A"]))).toEqual([true, false]);
  });

  test("an atom alone is spelt as a fact is", () => {
    expect(parseGroundAtom("Sim(ann,x.y)", model).args).toEqual(
      ["ann", "x.y"].map((name) => ({ kind: "constant", name })),
    );
    for (const text of ["", "!Smokes(A)", "Smokes(A) Rain"])
      expect(() => parseGroundAtom(text, model)).toThrow("not a ground atom");
  });

  test("many names stay distinct", () => {
    const names = Array.from({ length: 50_000 }, (_, i) => `N${i.toString(36)}`);
    const database = parseDatabase(names.map((name) => `Sim(${name}, ${name})\nSmokes(${name})`).join("\n"), model);
    expect([database.size, database.symbols.names]).toEqual([100_000, names]);
  });
});

describe("files", () => {
  function folder(files) {
    const root = mkdtempSync(join(tmpdir(), "logic-core-"));
    onTestFinished(() => rmSync(root, { recursive: true }));
    mkdirSync(join(root, "sub"));
    for (const [name, content] of Object.entries(files)) writeFileSync(join(root, name), content);
    return (name) => join(root, name);
  }

  test("includes are found beside the file that names them, and gzip is unpacked", () => {
    const path = folder({
      "m.mln": '#include "sub/a.mln"',
      "sub/a.mln": '#include "b.GZ"',
      "sub/b.GZ": gzipSync("P(t)"),
    });
    expect([...readModel(path("m.mln")).predicates.keys()]).toEqual(["P"]);
  });

  test("several files are one world of evidence, or several of training", () => {
    const path = folder({ "a.db": "Smokes(A)", "b.db": '#include "c.db"\nSmokes(B)', "c.db": "Rain" });
    const paths = [path("a.db"), path("b.db")];
    expect(readDatabase(paths, model).size).toBe(3);
    expect(readDatabases(paths, model).map(({ size }) => size)).toEqual([1, 2]);
  });

  test("a file that cannot be text names the cause", () => {
    const path = folder({
      latin: Buffer.from("P(é)", "latin1"),
      "cut.gz": gzipSync("P(A)".repeat(99)).subarray(0, 18),
      "m.mln": '\n#include "gone"',
      "empty.gz": "",
      "srl.pml": "type Word: ...;",
    });
    expect(() => readText(path("latin"))).toThrow("not UTF-8");
    expect(() => readText(path("cut.gz"))).toThrow("truncated gzip");
    expect(() => readText(path("empty.gz"))).toThrow("truncated gzip");
    expect(() => readText(path("."))).toThrow("is a folder");
    expect(() => readModel(path("srl.pml"))).toThrow("is a file for theBeast");
    expect(() => readModel(path("m.mln"))).toThrow(/m.mln:2:1: cannot include gone/);
  });

  test("gzip is known by its content", () => {
    const path = folder({ "packed.db": gzipSync("Rain"), "unpacked.db.gz": "Rain" });
    expect([readText(path("packed.db")), readText(path("unpacked.db.gz"))]).toEqual(["Rain", "Rain"]);
  });

  test("a failure while packing leaves the old file", async () => {
    const path = folder({ "old.gz": gzipSync("kept") });
    function* failing() {
      yield "new";
      throw new Error("stopped");
    }
    await expect(writeAtomically(path("old.gz"), failing())).rejects.toThrow("stopped");
    expect(readText(path("old.gz"))).toBe("kept");
  });
});

test("evidence may have a separator with nothing beyond it", () => {
  const into = parseDatabase("---\nSmokes(A)\n---\n// none\n---\n", model);
  expect(parseDatabase("---\nSmokes(B)\n---", model, { into }).size).toBe(2);
});
