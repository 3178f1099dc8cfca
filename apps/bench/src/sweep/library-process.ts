// One library call in a fresh process, on the files of the current folder.

import { readFileSync } from "node:fs";
import { timeCall } from "./features.js";

const [name, ...files] = process.argv.slice(2);
await timeCall(name, Object.fromEntries(files.map((file) => [file, readFileSync(file, "utf8")])));
