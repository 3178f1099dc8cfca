// Run by the build: takes the program through its main commands, so that V8 compiles them, and saves the bytecode.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Terminal } from "../shell/channel.js";
import { bytecodeFile, loadBundle } from "./bundle.js";

const people = Array.from({ length: 90 }, (_, i) => i);
const files = {
  model: `Knows(person, person)\nSmokes(person)\nIll(person)
0.3 Knows(x, y) ^ Smokes(x) => Smokes(y)\n1 Smokes(x) => Ill(x)\n-0.5 Smokes(x)\n`,
  links: people.flatMap((i) => [7, 11, 13, 17].map((k) => `Knows(P${i}, P${(k * i + k) % 90})\n`)).join(""),
  labels: people.map((i) => (i % 3 ? `Ill(P${i})\nKnows(P${i}, P${i % 9})\n` : `Smokes(P${i})\n`)).join(""),
};
const commands = [
  "infer -i model -e links -q Smokes,Ill --dialect alchemy -r out",
  "infer -i model -e labels -q Smokes --json",
  "infer -i model -e links -q Smokes,Ill --map",
  "learn -i model -t labels -o out",
  "learn -i model -t labels -q Smokes -o out",
  "learn-structure -i model -t labels --max-length 3 -o out",
  "srl label --lang vi --text Tôi_đọc_sách --json",
];

async function warmUp(): Promise<void> {
  const { program, script } = loadBundle();
  const folder = mkdtempSync(join(tmpdir(), "mln-build-"));
  const silent: Terminal = { interrupted: false, write() {}, progress() {} };
  process.chdir(folder);
  for (const [name, text] of Object.entries(files)) writeFileSync(name, text);
  for (const command of commands) {
    const argv = `${command} --threads 1`.split(" ").map((word) => word.replaceAll("_", " "));
    await program.runProgram(argv, silent);
  }
  process.chdir(tmpdir());
  rmSync(folder, { recursive: true });
  writeFileSync(bytecodeFile, script.createCachedData());
}

warmUp();
