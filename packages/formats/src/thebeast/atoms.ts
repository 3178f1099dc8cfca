// theBeast's `.atoms` files: `>>` opens a world, `>name` a predicate, and every other line is one true atom.

import { Database, InputError, Symbols, Truth } from "@markov-logic/logic-core";

/** One world: for each predicate, the arguments of its true atoms, spelt as constants (`3`, `A0`, `"a b"`). */
export type AtomsWorld = ReadonlyMap<string, readonly (readonly string[])[]>;

const argument = /\s*("(?:[^"\\]|\\.)*"|[^\s"]+)(?=\s|$)/y;

/**
 * The worlds of an `.atoms` file, one at a time, all on the same symbols. A file with no `>>`, such as one of global
 * atoms, is one world. A predicate that is named with no atom under it gets no table.
 */
export function* readAtoms(text: string, options: { file?: string; symbols?: Symbols } = {}): Generator<Database> {
  const { file, symbols = new Symbols() } = options;
  const arities = new Map<string, number>();
  let world: Database | undefined;
  let predicate: string | undefined;
  let line = 0;
  for (const raw of text.normalize("NFC").split(/\r\n?|\n/)) {
    line++;
    const content = raw.trim();
    if (content === "") continue;
    if (content.startsWith(">>")) {
      if (world) yield world;
      [world, predicate] = [new Database(symbols), undefined];
    } else if (content.startsWith(">")) {
      world ??= new Database(symbols);
      predicate = content.slice(1).trim();
      if (!/^[^\s"]+$/.test(predicate)) throw new InputError("expected one predicate name after >", { file, line });
    } else if (world && predicate !== undefined) {
      const ids = splitArguments(content, file, line).map((name) => symbols.intern(name));
      const arity = arities.get(predicate) ?? ids.length;
      arities.set(predicate, arity);
      if (ids.length !== arity) {
        throw new InputError(`${predicate} has ${arity} arguments above and ${ids.length} here`, { file, line });
      }
      world.table(predicate, arity).add(ids, Truth.True, 1, line, file);
    } else {
      throw new InputError("expected a line such as >word, naming the predicate of the atoms below it", { file, line });
    }
  }
  if (world) yield world;
}

function splitArguments(content: string, file: string | undefined, line: number): string[] {
  const names: string[] = [];
  for (let at = 0; at < content.length; at = argument.lastIndex) {
    argument.lastIndex = at;
    const match = argument.exec(content);
    if (!match) throw new InputError("a quoted argument must be closed and set off by spaces", { file, line });
    names.push(match[1]);
  }
  return names;
}

/** The true atoms of a database, ready for `formatAtoms`. */
export function atomsOf(database: Database): AtomsWorld {
  const world = new Map<string, (readonly string[])[]>();
  for (const { predicate, args, truth } of database.facts()) {
    if (!world.has(predicate)) world.set(predicate, []);
    if (truth === true) world.get(predicate)?.push(args);
  }
  return world;
}

/** One world as `.atoms` text. A file of global atoms has no `>>`. */
export function formatAtoms(world: AtomsWorld, options: { global?: boolean } = {}): string {
  let text = options.global ? "" : ">>\n";
  for (const [predicate, atoms] of world) {
    text += `>${predicate}\n${atoms.map((args) => `${args.join(" ")}\n`).join("")}\n`;
  }
  return text;
}
