// The cards that make a new puzzle, and that set the grid's size, regions and symbols.

import { Sparkles, X } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Fault, Grade, Grid } from "../../package/types.js";
import { faultOf, Helper } from "../engine.js";
import { Button, Notice, Select, Spinner } from "../parts/controls.js";
import { message } from "../parts/reading.js";
import { capitalised } from "../words.js";
import { EXAMPLES } from "./examples.js";
import { REGION_LABELS } from "./regions.js";
import { change, LARGEST_SIDE, load, mode, puzzle } from "./state.js";
import { GRADES } from "./verdict.js";

const ALPHABETS = [
  "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ",
  "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ",
  "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
];

const helper = new Helper();
const range = (from: number, to: number): number[] => Array.from({ length: to - from + 1 }, (_, at) => from + at);

export function NewPuzzle(): VNode {
  const [grade, setGrade] = useState<Grade | "">("medium");
  const [state, setState] = useState<"idle" | "busy" | Fault>("idle");
  const cancel = (): void => {
    helper.interrupt();
    setState("idle");
  };
  // A puzzle that arrived late would replace what was typed meanwhile.
  useEffect(() => cancel, [puzzle.value]);
  const generate = (): void => {
    const { box, regions, side, symbols } = puzzle.value;
    // Hard puzzles are rare among those with spare clues, and large minimal ones take very long.
    const minimal = (grade === "hard" || grade === "diabolical") && side <= 16;
    setState("busy");
    helper.call("generate", [{ box, regions, grade: grade || undefined, minimal, symmetric: !minimal }]).then(
      (made) => {
        setState("idle");
        load({ ...made, symbols });
      },
      (error: unknown) => setState(faultOf(error)),
    );
  };
  const isBusy = state === "busy";
  return (
    <section class="card">
      <h2>New puzzle</h2>
      <div class="row ends">
        <Select
          label="Grade"
          value={grade}
          options={[...GRADES.map((name) => [name, capitalised(name)] as const), ["", "Any"]]}
          onChange={(name) => setGrade(name as Grade | "")}
        />
        <Button icon={isBusy ? X : Sparkles} onClick={isBusy ? cancel : generate}>
          {isBusy ? "Cancel" : "Generate"}
        </Button>
      </div>
      {isBusy && (
        <p class="hint pending late" role="status">
          <Spinner /> Making a puzzle…
        </p>
      )}
      {typeof state === "object" && <Notice look="warn">{message(state)}</Notice>}
      <Select
        label="Or try an example"
        value={String(EXAMPLES.findIndex(({ text }) => text === puzzle.value.text))}
        options={[["-1", "Choose…"], ...EXAMPLES.map(({ name }, index) => [String(index), name] as const)]}
        onChange={(index) => index !== "-1" && load(EXAMPLES[Number(index)].text, EXAMPLES[Number(index)].options)}
      />
    </section>
  );
}

function boxesOf(side: number): [number, number][] {
  return range(2, side / 2).flatMap((rows) => (side % rows === 0 ? [[rows, side / rows]] : []));
}

/** A side without boxes starts with its rows as its regions, for the user to redraw. */
function emptyGrid(side: number): Grid {
  const cells = Array<number>(side * side).fill(0);
  if (boxesOf(side).length > 0) return { cells };
  return { cells, regions: cells.map((_, cell) => REGION_LABELS[Math.floor(cell / side)]).join("") };
}

function alphabetName(alphabet: string): string {
  const isUsual = ALPHABETS.some((usual) => usual.startsWith(alphabet));
  if (alphabet === "") return "Numbers";
  return isUsual ? alphabet.replace(/(\d)\d*(\d)/, "$1–$2 ").replace(/([A-Z])[A-Z]*([A-Z])/, "$1–$2") : alphabet;
}

export function GridSetup(): VNode {
  const { side, box, symbols } = puzzle.value;
  const sides = new Set([...range(4, LARGEST_SIDE), side]);
  const fitting = ALPHABETS.filter((alphabet) => alphabet.length >= side).map((alphabet) => alphabet.slice(0, side));
  const alphabets = new Set([...fitting, ...(side > 9 ? [""] : []), symbols]);
  const boxes = boxesOf(side).map((size) => [size.join("x"), size.join("×")] as const);
  const setBoxes = (name: string): void => {
    if (name === "") mode.value = "regions";
    else change({ box: boxesOf(side).find((size) => size.join("x") === name), regions: null });
  };
  return (
    <section class="card">
      <h2>Grid</h2>
      <div class="fields three">
        <Select
          label="Size"
          value={String(side)}
          options={[...sides].map((side) => [String(side), `${side}×${side}`])}
          onChange={(side) => load(emptyGrid(Number(side)))}
        />
        <Select label="Boxes" value={box?.join("x") ?? ""} options={[...boxes, ["", "Irregular"]]} onChange={setBoxes} />
        <Select
          label="Symbols"
          value={symbols}
          options={[...alphabets].map((alphabet) => [alphabet, alphabetName(alphabet)])}
          onChange={(symbols) => change({ symbols })}
        />
      </div>
      {!box && <Button onClick={() => (mode.value = "regions")}>Draw the regions</Button>}
    </section>
  );
}
