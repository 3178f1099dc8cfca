import { defineConfig } from "vitest/config";

export default defineConfig({
  // Tests run on the packages' sources, so a change needs no rebuild.
  ssr: { resolve: { conditions: ["@markov-logic/source"] } },
  test: {
    include: ["{packages,apps}/*/test/**/*.test.ts", "test/*.test.ts"],
    // The default leaves one core idle, which is half of a small machine.
    maxWorkers: "100%",
    setupFiles: ["test/seed.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
