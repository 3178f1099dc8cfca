import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { InputError } from "@markov-logic/logic-core";
import { readDatabase, readModel } from "@markov-logic/logic-core/node";
import fc from "fast-check";
import { strToU8, zipSync } from "fflate";
import { expect, onTestFinished, test } from "vitest";
import { PracmlnProject } from "../src/index.js";
import { includeFromProjects } from "../src/node.js";

const zip = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])), {
    mtime: "2020-01-02",
  });
const FILES = {
  "mlns/weather.mln": "#include <types.mln>\n1 wet(monday)",
  "mlns/types.mln": "wet(day)",
  "mlns/nosy.mln": '#include "outside.mln"',
  "dbs/week.db": "wet(tuesday)",
  "query.conf": JSON.stringify({ mln: "weather.mln", grammar: "PRACGrammar" }),
};

function saved() {
  const folder = mkdtempSync(join(tmpdir(), "pracmln-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "p.pracmln"), zip(FILES));
  writeFileSync(join(folder, "outside.mln"), "P(t)");
  return join(folder, "p.pracmln");
}

test("a project lists its members and suggests the nearest", () => {
  const project = new PracmlnProject(zip(FILES));
  expect([project.models, project.databases]).toEqual([["nosy.mln", "types.mln", "weather.mln"], ["week.db"]]);
  expect(project.text("week.db")).toBe("wet(tuesday)");
  expect(() => project.text("weak.db")).toThrow("did you mean `week.db`");
});

test("a bare project stands for the model, grammar and database that it names", () => {
  const path = saved();
  const model = readModel(path, { dialect: "pracmln", include: includeFromProjects({ wanted: "model" }) });
  expect(model.rules[0].formula.args).toEqual([{ kind: "constant", name: "monday" }]);
  expect(readDatabase([path], model, { include: includeFromProjects({ wanted: "database" }) }).size).toBe(1);
});

test("a member includes nothing outside its project", () => {
  expect(() => readModel(`${saved()}:nosy.mln`, { include: includeFromProjects({ wanted: "model" }) })).toThrow(
    "holds no outside.mln",
  );
});

test("a member is refused if it claims too much, or holds more than it claims", () => {
  const claiming = (size) => {
    const bytes = zipSync({ "dbs/a.db": strToU8("P(A)\n".repeat(1e5)) }, { level: 0 });
    const directory = Buffer.from(bytes).lastIndexOf("PK\x01\x02");
    new DataView(bytes.buffer).setUint32(directory + 24, size, true);
    return () => new PracmlnProject(bytes).text("a.db");
  };
  expect(claiming(2 ** 30)).toThrow("more than 128 MB");
  expect(claiming(10)).toThrow("larger than the archive says");
});

test("a truncated archive says so, and a damaged one is read or refused", () => {
  const whole = zip(FILES);
  expect(() => new PracmlnProject(whole.subarray(0, whole.length - 30))).toThrow("truncated");
  fc.assert(
    fc.property(fc.nat(whole.length - 1), fc.nat(255), (at, byte) => {
      try {
        expect(new PracmlnProject(whole.with(at, byte)).text("weather.mln")).toBe(FILES["mlns/weather.mln"]);
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    }),
    { numRuns: 1000 },
  );
});
