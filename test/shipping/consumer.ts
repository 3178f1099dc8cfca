import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll } from "vitest";

const outside = mkdtempSync(join(tmpdir(), "mln-shipping-"));
afterAll(() => rmSync(outside, { recursive: true, force: true }));

// Settings that npm hands to its scripts would point a nested npm back at this checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(config_local_prefix|package|lifecycle)/i.test(name)),
);

/** Runs a program and gives its stdout. A failure shows everything that it printed. */
export async function run(cwd, program, ...args) {
  try {
    return (await promisify(execFile)(program, args, { cwd, env, maxBuffer: 2 ** 26 })).stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}

/** A new npm project outside the checkout. */
export function project(files = {}) {
  const folder = mkdtempSync(join(outside, "project-"));
  const all = { "package.json": '{ "private": true, "type": "module" }', ...files };
  for (const [name, text] of Object.entries(all)) writeFileSync(join(folder, name), text);
  return folder;
}

export const install = (folder, ...specs) =>
  run(folder, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", ...specs);

export const model = "thing = {A}\nP(thing)\n1 P(x)\n";
