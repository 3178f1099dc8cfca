import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { examples } from "../src/label/examples.js";
import { downloaded, file, noChromium } from "./site.js";
import { browserTests, button, markup, overflows, radio, shown } from "./visit.js";

const visit = browserTests("Train");
const sample = readFileSync(new URL("../src/train/samples/vi.conllu", import.meta.url), "utf8");

describe.skipIf(noChromium)("Train", () => {
  test("the sample gives scores, formulas and a model that Label uses", async () => {
    const page = await visit("#/train", { viewport: { width: 360, height: 700 } });
    await page.getByRole("radio", { name: "Vietnamese sample" }).check();
    await button(page, "Train").click();
    expect(Number(await page.locator(".figures dd").last().innerText())).toBeGreaterThan(80);
    await page.getByRole("img", { name: "Learning the roles' weights" }).waitFor();
    expect(await shown(page.locator(".by-role tr"), "A0")).toMatch(/(\d+\.\d\s*){3}/);
    await radio(page, "Confusion matrix").check();
    expect(Number(await page.locator(".confusion td.for").nth(1).innerText())).toBeGreaterThan(40);
    expect(await overflows(page)).toBe(false);
    await radio(page, "Errors").check();
    await page.locator(".mistakes mark").first().waitFor();
    await radio(page, "Formulas").check();
    await shown(page.locator(".weights"), "Role(");

    const model = await downloaded(button(page, "Download the model"));
    await button(page, "Use in Label").click();
    // The English text that was there would mean nothing to this model.
    expect(await page.getByLabel("Text to label").inputValue()).toBe(examples.vi[0]);
    await page.getByLabel("Text to label").fill("Tôi đọc sách.");
    await page.reload();
    await page.getByRole("button", { name: "đọc → sách: A1" }).waitFor();
    expect(await page.getByLabel("Model", { exact: true }).inputValue()).toBe("own");
    await page.getByLabel("Open a model…").setInputFiles({ ...model, name: "again.srl" });
    await page.getByRole("option", { name: "Mine: again.srl" }).waitFor({ state: "attached" });
  });

  test("wrong files are named, and a run can be cancelled or crash", async () => {
    const page = await visit("#/train");
    const chooser = page.getByLabel("Choose files…");
    const saved = `\ufeff${sample.normalize("NFD").replaceAll("\n", "\r\n")}`;
    const dataTransfer = await page.evaluateHandle((text) => {
      const dropped = new DataTransfer();
      dropped.items.add(new File([text], "big.conllu"));
      return dropped;
    }, saved + sample.repeat(60));
    await page.locator("h1").dispatchEvent("drop", { dataTransfer });
    await page.getByRole("radio", { name: "big.conllu", checked: true }).waitFor();
    await chooser.setInputFiles(file("photo.png", [0x89, 0x50, 0xff, 0xfe]));
    expect(await shown(page.getByRole("alert"), "photo.png")).toMatch(/cannot be used[\s\S]*not UTF-8/);
    await chooser.setInputFiles(file(`${markup}.csv`, "name,age\nAn,3\n"));
    await shown(page.getByRole("alert"), `${markup}.csv`);
    expect(await page.locator("#injected").count()).toBe(0);

    await radio(page, "Structure").check();
    await button(page, "Train").click();
    await button(page, "Cancel").click();
    await shown(page.getByRole("status"), "Cancelled.");

    // The next worker's script never arrives.
    await page.route("**/main-*.js", (route) => route.abort(), { times: 1 });
    await button(page, "Train").click();
    await shown(page.getByRole("alert"), "stopped unexpectedly");
    expect(await page.getByRole("radio", { name: "big.conllu" }).isChecked()).toBe(true);
    await chooser.setInputFiles(file("small.conllu", sample.split("\n\n").slice(0, 12).join("\n\n")));
    await shown(page.locator(".contents"), /^12 sentences/);
    await button(page, "Try again").click();
    await shown(page.locator(".outcome"), "Your model is ready");
  });
});
