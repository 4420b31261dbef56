import { batch, signal } from "@preact/signals";
import type { Grid, Input, Puzzle, ReadOptions } from "../../package/types.js";
import { faultOf, Helper, library } from "../engine.js";
import { message, readOptions } from "../parts/reading.js";
import { tab, tell } from "../place.js";
import { recall, remember } from "../storage.js";
import { analyse } from "./analysis.js";
import { EXAMPLES } from "./examples.js";

export const LARGEST_SIDE = 25;
export const REGION_LABELS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
const MOST_UNDOS = 1000;
/** The most milliseconds for which the page stays blank while a link is read. */
const PATIENCE = 500;

/** It is set by `restore`, before anything is rendered. */
export const puzzle = signal<Puzzle>(undefined as never);
export const selected = signal(0);
export const past = signal<Puzzle[]>([]);
export const future = signal<Puzzle[]>([]);
export const mode = signal<"edit" | "hint" | "steps" | "regions">("edit");
export const showsSolution = signal(false);

/** The part of a link that holds the puzzle. */
export function fragment(puzzle: Puzzle): string {
  const { text, cells, box, regions, symbols, pencilmarks, rules, constraints } = puzzle;
  if (constraints && !survivesAsText(puzzle)) {
    const grid: Grid = { cells, box, regions, symbols, pencilmarks, rules, constraints };
    return new URLSearchParams({ grid: JSON.stringify(grid) }).toString();
  }
  const link = new URLSearchParams({ puzzle: text, symbols });
  if (!constraints) link.set(box ? "box" : "regions", box?.join("x") ?? regions ?? "");
  if (!constraints && rules.length > 0) link.set("rules", rules.join());
  // A tilde needs no escape, and ISS text is full of them.
  return link.toString().replaceAll("%7E", "~");
}

/** ISS text keeps the meaning of every rule, but not the name and the drawing of each. */
function survivesAsText(puzzle: Puzzle): boolean {
  const essence = ({ cells, regionOf, rules, constraints }: Puzzle): string =>
    JSON.stringify([cells, regionOf, rules, constraints]);
  try {
    return essence(library.read(puzzle.text)) === essence(puzzle);
  } catch {
    return false;
  }
}

/** Some texts must be solved to be read, so all that come from outside are read off the page's thread. */
const reader = new Helper();
export const isReading = signal(false);

/** It never returns if the puzzle changes first, or another text is read. */
export function read(text: string, options: ReadOptions): Promise<Puzzle> {
  stopReading();
  isReading.value = true;
  return reader.call("read", [text, options]).finally(() => (isReading.value = false));
}

export function stopReading(): void {
  reader.interrupt();
  isReading.value = false;
}

function show(next: Puzzle): void {
  const link = fragment(next);
  batch(() => {
    stopReading();
    if (next.side !== puzzle.value?.side) selected.value = 0;
    puzzle.value = next;
    mode.value = "edit";
    showsSolution.value = false;
    analyse(next);
  });
  remember("puzzle", link);
  try {
    history.replaceState(null, "", `#${link}`);
  } catch {
    // Safari refuses after many changes in a few seconds, and the next change makes up for it.
  }
}

/** Puts a puzzle in the editor, as a step that can be undone. It throws if there is no puzzle to be read. */
export function load(input: Input, options?: ReadOptions): void {
  const [last, next] = [puzzle.value as Puzzle | undefined, library.read(input, options)];
  if (last && JSON.stringify(last) !== JSON.stringify(next)) {
    past.value = [...past.value.slice(1 - MOST_UNDOS), last];
    future.value = [];
  }
  show(next);
}

export function change(changes: Partial<Grid>): void {
  try {
    load({ ...puzzle.value, ...changes });
  } catch (error) {
    tell(message(faultOf(error)));
  }
}

/** Gives a cell a digit, or with 0 empties it. */
export function enter(cell: number, digit: number): void {
  const { cells, pencilmarks, side } = puzzle.value;
  const marks = digit === 0 ? 2 ** side - 1 : 2 ** (digit - 1);
  change({ cells: cells.with(cell, digit), pencilmarks: pencilmarks?.with(cell, marks) });
}

/** A side without boxes starts with its rows as its regions, for the user to redraw. */
export function emptyGrid(side: number): Grid {
  const cells = Array<number>(side * side).fill(0);
  if (boxesOf(side).length > 0) return { cells };
  return { cells, regions: cells.map((_, cell) => REGION_LABELS[Math.floor(cell / side)]).join("") };
}

export function boxesOf(side: number): [number, number][] {
  const heights = Array.from({ length: side / 2 - 1 }, (_, index) => index + 2);
  return heights.flatMap((rows) => (side % rows === 0 ? [[rows, side / rows]] : []));
}

/** The boxes or the regions that a new puzzle keeps. Those that came with a puzzle's text go with it. */
export function layout(): Pick<Grid, "box" | "regions"> {
  const { box, regions, constraints, side } = puzzle.value;
  return !box && constraints && boxesOf(side).length > 0 ? { box: null, regions: null } : { box, regions };
}

export function clear(): void {
  change({ ...layout(), cells: puzzle.value.cells.map(() => 0), pencilmarks: null, rules: [], constraints: null });
  selected.value = 0;
}

function travel(from: typeof past, to: typeof past): void {
  const next = from.value.at(-1);
  if (!next) return;
  to.value = [...to.value, puzzle.value];
  from.value = from.value.slice(0, -1);
  show(next);
}

export const undo = (): void => travel(past, future);
export const redo = (): void => travel(future, past);

/** Says whether the fragment held a puzzle. */
async function follow(link: string): Promise<boolean> {
  // A person who writes a link by hand may put the bare puzzle after the #.
  const fields = new URLSearchParams(link.includes("=") ? link : `puzzle=${link}`);
  const { puzzle: text, grid, box, regions, symbols, rules } = Object.fromEntries(fields);
  if (!text && !grid) return false;
  try {
    if (grid) load({ ...(JSON.parse(grid) as Grid) });
    else if (box || regions) load(await read(text, readOptions({ box, regions, symbols, rules })));
    else {
      // ISS text states its own layout, and spells its digits in one way only.
      const stated = await read(text, readOptions({ rules }));
      load({ ...stated, symbols: symbols ?? stated.symbols });
    }
    tab.value = "puzzle";
    return true;
  } catch (error) {
    tell(`This link could not be read. ${grid ? "It may be cut short or altered." : message(faultOf(error))}`);
    return false;
  }
}

/** Starts with the link's puzzle, or else the last one, or else an example. */
export async function restore(): Promise<void> {
  const start = async (): Promise<void> => {
    if (!(await follow(location.hash.slice(1))) && !(await follow(recall("puzzle") ?? ""))) load(EXAMPLES[0].text);
  };
  await Promise.race([start(), new Promise((late) => setTimeout(late, PATIENCE))]);
  // This stands in for a slow link without being stored, which would lose the link on a reload.
  puzzle.value ??= library.read(emptyGrid(9));
  addEventListener("hashchange", () => void follow(location.hash.slice(1)));
}
