import { defaultClientConditions, defineConfig, type UserConfig } from "vite";
import { contentSecurityPolicy } from "./src/server/policy.js";

const site: UserConfig = {
  // Relative addresses let any static host serve the site from any folder.
  base: "./",
  logLevel: "error",
  resolve: { conditions: ["@markov-logic/source", ...defaultClientConditions] },
  oxc: { jsx: { importSource: "preact" } },
  worker: { format: "es" },
  build: {
    outDir: "dist/site",
    target: "es2023",
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    license: { fileName: "licenses.txt" },
  },
  plugins: [
    {
      name: "content-security-policy",
      apply: "build",
      transformIndexHtml: () => [
        { tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content: contentSecurityPolicy } },
      ],
    },
  ],
};

const server: UserConfig = {
  publicDir: false,
  logLevel: "error",
  ssr: { noExternal: true },
  build: { outDir: "dist/server", target: "node20", license: { fileName: "licenses.txt" } },
};

export default defineConfig(({ isSsrBuild }) => (isSsrBuild ? server : site));
