import { defineConfig } from "vitest/config";

export default defineConfig({
  // Tests run on the packages' sources, so a change needs no rebuild.
  ssr: { resolve: { conditions: ["@markov-logic/source"] } },
  test: {
    include: ["{packages,apps}/*/test/**/*.test.ts", "test/*.test.ts"],
    setupFiles: ["test/seed.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
