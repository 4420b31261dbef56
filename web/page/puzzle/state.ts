import { batch, signal } from "@preact/signals";
import type { Grid, Input, Puzzle, ReadOptions } from "../../package/types.js";
import { faultOf, library } from "../engine.js";
import { message, readOptions } from "../parts/reading.js";
import { tab, tell } from "../place.js";
import { recall, remember } from "../storage.js";
import { analyse } from "./analysis.js";
import { EXAMPLES } from "./examples.js";

export const LARGEST_SIDE = 25;
const MOST_UNDOS = 1000;

/** It is set by `restore`, before anything is rendered. */
export const puzzle = signal<Puzzle>(undefined as never);
export const selected = signal(0);
export const past = signal<Puzzle[]>([]);
export const future = signal<Puzzle[]>([]);
export const mode = signal<"edit" | "hint" | "steps" | "regions">("edit");
export const showsSolution = signal(false);

/** The part of a link that holds the puzzle. */
export function fragment({ text, box, regions, symbols }: Puzzle): string {
  const shape: Record<string, string> = box ? { box: box.join("x") } : { regions: regions ?? "" };
  return new URLSearchParams({ puzzle: text, ...shape, symbols }).toString();
}

function show(next: Puzzle): void {
  batch(() => {
    if (next.side !== puzzle.value?.side) selected.value = 0;
    puzzle.value = next;
    mode.value = "edit";
    showsSolution.value = false;
    analyse(next);
  });
  remember("puzzle", fragment(next));
  try {
    history.replaceState(null, "", `#${fragment(next)}`);
  } catch {
    // Safari refuses after many changes in a few seconds, and the next change makes up for it.
  }
}

/** Puts a puzzle in the editor, as a step that can be undone. It throws if there is no puzzle to be read. */
export function load(input: Input, options?: ReadOptions): void {
  const [last, next] = [puzzle.value as Puzzle | undefined, library.read(input, options)];
  if (last && fragment(last) !== fragment(next)) {
    past.value = [...past.value.slice(1 - MOST_UNDOS), last];
    future.value = [];
  }
  show(next);
}

export function change(changes: Partial<Grid>): void {
  load({ ...puzzle.value, ...changes });
}

/** Gives a cell a digit, or with 0 empties it. */
export function enter(cell: number, digit: number): void {
  const { cells, pencilmarks, side } = puzzle.value;
  const marks = digit === 0 ? 2 ** side - 1 : 2 ** (digit - 1);
  change({ cells: cells.with(cell, digit), pencilmarks: pencilmarks?.with(cell, marks) });
}

export function clear(): void {
  change({ cells: puzzle.value.cells.map(() => 0), pencilmarks: null });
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
function follow(link: string): boolean {
  const { puzzle: text, box, regions, symbols } = Object.fromEntries(new URLSearchParams(link));
  if (!text) return false;
  try {
    load(text, readOptions({ box, regions, symbols }));
    tab.value = "puzzle";
    return true;
  } catch (error) {
    tell(`This link holds no puzzle. ${message(faultOf(error))}`);
    return false;
  }
}

/** Starts with the link's puzzle, or else the last one, or else an example. */
export function restore(): void {
  if (!follow(location.hash.slice(1)) && !follow(recall("puzzle") ?? "")) load(EXAMPLES[0].text);
  addEventListener("hashchange", () => follow(location.hash.slice(1)));
}
