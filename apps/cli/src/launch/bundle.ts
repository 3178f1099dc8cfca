// Loads the bundled program with the bytecode that the build saved for it. Parsing and compiling are otherwise a quarter
// of a short run. V8 ignores bytecode that was made under other flags, and another V8 finds no file.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";
import type * as Program from "../index.js";

const source = join(__dirname, "program.cjs");
export const bytecodeFile = join(__dirname, `program.${process.versions.v8}.${process.arch}.bytecode`);

export function loadBundle(): { program: typeof Program; script: Script } {
  const script = new Script(`(function (module, require, __dirname) {${readFileSync(source, "utf8")}\n})`, {
    filename: source,
    cachedData: existsSync(bytecodeFile) ? readFileSync(bytecodeFile) : undefined,
  });
  const module = { exports: {} as typeof Program };
  script.runInThisContext()(module, require, __dirname);
  return { program: module.exports, script };
}
