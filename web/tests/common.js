// Puzzles for the tests, an independent checker, and the command to compare with.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const dataset = (name) =>
  readFileSync(inProject(`datasets/${name}.txt`), "utf8")
    .trim()
    .split("\n");

export const MEDIUM = "...456..9..6.......891..45.2.........7..9.....35......397...5.......4.72.....5361";
export const OF_32 = "97.1....5..5.9.2.18...4........8.......7.........26..92..3....6...2..9....19.4572";
export const OF_11_9 = "..3....8..5.1....66....74....8.9..4.7....5....1.6..8.....9...2.....2...8..2...3.4";

export const rowsOf = (line) => line.match(/.{9}/g);

export function assertSolves(solution, puzzle) {
  assert.match(solution, new RegExp(`^${puzzle.replace(/[.0]/g, "[1-9]")}$`));
  const places = [...solution].flatMap((digit, cell) => {
    const [row, column] = [Math.floor(cell / 9), cell % 9];
    return [
      `${digit} row ${row}`,
      `${digit} column ${column}`,
      `${digit} box ${row - (row % 3)} ${column - (column % 3)}`,
    ];
  });
  assert.equal(new Set(places).size, 243, `${solution} repeats a digit`);
}

export const folder = mkdtempSync(join(tmpdir(), "lanedoku-web-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));

export function temporary(name, contents) {
  writeFileSync(join(folder, name), contents);
  return join(folder, name);
}

const program =
  process.env.LANEDOKU ?? ["debug", "release"].map((it) => inProject(`target/${it}/lanedoku`)).find(existsSync);

/** The `skip` of a test that runs the command. Under CI such a test runs, and so fails, without it. */
export const withoutCommand = !program && !process.env.CI && "needs the command: run `cargo build`, or set LANEDOKU";

export function command(...args) {
  assert.ok(program, "the command is not built");
  return spawnSync(program, args, { cwd: folder, encoding: "utf8", maxBuffer: Infinity }).stdout;
}
