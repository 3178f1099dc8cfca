// HiGHS is 3.5 MB of WebAssembly, so it is fetched and compiled on first use, once.

import type { Highs, InitOptions } from "highs";

let loading: Promise<Highs> | undefined;

/**
 * Loads HiGHS. The backend does so by itself; call this first only to say where `highs.wasm` is served, as in
 * `loadHighs({ locateFile: () => url })`.
 */
export function loadHighs(options?: InitOptions): Promise<Highs> {
  loading ??= import("highs")
    // The package's types describe its CommonJS build, where the loader lies one level deeper than in its ES module.
    .then((module) => (module.default as unknown as (options?: InitOptions) => Promise<Highs>)(options))
    .catch((error: unknown) => {
      loading = undefined;
      throw error;
    });
  return loading;
}
