import assert from "node:assert/strict";
import { utimesSync } from "node:fs";
import { basename } from "node:path";
import { gzipSync } from "node:zlib";
import {
  assertUsable,
  chooseFile,
  counts,
  grid,
  overview,
  pageTest,
  paste,
  PHONE,
  press,
  save,
  settled,
  verdict,
} from "./browser.js";
import { assertSolves, command, dataset, MEDIUM, OF_11_9, rowsOf, temporary, withoutCommand } from "./common.js";

const MARKUP = `=<img src=x onerror=alert(1)>${MEDIUM.slice(20)}`;

/** Several batches of records, with something wrong now and then. Each is a puzzle and its status. */
const RECORDS = (() => {
  const [easy, hard, multiple, unsolvable] = ["easy", "hard", "multiple", "unsolvable"].map(dataset);
  return Array.from({ length: 7000 }, (_, index) => {
    if (index % 1500 === 700) return [easy[index % 997].slice(0, 80), "invalid"];
    if (index % 50 === 7) return [multiple[index % 499], "multiple"];
    if (index % 70 === 9) return [unsolvable[index % 499], "unsolvable"];
    return [(index % 10 ? easy : hard)[index % 997], "unique"];
  });
})();
const puzzles = RECORDS.map(([puzzle]) => puzzle);

/** Each layout's file, and the line on which its record `n` starts. */
const LAYOUTS = [
  [temporary("lines.txt.gz", gzipSync(`# mixed\n${puzzles.join("\n")}`)), (n) => n + 2],
  [
    temporary("table.csv", `\ufeffnote,puzzle\r\n${puzzles.map((it) => `"two,\r\nlines",${it}\r\n`).join("")}`),
    (n) => 2 * n + 2,
  ],
  [temporary("grids.txt", puzzles.map((it) => `${it.match(/.{1,9}/g).join("\n")}\n\n`).join("")), (n) => 10 * n + 1],
];

async function table(page) {
  await settled(page, ".records");
  return page
    .locator("tbody tr")
    .evaluateAll((rows) =>
      rows.map((row) => [...row.cells].map((cell) => cell.textContent.replace(/^Open line .*?: /, ""))),
    );
}

pageTest("every layout is split over the workers with its true lines", async (page) => {
  for (const [file, lineOf] of LAYOUTS) {
    await chooseFile(page, file);
    await page.getByRole("heading", { name: basename(file) }).waitFor();
    assert.match(await overview(page), /7,000 records/);
    const having = (status) => RECORDS.filter((record) => record[1] === status).length.toLocaleString("en");
    assert.deepEqual(await counts(page), ["unique", "multiple", "unsolvable", "invalid"].map(having));
    const solutions = (await save(page, "Solutions")).split("\n");
    const [header, ...report] = (await save(page, "CSV report")).trimEnd().split("\n");
    assert.match(header, /^file,line,puzzle,clues,status,/);
    assert.deepEqual([solutions.length, report.length], [7001, 7000]);
    RECORDS.forEach(([puzzle, status], n) => {
      assert.match(report[n], new RegExp(`^${basename(file)},${lineOf(n)},.*,${status},`));
      if (status !== "unique") assert.equal(solutions[n], status);
      else if (n % 7 === 0) assertSolves(solutions[n], puzzle);
    });
  }
});

pageTest(
  "the saved files are the command's, byte for byte",
  async (page) => {
    const odd = temporary("odd name, 1.txt", [MEDIUM, MARKUP, "1.....2..3.....4", `11${MEDIUM.slice(2)}`].join("\n"));
    for (const file of [...LAYOUTS.map(([file]) => file), odd]) {
      await chooseFile(page, file);
      await page.getByRole("heading", { name: basename(file) }).waitFor();
      await overview(page);
      assert.equal(await save(page, "Solutions"), command("solve", basename(file)));
      // The number of guesses depends on the number of lanes.
      assert.equal(
        await save(page, "CSV report"),
        command("solve", "--backend=portable", "--format=csv", basename(file)),
      );
    }
  },
  { skip: withoutCommand },
);

pageTest("the table filters, sorts and pages, and a row opens in the editor", async (page) => {
  const lines = [...dataset("easy").slice(0, 40), MARKUP, MEDIUM, ...dataset("hard").slice(0, 2)];
  await page.getByRole("tab", { name: "A file" }).click();
  await assertUsable(page);
  await page.locator('[name="er"]').check();
  await page.locator('[name="solution"]').check();
  await chooseFile(page, temporary("<b>few.txt", lines.join("\n")));
  assert.match(await overview(page), /^<b>few\.txt/);
  assert.deepEqual(
    (await table(page)).map((row) => row.at(-1)),
    lines.slice(0, 25),
  );
  await assertUsable(page);
  await press(page, "Last page");
  assert.deepEqual((await table(page)).at(-1).slice(0, 2), ["44", "unique"]);
  await press(page, "ER");
  await press(page, "ER");
  const [hardest, second] = await table(page);
  assert.deepEqual([hardest[0], hardest[4], second[0], second[4]], ["44", "8.4", "43", "8.3"]);
  assertSolves(hardest[2], lines[43]);
  await page.getByLabel("Status", { exact: true }).selectOption("invalid");
  const [[line, ...invalid], [reason], ...others] = await table(page);
  assert.deepEqual([line, invalid.at(-1), others, await page.locator("table img").count()], ["41", MARKUP, [], 0]);
  assert.match(reason, /digit|puzzle/);
  await page.getByLabel("Status", { exact: true }).selectOption("All");
  await page.getByLabel("ER, at least").fill("8");
  await page.getByLabel("ER, at most").fill("8.3");
  assert.deepEqual(
    (await table(page)).map(([line]) => line),
    ["43"],
  );
  const measures = (await save(page, "Measures")).split("\n");
  assert.equal(measures[0], "file,line,puzzle,status,solution,clues,er,grade");
  assert.match(measures[41], /,41,"?'=<img/);
  assert.match(measures[42], /,42,.{81},unique,\d{81},26,2\.0,medium$/);
  await page.getByRole("button", { name: "Open line 43 in the editor" }).click();
  assert.match(await verdict(page), /8\.3/);
  assert.equal(await grid(page), lines[42]);
});

pageTest("a long run shows its progress, and can be cancelled and run again", async (page) => {
  await page.getByRole("tab", { name: "A file" }).click();
  await page.locator('[name="er"]').check();
  await chooseFile(page, temporary("slow.txt", `${MEDIUM}\n`.repeat(20) + `${OF_11_9}\n`.repeat(5000)));
  await page.getByText(/\d+ done · [\d.]+ a second/).waitFor();
  await press(page, "Cancel");
  assert.match(await overview(page), /Cancelled after/);
  assert.equal(await page.evaluate("document.activeElement.textContent"), "slow.txt");
  assert.equal(await page.getByRole("button", { name: "Solutions" }).count(), 0);
  await page.getByText("Measures, rules and reading options").click();
  await page.locator('[name="er"]').uncheck();
  await page.locator('[name="grade"]').uncheck();
  await press(page, "Run again");
  assert.match(await overview(page), /5,020 records/);
});

pageTest("no byte is lost where the reader outruns the stream", async (page) => {
  const numbered = (width) => puzzles.map((puzzle, n) => `${puzzle},${String(n).padEnd(width, "x")}\n`).join("");
  const expected = RECORDS.map(([, status]) => status);
  // A parcel of the wider rows is more than the stream is ahead.
  for (const width of [500, 3000]) {
    await chooseFile(page, temporary(`${width}.csv`, `puzzle,note\n${numbered(width)}`));
    await page.getByRole("heading", { name: `${width}.csv` }).waitFor();
    await overview(page);
    const lines = (await save(page, "Solutions")).trimEnd().split("\n");
    assert.deepEqual(
      lines.map((line) => line.replace(/^\d{81}$/, "unique")),
      expected,
    );
    assertSolves(lines.at(-1), puzzles.at(-1));
  }
});

pageTest("pasted text is opened as a file, but does not replace one", async (page) => {
  await page.getByRole("tab", { name: "A file" }).click();
  await paste(page, `${MEDIUM}\n${OF_11_9}`);
  assert.match(await overview(page), /^pasted\.txt[^]*2 records/);
  await paste(page, MEDIUM);
  await page.getByText("Close this file before").waitFor();
  assert.match(await overview(page), /2 records/);
});

pageTest("a file that changes while it is open is named as the cause", async (page) => {
  const file = temporary("changing.txt", `${MEDIUM}\n`);
  await chooseFile(page, file);
  await table(page);
  temporary("changing.txt", `${OF_11_9}\n${OF_11_9}\n`);
  utimesSync(file, 1, 1);
  await press(page, "Solutions");
  assert.match(await page.getByRole("alert").innerText(), /Nothing was saved\. The file has been changed/);
});

pageTest("a file that cannot be read says why", async (page) => {
  const read = async (name, contents) => {
    await chooseFile(page, temporary(name, contents));
    await page.getByRole("heading", { name }).waitFor();
    return overview(page);
  };
  const signatures = {
    "a.parquet": "PAR1\x15",
    "a.npy": "\x93NUMPY",
    "a.xlsx": "PK\x03\x04",
    "a.zst": "\x28\xb5\x2f\xfd",
  };
  for (const [name, head] of Object.entries(signatures)) {
    assert.match(await read(name, Buffer.from(head.padEnd(99, "\0"), "latin1")), new RegExp(`lanedoku solve ${name}`));
  }
  assert.match(await read("empty.txt", ""), /no records/);
  const cut = await read("cut.gz", gzipSync(puzzles.join("\n")).subarray(0, 100_000));
  assert.match(cut, /truncated[^]*only of the [\d,]+ records/);
  assert.doesNotMatch(cut, /CSV report/);
  await read("two.csv", `a,b\n${puzzles[0]},${puzzles[1]}\n${puzzles[2]},${puzzles[3]}\n`);
  await press(page, "Puzzle column: b");
  assert.deepEqual(
    (await table(page)).map((row) => row.at(-1)),
    [puzzles[1], puzzles[3]],
  );
});

pageTest(
  "on a phone in the dark, the example is charted, and a dropped file replaces it",
  async (page) => {
    await page.getByRole("tab", { name: "A file" }).tap();
    await press(page, "Try an example");
    await settled(page, ".records");
    assert.deepEqual(await counts(page), ["2,000", "125", "63", "10"]);
    assert.deepEqual(await page.locator(".chart:has(svg rect, svg path) h3").allTextContents(), [
      "Status",
      "Clues",
      "Grade",
    ]);
    await assertUsable(page);
    const dataTransfer = await page.evaluateHandle((text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "dropped.txt"));
      return transfer;
    }, rowsOf(MEDIUM).join("\n"));
    await page.dispatchEvent("main", "drop", { dataTransfer });
    assert.match(await overview(page), /^dropped\.txt[^]*1 record in/);
  },
  { ...PHONE, colorScheme: "dark" },
);
