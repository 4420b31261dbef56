// The cards that make a new puzzle, and that set the grid's size, regions, symbols and rules.

import { Sparkles, X } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Fault, Grade } from "../../package/types.js";
import { faultOf, Helper } from "../engine.js";
import { Button, Notice, Select, Spinner } from "../parts/controls.js";
import { message } from "../parts/reading.js";
import { RuleSwitches } from "../parts/rules.js";
import { capitalised } from "../words.js";
import { EXAMPLES } from "./examples.js";
import { boxesOf, change, emptyGrid, LARGEST_SIDE, layout, load, mode, puzzle } from "./state.js";
import { GRADES } from "./verdict.js";

const ALPHABETS = [
  "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ",
  "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ",
  "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
];

const KINDS: [string, string][] = [
  ["", "Plain"],
  ["killer", "Killer"],
  ["jigsaw", "Jigsaw"],
  ["killer,jigsaw", "Killer jigsaw"],
];

const helper = new Helper();
const range = (from: number, to: number): number[] => Array.from({ length: to - from + 1 }, (_, at) => from + at);

export function NewPuzzle(): VNode {
  const [grade, setGrade] = useState<Grade | "">("medium");
  const [kind, setKind] = useState("");
  const [state, setState] = useState<"idle" | "busy" | Fault>("idle");
  const cancel = (): void => {
    helper.interrupt();
    setState("idle");
  };
  // A puzzle that arrived late would replace what was typed meanwhile.
  useEffect(() => cancel, [puzzle.value]);
  const generate = (): void => {
    const { side, symbols } = puzzle.value;
    const rules = [...(kind.split(",") as ("killer" | "jigsaw")[]).filter(Boolean), ...puzzle.value.rules];
    // Hard puzzles are rare among those with spare clues, and large minimal ones take very long.
    const minimal = (grade === "hard" || grade === "diabolical") && side <= 16;
    setState("busy");
    helper
      .call("generate", [{ ...layout(), size: side, rules, grade: grade || undefined, minimal, symmetric: !minimal }])
      .then(
        (made) => {
          setState("idle");
          load(made.described.length > 0 ? made : { ...made, symbols });
        },
        (error: unknown) => setState(faultOf(error)),
      );
  };
  const isBusy = state === "busy";
  return (
    <section class="card">
      <h2>New puzzle</h2>
      <div class="wish">
        <Select label="Kind" value={kind} options={KINDS} onChange={setKind} />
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

function alphabetName(alphabet: string): string {
  const isUsual = ALPHABETS.some((usual) => usual.startsWith(alphabet));
  if (alphabet === "") return "Numbers";
  return isUsual ? alphabet.replace(/(\d)\d*(\d)/, "$1–$2 ").replace(/([A-Z])[A-Z]*([A-Z])/, "$1–$2") : alphabet;
}

export function GridSetup(): VNode {
  const { side, box, symbols, rules, described } = puzzle.value;
  const sides = new Set([...range(4, LARGEST_SIDE), side]);
  // Sums and the like mean nothing in letters.
  const fitting = ALPHABETS.slice(0, described.length > 0 ? 1 : undefined)
    .filter((alphabet) => alphabet.length >= side)
    .map((alphabet) => alphabet.slice(0, side));
  const alphabets = new Set([...fitting, ...(side > 9 ? [""] : []), symbols]);
  const boxes = boxesOf(side).map((size) => [size.join("x"), size.join("×")] as const);
  const setBoxes = (name: string): void => {
    if (name === "") mode.value = "regions";
    else change({ box: boxesOf(side).find((size) => size.join("x") === name), regions: null });
  };
  return (
    <section class="card">
      <h2>Grid and rules</h2>
      <div class="fields three">
        <Select
          label="Size"
          value={String(side)}
          options={[...sides].map((side) => [String(side), `${side}×${side}`])}
          onChange={(side) => load(emptyGrid(Number(side)))}
        />
        <Select
          label="Boxes"
          value={box?.join("x") ?? ""}
          options={[...boxes, ["", "Irregular"]]}
          onChange={setBoxes}
        />
        <Select
          label="Symbols"
          value={symbols}
          options={[...alphabets].map((alphabet) => [alphabet, alphabetName(alphabet)])}
          onChange={(symbols) => change({ symbols })}
        />
      </div>
      {!box && <Button onClick={() => (mode.value = "regions")}>Draw the regions</Button>}
      <RuleSwitches rules={rules} onChange={(rules) => change({ rules })} />
      {described.length > 0 ? <OwnRules /> : <p class="hint">For cages, lines and dots, paste an f-puzzles link.</p>}
    </section>
  );
}

function OwnRules(): VNode {
  const groups = Map.groupBy(puzzle.value.described, ({ name }) => name);
  return (
    <div class="own-rules">
      {[...groups].map(([name, rules]) => (
        <details key={name}>
          <summary>{`${capitalised(name)}${rules.length > 1 ? ` ×${rules.length}` : ""}`}</summary>
          <ul class="hint">
            {rules.map(({ text, meaning }) => (
              <li>{`${capitalised(text)}: ${meaning}.`}</li>
            ))}
          </ul>
        </details>
      ))}
    </div>
  );
}
