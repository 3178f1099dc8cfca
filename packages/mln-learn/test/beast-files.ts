import { runScript } from "../src/beast/index.js";

/** Files in memory, and a way to run a script among them. */
export function folder(initial = {}) {
  const stored = new Map(Object.entries(initial));
  const get = (file) => {
    if (!stored.has(file)) throw Object.assign(new Error(`no such file: ${file}`), { syscall: "open", code: "ENOENT" });
    return stored.get(file);
  };
  const files = {
    resolve: (path) => path,
    readText: (file) => (typeof get(file) === "string" ? get(file) : new TextDecoder().decode(get(file))),
    readBytes: (file) => (typeof get(file) === "string" ? new TextEncoder().encode(get(file)) : get(file)),
    write: async (file, content) => {
      stored.set(file, content instanceof Uint8Array ? content : [...content].join(""));
    },
  };
  const run = async (script, options = {}) => {
    stored.set("main.pml", script);
    let output = "";
    const notes = [];
    const onOutput = (text) => {
      output += text;
    };
    const result = await runScript("main.pml", { files, onOutput, onNote: (note) => notes.push(note), ...options });
    return { ...result, output, notes };
  };
  return { stored, files, run };
}

/** The rows under `>name` in `.atoms` or weights text, as arrays of fields. */
export function rowsOf(text, name) {
  const tables = text.split(/^>/m).filter((table) => table.startsWith(`${name}\n`));
  return tables.flatMap((table) => table.trim().split("\n").slice(1)).map((row) => row.split(/\s+/));
}
