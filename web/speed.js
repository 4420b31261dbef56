// Times the built page beside the command on one file, with a thread for each core.
//
//     node web/speed.js COMMAND FILE [RECORDS]
//
// The lines of FILE are repeated to make RECORDS, a million by default. With - for COMMAND, only the page is run.
// LANEDOKU_PAGE names another page than dist/lanedoku.html.

import { execFileSync } from "node:child_process";
import { appendFileSync, readFileSync, statSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { ADDRESS, launch } from "./tests/chromium.js";
import { temporary } from "./tests/common.js";

const [command, source, wanted = "1000000"] = process.argv.slice(2);
if (!source) throw new Error("usage: node web/speed.js COMMAND FILE [RECORDS]");
const records = Number(wanted);
const rounds = records > 2_000_000 ? 1 : 5;
/** Milliseconds for the browser to fall quiet. A person takes longer to choose a file. */
const PAUSE = 1500;

const lines = readFileSync(source, "utf8").match(/^[\d.]{81}(?![\d.])/gm) ?? [];
if (lines.length === 0) throw new Error(`${source} has no line that starts with a 9x9`);
const file = temporary("puzzles.txt", "");
for (let left = records; left > 0; left -= lines.length) appendFileSync(file, `${lines.slice(0, left).join("\n")}\n`);

/** @type {(work: () => unknown) => Promise<number>} */
async function seconds(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

const browser = await launch();
const address = process.env.LANEDOKU_PAGE ? pathToFileURL(process.env.LANEDOKU_PAGE).href : ADDRESS;

/** Opens the page with no caches, and gives the seconds until it has solved and rated its first puzzle. */
async function open() {
  const page = await browser.newPage();
  page.setDefaultTimeout(0);
  await page.goto(address);
  /** @type {number} */
  const milliseconds = await page.evaluate(`new Promise(function wait(done) {
    document.querySelector('.verdict[data-settled="true"]') ? done(performance.now()) : setTimeout(wait, 5, done);
  })`);
  return { page, usable: milliseconds / 1000 };
}

// The first opening shares the cores with the browser's own start.
const atStart = await open();
await atStart.page.close();
await setTimeout(PAUSE);
const { page, usable } = await open();
const threads = await page.evaluate("navigator.hardwareConcurrency");

await page.getByRole("tab", { name: "A file" }).click();
/** @type {Record<string, number[]>} */
const times = { page: [], saving: [], command: [] };
let saved = 0;
for (let round = 0; round < rounds; round++) {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Choose a file" }).click();
  await setTimeout(PAUSE);
  await (await chooser).setFiles(file);
  // Playwright's own waiting would take time from the workers.
  /** @type {string} */
  const summary = await page.evaluate(`new Promise(function wait(done) {
    const status = document.querySelector('.overview:not([data-phase="running"]) [role="status"]');
    status ? done(status.textContent) : setTimeout(wait, 100, done);
  })`);
  const [, count, minutes = "0", rest] = /([\d,]+) records in (?:(\d+) min )?([\d.]+)\ss/.exec(summary) ?? [];
  if (Number(count.replaceAll(",", "")) !== records) throw new Error(`the page says: ${summary}`);
  times.page.push(60 * Number(minutes) + Number(rest));
  await page.locator('.records[data-settled="true"]').waitFor();
  const download = page.waitForEvent("download");
  const save = () => Promise.all([download, page.getByRole("button", { name: "Solutions" }).click()]);
  times.saving.push(await seconds(save));
  saved = statSync(await (await download).path()).size;
  await page.getByRole("button", { name: "Close the file" }).click();
  if (command === "-") continue;
  await setTimeout(PAUSE);
  const flags = ["solve", "--backend=avx2", `-j${threads}`, file];
  times.command.push(await seconds(() => execFileSync(command, flags, { stdio: "ignore" })));
}
await browser.close();

/** @type {(all: number[]) => number} */
const median = (all) => all.toSorted((left, right) => left - right)[all.length >> 1];
const [inPage, inSaving, inCommand] = [times.page, times.saving, times.command].map(median);
console.log(
  `first verdict ${usable.toFixed(2)} s after opening, or ${atStart.usable.toFixed(2)} s as the browser starts`,
);
console.log(
  `page: ${records} records on ${threads} threads in ${inPage.toFixed(2)} s, the median of ${times.page.join(" ")}`,
);
console.log(`page: solved again and saved as ${saved} bytes in ${inSaving.toFixed(2)} s`);
if (command !== "-")
  console.log(`command: ${inCommand.toFixed(3)} s; the page has ${(inCommand / inPage).toFixed(2)} of its speed`);
