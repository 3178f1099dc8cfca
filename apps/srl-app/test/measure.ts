// Times the built app in Chromium: `npm run measure [label] [train] [playground]`. Beside wall time it gives the CPU time
// of the page's thread and of its workers, from Chromium's trace, which a busy machine hardly changes.

import { gzipSync } from "node:zlib";
import { startBrowser, startServer } from "./site.js";

const parts = process.argv.length > 2 ? process.argv.slice(2) : ["label", "train", "playground"];
const server = await startServer();
const browser = await startBrowser();
const rows = {};

async function open() {
  const page = await (await browser.newContext({ locale: "en", baseURL: server.url })).newPage();
  page.setDefaultTimeout(120_000);
  return page;
}

/** Runs `action` under a trace, and records milliseconds for each of its `count` steps. */
async function measure(name, page, action, count = 1) {
  await browser.startTracing(page, { categories: ["toplevel", "__metadata"] });
  const start = performance.now();
  await action();
  const wall = performance.now() - start;
  const events = JSON.parse(await browser.stopTracing()).traceEvents;
  const threads = (kind) => {
    const ids = new Set(events.filter(({ args }) => args?.name?.startsWith?.(kind)).map(({ tid }) => tid));
    return [...ids].map((id) => events.filter(({ tid, tts, tdur }) => tid === id && tts && tdur));
  };
  const most = (values) => values.reduce((a, b) => Math.max(a, b), -Infinity);
  // `tts` is a thread's own clock, in microseconds.
  const spent = (tasks) =>
    tasks.length && most(tasks.map(({ tts, tdur }) => tts + tdur)) + most(tasks.map(({ tts }) => -tts));
  const cpu = (kind) => Math.round(threads(kind).reduce((sum, tasks) => sum + spent(tasks), 0) / 1000 / count);
  const longest = Math.round(
    most(
      threads("CrRendererMain")
        .flat()
        .map(({ tdur }) => tdur),
    ) / 1000,
  );
  rows[name] = {
    wall: Math.round(wall / count),
    page: cpu("CrRendererMain"),
    workers: cpu("DedicatedWorker"),
    "longest task": longest,
  };
}

/** Waits inside the page, which costs it less than a locator does. */
const until = (page, selector) => page.waitForFunction((s) => document.querySelector(s), selector, { polling: 20 });

/** Adds a word at a time to the text, waiting each time for the diagram to change. */
const typeWords = (page, words) =>
  page.evaluate(async (all) => {
    const input = document.querySelector("textarea");
    for (const word of all) {
      input.value += ` ${word}`;
      input.dispatchEvent(new Event("input"));
      while (![...document.querySelectorAll(".word")].at(-1)?.textContent.endsWith(word)) {
        await new Promise((resolve) => {
          new MutationObserver((_, observer) => resolve(observer.disconnect())).observe(document.body, {
            subtree: true,
            childList: true,
            characterData: true,
          });
        });
      }
    }
  }, words);

async function label() {
  const page = await open();
  const scripts = [];
  page.context().on("response", (response) => scripts.push(response.url()));
  await measure("load: to the first labels", page, async () => {
    await page.goto("");
    await until(page, ".role");
  });
  const painted = await page.evaluate(() => performance.getEntriesByName("first-contentful-paint")[0].startTime);
  rows["load: to a usable page"] = { wall: Math.round(painted) };
  const own = scripts.filter((url) => /\/(?!vi-|en-)[^/]+\.js$/.test(url));
  const sizes = await Promise.all(own.map(async (url) => gzipSync(await (await fetch(url)).text()).length));
  console.log(`script before the model: ${sizes.reduce((sum, size) => sum + size)} bytes gzipped`);
  const texts = {
    English: ["After the long meeting ended, the new manager", "told her team that they should finish the report"],
    Vietnamese: ["Sau khi cuộc họp kết thúc, người quản lý mới", "nói với cả nhóm rằng họ phải viết xong bản tin"],
  };
  for (const [language, [opening, rest]] of Object.entries(texts)) {
    for (const before of [0, 9]) {
      const earlier = Array.from({ length: before }, (_, n) => `${opening} ${rest} ${n}. `).join("");
      const words = rest.split(" ");
      await page.locator("textarea").fill(earlier + opening);
      await typeWords(page, ["x"]);
      await measure(`relabel ${language}, sentence ${before + 1}`, page, () => typeWords(page, words), words.length);
    }
  }
}

async function train() {
  const page = await open();
  await page.goto("#/train");
  for (const what of ["Weights", "Structure"]) {
    await page.getByRole("radio", { name: what }).check();
    await measure(`train the sample: ${what}`, page, async () => {
      await page.locator(".set-up .primary").click();
      await until(page, ".figures");
    });
  }
}

/** People with three friends each. The smoking of `known` in ten is given. */
function smokers(people, known) {
  const friends = (n) => [1, 7 + (n % 5), 2 + ((n * n) % (people - 2))].map((step) => (n + step) % people);
  const facts = Array.from({ length: people }, (_, n) => [
    ...new Set(friends(n).map((other) => `Friends(P${n}, P${other})`)),
    ...(n % 10 < known ? [`${n % 20 < 8 ? "" : "!"}Smokes(P${n})`] : []),
    ...(known === 10 && n % 20 < 8 && n % 3 > 0 ? [`Cancer(P${n})`] : []),
  ]);
  return facts.flat().join("\n");
}

async function playground() {
  const declarations = "Friends(person, person)\nSmokes(person)\nCancer(person)\n";
  const model = `${declarations}1.5 Smokes(x) => Cancer(x)\n0.4 Friends(x, y) => (Smokes(x) <=> Smokes(y))`;
  const page = await open();
  await page.goto("#/playground");
  const load = async (field, text) => {
    await page
      .locator(`.${field} input`)
      .setInputFiles({ name: field, mimeType: "text/plain", buffer: Buffer.from(text) });
    await until(page, ".outcome .blank");
  };
  const choose = (name) => page.getByRole("radio", { name, exact: true }).check();
  const run = async (name, task) => {
    await choose(task);
    await measure(name, page, async () => {
      await page.keyboard.press("Control+Enter");
      await until(page, ".outcome:not(:has(> .note:first-child)) .view :is(tr, li)");
    });
  };
  await until(page, ".answers tr");
  await load("model", model);
  await page.getByLabel("Query").fill("Smokes, Cancer");
  for (const people of [20, 500, 5000]) {
    await measure(`${people}: open the evidence`, page, () => load("evidence", smokers(people, 2)));
    await run(`${people}: MAP`, "MAP");
    await run(`${people}: probabilities`, "Probabilities");
    for (const [view, drawn] of [
      ["Network", ".graph canvas"],
      ["Convergence", ".view :is(.quiet:not(.waiting), .view > .chart)"],
    ]) {
      await measure(`${people}: ${view.toLowerCase()}`, page, async () => {
        await choose(view);
        await until(page, drawn);
      });
    }
    await choose("Answers");
    await page.locator(".evidence .cm-line").first().click();
    await page.keyboard.press("End");
    await measure(`${people}: type an error`, page, async () => {
      await page.keyboard.type("(");
      await until(page, ".remarks .error");
    });
    await load("evidence", smokers(people, 10));
    await run(`${people}: learn weights`, "Learn weights");
    await run(`${people}: learn structure`, "Learn structure");
  }
}

try {
  for (const part of parts) await { label, train, playground }[part]();
} finally {
  console.table(rows);
  await browser.close();
  server.stop();
}
