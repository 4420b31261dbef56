// Opens the built page from disk in Chromium. A test fails on any request, console error or uncaught exception.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { after, test } from "node:test";
import { ADDRESS, launch } from "./chromium.js";

export const PHONE = { viewport: { width: 375, height: 740 }, isMobile: true, hasTouch: true };

const browser = await launch();
after(() => browser.close());

export function pageTest(name, run, { skip, ...device } = {}) {
  test(name, { skip, timeout: 300_000 }, async () => {
    const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...device });
    context.setDefaultTimeout(60_000);
    const faults = [];
    const isOwn = (url) => url === ADDRESS || /^(blob|data):/.test(url);
    context.on("request", (request) => isOwn(request.url()) || faults.push(`a request for ${request.url()}`));
    context.on("console", (message) => ["error", "warning"].includes(message.type()) && faults.push(message.text()));
    context.on("weberror", (error) => faults.push(error.error().stack));
    try {
      const page = await context.newPage();
      await page.goto(ADDRESS);
      await verdict(page);
      await run(page);
    } finally {
      await context.close();
      assert.deepEqual(faults, []);
    }
  });
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** The text of an element, once the work behind it has ended. */
export async function settled(page, selector) {
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
  return (await page.locator(`${selector}[data-settled="true"]`).innerText()).replace(/\s+/g, " ");
}

export const verdict = (page) => settled(page, ".verdict");

export const grid = (page) =>
  page.getByRole("gridcell").evaluateAll((cells) => cells.map((cell) => cell.textContent || ".").join(""));

export const cellsWith = (page, look) =>
  page.locator(`[role=gridcell].${look}`).evaluateAll((cells) => cells.map((cell) => Number(cell.dataset.cell)));

export const counts = (page) => page.locator(".counts b").allTextContents();

export async function paste(page, text) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("ControlOrMeta+v");
}

export async function chooseFile(page, file) {
  await page.getByRole("tab", { name: "A file" }).click();
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: /^(Choose a|Another) file$/ }).click();
  await (await chooser).setFiles(file);
}

/** The summary of a file, once it has been read as far as it can be. */
export async function overview(page) {
  await page.evaluate(() => new Promise(requestAnimationFrame));
  return page.locator('.overview:not([data-phase="running"])').innerText();
}

export async function save(page, name) {
  const download = page.waitForEvent("download");
  await press(page, name);
  return readFileSync(await (await download).path(), "utf8");
}

const axe = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** Checks the present state against the rules for accessibility, and that nothing sticks out of the window. */
export async function assertUsable(page) {
  if (await page.evaluate("typeof axe === 'undefined'")) await page.evaluate(axe);
  const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'], preload: false })");
  const broken = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
  assert.deepEqual(broken, []);
  assert.ok((await page.evaluate("document.documentElement.scrollWidth")) <= page.viewportSize().width);
}
