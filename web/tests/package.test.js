import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { LanedokuError, load } from "../dist/package/index.js";
import { assertSolves, dataset, folder, inProject, MEDIUM, OF_32, temporary } from "./common.js";

const lanedoku = await load();

function solveFile(bytes, options) {
  const parts = [...lanedoku.open(bytes, options)].map((parcel) => lanedoku.write(parcel, "solutions"));
  return Buffer.concat(parts).toString().trim().split("\n");
}

test("the packed tarball installs elsewhere, and solves and rates with types", () => {
  const run = (program, args, cwd = folder) => execFileSync(program, args, { cwd, encoding: "utf8" }).trim();
  const tarball = run("npm", ["pack", "--silent", "--ignore-scripts", "--pack-destination", folder], inProject("web"));
  temporary("package.json", '{"type": "module"}');
  run("npm", ["install", "--offline", "--no-audit", "--no-fund", `./${tarball}`]);
  temporary(
    "use.ts",
    `import { type Grade, load } from "lanedoku";
    const lanedoku = await load();
    const solution: string | null = lanedoku.solve("${MEDIUM}").solution;
    const { er, grade }: { er: number | null; grade: Grade | null } = lanedoku.rate("${MEDIUM}");
    // @ts-expect-error A number is no puzzle.
    export const wrong = () => lanedoku.solve(7);
    console.log(solution, er, grade);`,
  );
  run(inProject("web/node_modules/.bin/tsc"), ["--strict", "--module", "nodenext", "--target", "es2022", "use.ts"]);
  const [solution, ...rating] = run(process.execPath, ["use.js"]).split(" ");
  assertSolves(solution, MEDIUM);
  assert.deepEqual(rating, ["2", "medium"]);
});

test("every puzzle of the datasets gets its verdict", () => {
  const unique = [...dataset("easy"), ...dataset("hard")];
  const all = [...unique, ...dataset("multiple"), ...dataset("unsolvable")];
  const answers = solveFile(gzipSync(all.join("\n")));
  unique.forEach((puzzle, index) => assertSolves(answers[index], puzzle));
  assert.deepEqual(answers.slice(2000), [...Array(500).fill("multiple"), ...Array(500).fill("unsolvable")]);
});

test("generated puzzles of other sizes are solved, alone and in a file", () => {
  for (const size of [4, 6, 12, 16, 25]) {
    const puzzle = lanedoku.generate({ size, seed: 1, minimal: size < 16 });
    const { status, solution } = lanedoku.solve(puzzle);
    const full = lanedoku.read(solution);
    assert.deepEqual([status, full.clues, full.clashes], ["unique", size * size, []]);
    assert.ok(puzzle.cells.every((digit, cell) => digit === 0 || digit === full.cells[cell]));
    assert.deepEqual(solveFile(Buffer.from(`${puzzle.text}\n`.repeat(20))), Array(20).fill(solution));
  }
});

test("counts are exact beyond the range of a number", () => {
  assert.deepEqual(lanedoku.count(".".repeat(81)), { solutions: 6670903752021072936960n, capped: false });
  assert.deepEqual(lanedoku.count(OF_32, { limit: 5 }), { solutions: 5n, capped: true });
});

test("a failure says why, and the library goes on working", () => {
  const fails = (call, kind, words) =>
    assert.throws(
      call,
      (error) => error instanceof LanedokuError && error.fault.kind === kind && words.test(error.message),
    );
  fails(() => lanedoku.solve(MEDIUM.slice(1)), "badInput", /80/);
  fails(() => lanedoku.solve({ cells: Array(16).fill(5) }), "badInput", /r1c1 holds 5/);
  fails(() => lanedoku.read(MEDIUM, { colum: "a" }), "badArgument", /colum/);
  fails(() => lanedoku.svg(MEDIUM, [1]), "badInput", /81 cells/);
  fails(() => lanedoku.count({ cells: Array(256).fill(0) }, { timeLimit: 50 }), "timeLimit", /stopped/);
  fails(() => solveFile(gzipSync(dataset("easy").join("\n")).subarray(0, 9000)), "badInput", /truncated/);
  assert.throws(
    () => lanedoku.explain(MEDIUM, { onStep: () => lanedoku.solve(MEDIUM) }),
    /inside one of its own calls/,
  );
  assert.equal(lanedoku.explain(MEDIUM).filter(({ placed }) => placed).length, MEDIUM.split(".").length - 1);
});
