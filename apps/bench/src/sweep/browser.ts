// The library calls in Chromium, each in a fresh page.

import { copyFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { chromium } from "playwright-core";
import type { Files } from "./inputs.js";

export interface BrowserTimer {
  /** Seconds from the first import to the answer. */
  time(feature: string, files: Files): Promise<number>;
  close(): Promise<void>;
}

export async function openBrowser(executablePath: string, scratch: string): Promise<BrowserTimer> {
  const entryPoints = [fileURLToPath(new URL("features.js", import.meta.url))];
  await build({
    entryPoints,
    outdir: scratch,
    bundle: true,
    splitting: true,
    format: "esm",
    external: ["node:*"],
    logLevel: "error",
  });
  copyFileSync(createRequire(import.meta.url).resolve("highs/runtime"), join(scratch, "highs.wasm"));
  const browser = await chromium.launch({ executablePath });
  return {
    async time(feature, files) {
      const page = await browser.newPage();
      await page.route("**/*", (route) => {
        const path = new URL(route.request().url()).pathname;
        return route.fulfill(path === "/" ? { contentType: "text/html", body: "" } : { path: join(scratch, path) });
      });
      await page.goto("http://localhost/");
      const seconds = await page.evaluate(
        async ([script, name, inputs]) => {
          const start = performance.now();
          await (await import(script)).timeCall(name, inputs);
          return (performance.now() - start) / 1000;
        },
        ["/features.js", feature, files] as const,
      );
      await page.close();
      return seconds;
    },
    close: () => browser.close(),
  };
}
