// Output files are replaced whole or not at all: no failure, signal or full disk damages the file that was there.

import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fsyncSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { pipeline, Readable } from "node:stream";
import { createGzip } from "node:zlib";
import { InputError } from "./errors.js";

/** Text or bytes, whole or in pieces. Pieces are written as they come, so a large result need not fit in memory. */
export type Content = string | Uint8Array | Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

/** Content as its pieces. */
export function pieces(content: Content): Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array> {
  return typeof content === "string" || content instanceof Uint8Array ? [content] : content;
}

/** Fails now if `path` could not be written after a long run. */
export function checkWritable(path: string): void {
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing?.isDirectory()) throw new Error("it is a folder");
    accessSync(existing ? path : dirname(path), constants.W_OK);
  } catch (error) {
    throw new InputError(`cannot write ${path}: ${(error as Error).message}`);
  }
}

/** Text is packed if the name ends in `.gz`, since every reader unpacks such a file. A binary format stays as it is. */
async function* storedAs(path: string, content: Content): AsyncGenerator<string | Uint8Array> {
  const packs = /\.gz$/i.test(path) && !(content instanceof Uint8Array);
  yield* packs ? pipeline(Readable.from(pieces(content)), createGzip(), () => {}) : pieces(content);
}

/** Writes a temporary file beside `path`, and renames it once it is whole. Text for a `.gz` name is gzipped. */
export async function writeAtomically(path: string, given: Content): Promise<void> {
  const content = storedAs(path, given);
  const existing = statSync(path, { throwIfNoEntry: false });
  // A device or a pipe cannot be replaced, and holds nothing to lose.
  if (existing && !existing.isFile()) return writeAll(openSync(path, "w"), content, false);

  const target = existsSync(path) ? realpathSync(path) : path;
  const temporary = `${target}.${process.pid}.tmp`;
  try {
    await writeAll(openSync(temporary, "w", existing?.mode), content, true);
    renameSync(temporary, target);
  } finally {
    rmSync(temporary, { force: true });
  }
}

async function writeAll(descriptor: number, content: Content, flush: boolean): Promise<void> {
  try {
    for await (const piece of pieces(content)) writeFileSync(descriptor, piece);
    if (flush) fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
