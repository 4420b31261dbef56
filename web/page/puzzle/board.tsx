import { Delete } from "lucide-preact";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { library } from "../engine.js";
import { analysis } from "./analysis.js";
import { type CellLook, Cells } from "./cells.js";
import { enter, puzzle, selected, showsSolution } from "./state.js";

const BLANKS = [" ", ".", "0", "-", "_"];

function step(by: number): void {
  selected.value = Math.max(0, Math.min(selected.value + by, puzzle.value.cells.length - 1));
}

/** Where digits are numbers, a key adds to the cell's number, and only the space bar moves on. */
function typeNumber(key: string): boolean {
  const { cells, side } = puzzle.value;
  const longer = 10 * cells[selected.value] + Number(key);
  if (key === " ") step(1);
  else if (/^\d$/.test(key)) enter(selected.value, longer <= side ? longer : Number(key));
  else return false;
  return true;
}

/** Typing moves on to the next cell, so that a puzzle can be copied straight from paper. */
function type(key: string): boolean {
  const { names, cells, symbols, side } = puzzle.value;
  if (symbols === "" && side > 9 && typeNumber(key)) return true;
  const digit = names.findIndex((name) => name.toLowerCase() === key.toLowerCase()) + 1;
  const movesOn = digit > 0 || BLANKS.includes(key);
  if (!movesOn && key !== "Backspace" && key !== "Delete") return false;
  if (key === "Backspace" && cells[selected.value] === 0) step(-1);
  if (cells[selected.value] !== digit) enter(selected.value, digit);
  if (movesOn) step(1);
  return true;
}

export function Board(): VNode {
  const { cells, side, names, regionOf, clashes, described, pencilmarks } = puzzle.value;
  const known = analysis.value?.puzzle === puzzle.value ? analysis.value : undefined;
  const solution = showsSolution.value ? known?.outcome?.first : undefined;
  const suspects = known?.outcome?.status === "unsolvable" ? known.repairs?.map(({ cell }) => cell) : undefined;
  const picture = useMemo(() => library.svg(puzzle.value), [puzzle.value]);
  const view = /viewBox="([^"]*)"/.exec(picture)?.[1].split(" ").map(Number);
  const ruleTexts = useMemo(() => {
    const texts = cells.map((): string[] => []);
    described.forEach(({ text, cells }) => cells.forEach((cell) => texts[cell].push(text)));
    return texts;
  }, [puzzle.value]);
  const at = selected.value;
  const look = (cell: number): CellLook => {
    const text = names[(cells[cell] || (solution?.[cell] ?? 0)) - 1] ?? "";
    const inLine = cell % side === at % side || Math.floor(cell / side) === Math.floor(at / side);
    const states = {
      near: inLine || regionOf[cell] === regionOf[at],
      same: cells[cell] > 0 && cells[cell] === cells[at],
      solved: text !== "" && cells[cell] === 0,
      clash: clashes.includes(cell),
      suspect: suspects?.includes(cell),
    };
    const candidates = !text && pencilmarks && names.filter((_, digit) => (pencilmarks[cell] >> digit) & 1);
    const remarks = [
      candidates && `candidates ${candidates.join(" ") || "none"}`,
      states.solved && "from the solution",
      states.clash && "clashes",
      states.suspect && "may be wrong",
    ];
    const classes = Object.entries(states).flatMap(([name, holds]) => (holds ? name : []));
    return {
      text,
      label: [text || "empty", ...remarks, ...ruleTexts[cell]].filter(Boolean).join(", "),
      classes: classes.join(" "),
    };
  };
  return (
    <Cells side={side} label={`The puzzle, ${side} by ${side}`} view={view} look={look} onKey={type}>
      <div
        class={`drawing ${solution ? "full" : ""}`}
        aria-hidden="true"
        dangerouslySetInnerHTML={{ __html: picture }}
      />
    </Cells>
  );
}

/** The number of keys in a row, so that the rows are even and each key is wide enough for a finger. */
export function keysInRow(keys: number): number {
  return Math.ceil(keys / Math.ceil(keys / 10));
}

export function Keypad(): VNode {
  const { names } = puzzle.value;
  // A key that took the focus would take the keyboard away from the grid.
  const keepFocus = (event: Event): void => event.preventDefault();
  return (
    <div
      class={`keypad ${names.length === 9 ? "nine" : ""}`}
      role="group"
      aria-label="Keypad"
      style={{ "--keys": keysInRow(names.length + 1) }}
      onMouseDown={keepFocus}
    >
      {names.map((name, index) => (
        <button tabIndex={-1} onClick={() => enter(selected.value, index + 1)}>
          {name}
        </button>
      ))}
      <button tabIndex={-1} aria-label="Erase" title="Erase" onClick={() => enter(selected.value, 0)}>
        <Delete />
      </button>
    </div>
  );
}
