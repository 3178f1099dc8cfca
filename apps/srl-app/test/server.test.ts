import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { afterAll, beforeAll, expect, test } from "vitest";
import { command, startServer } from "./site.js";

let server;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

/** Sends a path as it is written, which `fetch` would tidy first. */
async function status(path, options = {}) {
  const [response] = await once(request(server.url, { path, ...options }).end(), "response");
  return response.resume().statusCode;
}

test("the page is served on loopback, under a policy that allows only its own files", async () => {
  expect(new URL(server.url).hostname).toBe("127.0.0.1");
  const response = await fetch(server.url);
  const policy = response.headers.get("content-security-policy");
  expect(policy).toContain("default-src 'none'");
  expect(policy).not.toMatch(/'unsafe-|\*|https?:/);
  expect(await response.text()).toContain('http-equiv="Content-Security-Policy"');
});

test.each([
  "/../server/main.js",
  "/%2e%2e/server/main.js",
  "/..%2f..%2fpackage.json",
  "/assets/",
  "/%",
  "/%00",
  "/__proto__",
])("%s is not one of its files", async (path) => {
  expect(await status(path)).toBe(404);
});

test("odd requests leave it running", async () => {
  expect(await status("/", { method: "POST" })).toBe(405);
  expect(await status("/", { headers: { range: "bytes=9-1" } })).toBe(200);
  expect(await status("/")).toBe(200);
});

test("with its port in use, it takes another", async () => {
  const second = await startServer(new URL(server.url).port);
  try {
    expect(second.url).not.toBe(server.url);
    expect((await fetch(second.url)).status).toBe(200);
  } finally {
    second.stop();
  }
});

test("a port that is no port is bad usage", () => {
  const { status, stderr } = spawnSync(process.execPath, [command, "--port", "80a"], { encoding: "utf8" });
  expect([status, stderr]).toEqual([2, expect.stringContaining("not 80a")]);
});

test("the built package holds the licences of its fonts and models", () => {
  const site = new URL("../dist/site/", import.meta.url);
  expect(readFileSync(new URL("credits.txt", site), "utf8")).toMatch(/SIL Open Font License[\s\S]*CC BY-SA/);
});
