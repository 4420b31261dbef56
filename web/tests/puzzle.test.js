import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { assertUsable, cellsWith, grid, pageTest, paste, PHONE, press, settled, verdict } from "./browser.js";
import { ADDRESS } from "./chromium.js";
import { assertSolves, dataset, MEDIUM, OF_11_9, OF_32, rowsOf } from "./common.js";

async function tabTo(page, name) {
  const target = page.getByRole("button", { name, exact: true });
  for (let presses = 0; !(await target.evaluate((button) => button === document.activeElement)); presses++) {
    assert.ok(presses < 30, `the Tab key does not reach ${name}`);
    await page.keyboard.press("Tab");
  }
}

test("the page is at most 1.5 MB compressed", () => {
  assert.ok(gzipSync(readFileSync(new URL(ADDRESS))).length <= 1_500_000);
});

pageTest("a puzzle is typed, judged and hinted at by keyboard alone", async (page) => {
  await tabTo(page, "Clear");
  await page.keyboard.press("Enter");
  assert.match(await verdict(page), /^(6,670,903,752,021,072,936,960|Roughly 10 to the power of 22) solutions/);
  await page.keyboard.type(MEDIUM);
  assert.equal(await grid(page), MEDIUM);
  assert.match(await verdict(page), /^One solution 26 clues Medium 2\.0/);
  await tabTo(page, "Hint");
  await page.keyboard.press("Enter");
  const [put, digit, row, column] = /Put (\d) in r(\d)c(\d)/.exec(await settled(page, ".steps"));
  await tabTo(page, put);
  await page.keyboard.press("Enter");
  assert.match(await verdict(page), /^One solution 27 clues/);
  assert.equal((await grid(page))[9 * row + Number(column) - 10], digit);
  await page.keyboard.press("Control+z");
  assert.equal(await grid(page), MEDIUM);
  await page.keyboard.press("Control+Shift+z");
  assert.match(await verdict(page), /27 clues/);
});

pageTest("clashes are marked, and a repair mends the puzzle", async (page) => {
  await paste(page, MEDIUM);
  await page.getByRole("gridcell").nth(0).click();
  await page.keyboard.type("4");
  assert.match(await verdict(page), /^No solution Digit 4 is in both r1c1 and r1c4/);
  assert.deepEqual([await cellsWith(page, "clash"), await cellsWith(page, "suspect")], [[0, 3], [0]]);
  await assertUsable(page);
  await press(page, "Remove 4 from r1c1");
  await press(page, "Undo");
  await press(page, "Redo");
  assert.match(await verdict(page), /^One solution/);
  await press(page, "Show solution");
  assertSolves(await grid(page), MEDIUM);
  await paste(page, OF_32);
  assert.match(await verdict(page), /^32 solutions/);
});

pageTest("any layout can be pasted, and bad text gets its reason as text", async (page) => {
  const spaced = rowsOf(MEDIUM).map((row) => [...row].join(" ").replace(/.{6}/g, "$&| "));
  const nested = JSON.stringify(rowsOf(MEDIUM.replaceAll(".", "0")).map((row) => [...row].map(Number)));
  for (const text of [spaced.join("\r\n"), nested, `id,puzzle\n7,${MEDIUM}\n`]) {
    await press(page, "Clear");
    await paste(page, text);
    assert.match(await verdict(page), /^One solution 26 clues/);
    assert.equal(await grid(page), MEDIUM);
  }
  await paste(page, `<img src=x onerror=alert(1)> ${MEDIUM.slice(3)}`);
  assert.notEqual(await page.getByRole("alert").innerText(), "");
  assert.equal(await page.locator("dialog img").count(), 0);
  await assertUsable(page);
  await page.getByRole("textbox").first().fill("A.....B..C.....D");
  await press(page, "Read the puzzle");
  await verdict(page);
  await press(page, "Show solution");
  assert.equal(await grid(page), "ABDCCDBADCABBACD");
});

pageTest("regions are drawn, and survive a reload and a link", async (page) => {
  await page.getByLabel("Size", { exact: true }).selectOption("4");
  await page.getByLabel("Boxes", { exact: true }).selectOption("Irregular");
  await page.getByText("These regions fit.").waitFor();
  await page.getByRole("gridcell").nth(2).click();
  await page.getByText(/has 5 cells/).waitFor();
  await page.getByRole("gridcell").nth(0).focus();
  await page.keyboard.type("aaabcabbccdbcddd");
  await assertUsable(page);
  await press(page, "Use these regions");
  await page.keyboard.press("PageUp");
  await page.keyboard.press("Home");
  await page.keyboard.type("123");
  await page.getByRole("combobox", { name: "Symbols" }).selectOption("0123");
  const state = async (page) => [
    await verdict(page),
    await grid(page),
    await page.locator(".board .borders").getAttribute("d"),
  ];
  const before = await state(page);
  assert.equal(before[1], "012.............");
  await page.reload();
  assert.deepEqual(await state(page), before);
  await page.goto("about:blank");
  await page.goto(ADDRESS);
  assert.deepEqual(await state(page), before);
  await press(page, "Share");
  await press(page, "Copy the link");
  await page.getByText("Copied.").waitFor();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  assert.match(link, /regions=AAABCABBCCDBCDDD/);
  await page.evaluate(() => localStorage.clear());
  const other = await page.context().newPage();
  await other.goto(link);
  assert.deepEqual(await state(other), before);
  await other.goto(`${ADDRESS}#${MEDIUM}`);
  await other.getByText("26 clues", { exact: true }).waitFor();
  assert.equal(await grid(other), MEDIUM);
});

pageTest("the steps draw chains, and end in the solution", async (page) => {
  const [puzzle] = dataset("hard");
  await paste(page, puzzle);
  await page.getByText("8.3", { exact: true }).waitFor();
  await press(page, "Step by step");
  await settled(page, ".steps");
  assert.ok((await page.locator(".stepper .candidates text").count()) > 100);
  for (let step = 0; (await page.locator(".arrows .shaft").count()) === 0; step++) {
    assert.ok(step < 60, "no step has a chain");
    await page.keyboard.press("ArrowRight");
  }
  await assertUsable(page);
  await page.keyboard.press("End");
  assert.match(await page.locator("#text").innerText(), /unique/);
  const drawn = await page.locator(".stepper .solved text").allTextContents();
  assertSolves(
    puzzle.replaceAll(".", () => drawn.shift()),
    puzzle,
  );
  await page.keyboard.press("Escape");
  await verdict(page);
});

pageTest("a puzzle of each grade is generated, and printed alone", async (page) => {
  for (const grade of ["Easy", "Medium", "Hard", "Diabolical"]) {
    await press(page, "Clear");
    await page.locator("#puzzle").getByLabel("Grade").selectOption(grade);
    await press(page, "Generate");
    await page.locator(".difficulty strong", { hasText: grade }).waitFor();
  }
  const givens = (await grid(page)).replaceAll(".", "");
  await page.evaluate("void (window.print = () => (window.hasPrinted = true))");
  await press(page, "Print");
  assert.equal(await page.evaluate("window.hasPrinted"), true);
  await page.emulateMedia({ media: "print" });
  assert.match(
    (await page.locator("#app").innerText()).replace(/\s/g, ""),
    new RegExp(`^${givens}Diabolical·rated[^a-z]*clues$`),
  );
});

pageTest("long work can be left at any time", async (page) => {
  await paste(page, OF_11_9);
  await page
    .getByText("Rating it…")
    .or(page.getByText("11.9", { exact: true }))
    .waitFor();
  await press(page, "Step by step");
  await page.getByText(/^Step 0 of [1-9]/).waitFor();
  await press(page, "Editor");
  await page.getByText("11.9", { exact: true }).waitFor();
  await page.getByLabel("Size", { exact: true }).selectOption("25");
  await page.getByRole("gridcell").nth(0).click();
  await page.keyboard.type("p");
  await page.getByText("More than one solution").waitFor();
  await press(page, "Step by step");
  await page.getByText(/^Step 0 of [1-9]/).waitFor();
  await press(page, "Editor");
  await page.keyboard.type("p");
  await page.getByText("Digit P is in both r1c1 and r1c2").waitFor();
});

pageTest(
  "on a phone in the dark, the keypad fills cells and each example has its verdict",
  async (page) => {
    await assertUsable(page);
    await page.getByRole("gridcell").nth(1).tap();
    await page.getByRole("button", { name: "9", exact: true }).tap();
    assert.equal((await grid(page))[1], "9");
    const verdicts = { misprint: /^No solution.*Remove/, "lacks a clue": /^\d+ solutions.*Put/ };
    for (const label of (await page.getByLabel("Or try an example").locator("option").allTextContents()).slice(1)) {
      await page.getByLabel("Or try an example").selectOption({ label });
      const expected = Object.entries(verdicts).find(([words]) => label.includes(words))?.[1] ?? /^One solution/;
      assert.match(await verdict(page), expected, label);
    }
    await assertUsable(page);
    await press(page, "Light theme");
    await page.reload();
    assert.equal(await page.evaluate(() => getComputedStyle(document.documentElement).colorScheme), "light");
  },
  { ...PHONE, colorScheme: "dark" },
);
