import { defineConfig } from "vitest/config";

// These tests install from the npm registry, so they run in CI and not in `npm test`.
export default defineConfig({
  test: { include: ["test/shipping/*.test.ts"], testTimeout: 240_000, hookTimeout: 240_000 },
});
