import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { load } from "../dist/package/index.js";
import { assertUsable, cellsWith, chooseFile, counts, grid, overview, pageTest } from "./browser.js";
import { paste, press, save, settled, verdict } from "./browser.js";
import { assertSolves, command, inProject, MEDIUM, temporary, withoutCommand } from "./common.js";

const lanedoku = await load();
const killer = (seed, size = 9) => lanedoku.generate({ rules: ["killer"], seed, size });
/** Its rules have no names in ISS text. */
const EXTREMES = JSON.stringify({
  size: 4,
  grid: Array(4).fill(Array(4).fill({})),
  minimum: [{ cell: "R2C2" }],
  sandwichsum: [{ cell: "R0C1", value: "5" }],
});

function assertKeepsCages(solution, { constraints }) {
  for (const { kind, cells } of constraints) {
    assert.equal(
      cells.reduce((sum, cell) => sum + Number(solution[cell]), 0),
      kind.cage,
    );
  }
}

test("a killer is made, solved, graded and written, but not rated", () => {
  const puzzle = killer(1);
  const { solution } = lanedoku.solve(puzzle);
  assertSolves(solution, puzzle.cells.join(""));
  assertKeepsCages(solution, puzzle);
  assert.match(lanedoku.grade(puzzle), /^(easy|medium|hard|diabolical)$/);
  assert.throws(() => lanedoku.rate(puzzle), /only plain Sudoku has ratings.*killer cage/);
  for (const notation of ["iss", "fpuzzles"])
    assert.deepEqual(lanedoku.read(lanedoku.notate(puzzle, notation)), puzzle);
});

test("a jigsaw's text holds its regions", () => {
  const jigsaw = lanedoku.generate({ rules: ["jigsaw"], seed: 1 });
  assert.deepEqual([jigsaw.box, lanedoku.read(jigsaw.text).regionOf], [null, jigsaw.regionOf]);
});

test("rules are given by name and as data, and wrong ones are refused", () => {
  const cells = Array(16).fill(0);
  assert.equal(lanedoku.count({ cells, rules: ["diagonal"] }).solutions, 48n);
  assert.equal(lanedoku.count({ cells, constraints: [{ kind: "thermometer", cells: [0, 1, 2, 3] }] }).solutions, 12n);
  assert.throws(() => lanedoku.solve({ cells, rules: ["diagonl"] }), /"diagonl" is not a rule/);
  assert.throws(
    () => lanedoku.solve({ cells, constraints: [{ kind: { cage: 3 }, cells: [0, 16] }] }),
    /outside the grid/,
  );
  assert.throws(() => lanedoku.solve({ cells, constraints: [{ kind: "snake", cells: [0] }] }), /snake/);
});

const variants = join(process.env.LANEDOKU_SHARED ?? inProject("../shared"), "variants");
const skip = !existsSync(variants) && !process.env.CI && `needs ${variants}`;

test("published puzzles keep their rules in a file, and from one call to the next", { skip }, () => {
  for (const [name, rules] of [
    ["mixed.tsv"],
    ["kropki.tsv"],
    ["killer_daily.tsv"],
    ["antiknight.csv", ["antiknight"]],
  ]) {
    const lines = readFileSync(join(variants, name), "utf8").split("\n").slice(0, 31);
    const [header, ...rows] = lines.map((line) => line.split(rules ? "," : "\t"));
    const solutions = rows.map((row) => row[header.indexOf("solution")]);
    const file = lanedoku.open(Buffer.from(lines.join("\n")), { rules });
    const written = Buffer.concat([...file].map((parcel) => lanedoku.write(parcel, "solutions")));
    assert.deepEqual(written.toString().trim().split("\n"), solutions, name);
    assert.deepEqual(
      file.rows([...rows.keys()]).map(({ puzzle }) => lanedoku.solve(puzzle).solution),
      solutions,
      name,
    );
  }
});

pageTest("a killer is pasted in any notation, drawn, explained and solved", async (page) => {
  const puzzle = killer(2);
  const cages = puzzle.constraints.length;
  for (const text of [lanedoku.notate(puzzle, "fpuzzles"), puzzle.text]) {
    await press(page, "Clear");
    assert.equal(await page.locator(".board .rules").count(), 0);
    await paste(page, text);
    assert.match(await verdict(page), new RegExp(`^One solution .*${cages} cages .*Only plain Sudoku has a rating`));
    assert.deepEqual(
      await page.locator(".board .rules text").allTextContents(),
      puzzle.constraints.map(({ kind }) => String(kind.cage)),
    );
  }
  assert.match(await page.getByRole("gridcell").first().getAttribute("aria-label"), /the killer cage of \d+ at r1c1/);
  await assertUsable(page);
  await press(page, "Show solution");
  assertKeepsCages(await grid(page), puzzle);
  await press(page, "Step by step");
  await settled(page, ".steps");
  assert.match(await page.locator("#nearby").innerText(), /killer cage of \d+/);
  await press(page, "Editor");
  await paste(page, "https://sudokupad.app/abcdefghij");
  assert.match(await page.getByRole("alert").innerText(), /server/);
});

pageTest("rules are chosen by name, and mark their clashes", async (page) => {
  await page.getByLabel("Size", { exact: true }).selectOption("4");
  await press(page, "Diagonal");
  assert.match(await verdict(page), /^48 solutions/);
  await paste(page, "1.........1.....");
  assert.match(await verdict(page), /^No solution r1c1 and r3c3 break the falling diagonal/);
  assert.deepEqual(await cellsWith(page, "clash"), [0, 10]);
  await page.reload();
  assert.match(await verdict(page), /^No solution/);
  await press(page, "Diagonal");
  assert.match(await verdict(page), /^18 solutions/);
  await page.getByLabel("Size", { exact: true }).selectOption("20");
  await press(page, "Anti-king");
  await page.getByText("Further rules need a side of 16 or less").waitFor();
});

pageTest("a link keeps the drawing of every rule, and the cells lie where they are drawn", async (page) => {
  await paste(page, EXTREMES);
  await verdict(page);
  await page.getByRole("gridcell").first().click();
  await page.keyboard.type("4");
  const state = async (page) => [await verdict(page), await grid(page), await page.locator(".board svg").innerHTML()];
  const [cells, drawn] = await page
    .locator('[role="grid"], .board .borders')
    .evaluateAll((all) => all.map((it) => it.getBoundingClientRect().toJSON()));
  for (const edge of ["left", "top", "right", "bottom"]) assert.ok(Math.abs(cells[edge] - drawn[edge]) < 2, edge);
  await press(page, "Share");
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  assert.equal(
    lanedoku.read(await page.getByLabel("f-puzzles link", { exact: true }).inputValue()).described.length,
    2,
  );
  await assertUsable(page);
  await page.evaluate(() => localStorage.clear());
  const other = await page.context().newPage();
  await other.goto(link);
  assert.deepEqual(await state(other), await state(page));
  await other.getByText("Minimum", { exact: true }).waitFor();
});

pageTest("killers and jigsaws are generated, under the chosen rules", async (page) => {
  await page.getByLabel("Size", { exact: true }).selectOption("6");
  await page.locator("#puzzle").getByLabel("Grade").selectOption("Easy");
  await press(page, "Diagonal");
  for (const [kind, boxes] of [
    ["Killer", "2x3"],
    ["Jigsaw", ""],
    ["Plain", "2x3"],
  ]) {
    const before = page.url();
    await page.getByLabel("Kind").selectOption(kind);
    await press(page, "Generate");
    await page.waitForFunction((before) => location.href !== before, before);
    assert.match(await verdict(page), /^One solution .* Easy/);
    assert.equal(await page.getByLabel("Boxes", { exact: true }).inputValue(), boxes);
    assert.equal(await page.getByText(/^Killer cage ×/).count(), Number(kind === "Killer"));
    await press(page, "Show solution");
    const solution = await grid(page);
    assert.equal(new Set([0, 7, 14, 21, 28, 35].map((cell) => solution[cell])).size, 6);
  }
});

pageTest(
  "a file of puzzles with rules gives what the command gives, and says what it cannot rate",
  async (page) => {
    const killers = temporary("killers.txt", [3, 4, 5].map((seed) => `${killer(seed).text}\n`).join(""));
    const diagonals = temporary("x.txt", `${lanedoku.generate({ rules: ["diagonal"], seed: 1 }).text}\n${MEDIUM}\n`);
    const assertSaves = async (file, ...flags) => {
      assert.equal(await save(page, "Solutions"), command("solve", ...flags, basename(file)));
      assert.equal(
        await save(page, "CSV report"),
        command("solve", ...flags, "--backend=portable", "--format=csv", basename(file)),
      );
    };
    await page.getByRole("tab", { name: "A file" }).click();
    await page.locator('[name="er"]').check();
    await chooseFile(page, killers);
    assert.match(await overview(page), /Line 1: only plain Sudoku has the measure er/);
    assert.deepEqual(await counts(page), ["3", "0", "0", "0"]);
    await assertSaves(killers);
    await page.getByRole("button", { name: "Open line 2 in the editor" }).click();
    assert.match(await verdict(page), /^One solution .*\d+ cages/);
    await page.getByRole("tab", { name: "A file" }).click();
    await press(page, "Close the file");
    await press(page, "Diagonal");
    await chooseFile(page, diagonals);
    await overview(page);
    assert.deepEqual(await counts(page), ["1", "0", "1", "0"]);
    await assertSaves(diagonals, "--rules=diagonal");
  },
  { skip: withoutCommand },
);
