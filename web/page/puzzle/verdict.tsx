import { CircleCheck, CircleX, Eye, EyeOff, Lightbulb, ListOrdered, Split } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type { Puzzle, Repair } from "../../package/types.js";
import { Button, Spinner } from "../parts/controls.js";
import { message } from "../parts/reading.js";
import { capitalised, cellName, contents, number } from "../words.js";
import { type Analysis, analysis } from "./analysis.js";
import { focusSelected } from "./cells.js";
import { change, enter, isReading, mode, puzzle, selected, showsSolution } from "./state.js";

export const GRADES = ["easy", "medium", "hard", "diabolical"] as const;
/** Where each grade's band of the meter starts, and where the last one ends. */
const BANDS = [1, 1.5, 2.5, 5, 12];
const FEW_REPAIRS = 6;

function Pending({ children }: { children: ComponentChildren }): VNode {
  return (
    <p class="hint pending">
      <Spinner /> {children}
    </p>
  );
}

function Difficulty({ rating }: Pick<Analysis, "rating">): VNode {
  if (rating === undefined) return <Pending>Rating it…</Pending>;
  if (rating === null) return <p class="hint">It could not be rated within a minute.</p>;
  const { er, grade, technique } = rating;
  if (!grade) return <p class="hint">Puzzles of this kind have no rating.</p>;
  const band = GRADES.indexOf(grade);
  const within = er ? Math.max(0.04, Math.min((er - BANDS[band]) / (BANDS[band + 1] - BANDS[band]), 0.96)) : 0.5;
  const hardest = technique ? `Hardest step: ${technique}` : "";
  return (
    <div class="difficulty">
      <p>
        <strong>{capitalised(grade)}</strong> <span class="score">{er?.toFixed(1)}</span>{" "}
        <span class="hint">{er ? hardest : "Only plain Sudoku has a rating"}</span>
      </p>
      <div class="meter" aria-hidden="true" title="The scale of Sudoku Explainer">
        {GRADES.map((name) => (
          <div class={`${name} ${name === grade ? "reached" : ""}`} style={{ "--at": `${100 * within}%` }}>
            {name}
          </div>
        ))}
      </div>
    </div>
  );
}

function wording({ kind, cell, digit }: Repair, { names, side, cells }: Puzzle): string {
  const [place, name] = [cellName(cell, side), names[digit - 1]];
  return {
    remove: `Remove ${name} from ${place}`,
    change: `Change ${place} from ${names[cells[cell] - 1]} to ${name}`,
    add: `Put ${name} in ${place}`,
    allow: `Allow ${name} in ${place}`,
    ruleOut: `Rule out ${name} in ${place}`,
  }[kind];
}

function apply({ kind, cell, digit }: Repair): void {
  const { pencilmarks } = puzzle.value;
  if (pencilmarks) change({ pencilmarks: pencilmarks.with(cell, pencilmarks[cell] ^ (1 << (digit - 1))) });
  else enter(cell, kind === "remove" ? 0 : digit);
  selected.value = cell;
  focusSelected();
}

function Repairs({ known }: { known: Analysis }): VNode | null {
  const [showsAll, setShowsAll] = useState(false);
  if (known.repairs === undefined) return known.isDone ? null : <Pending>Looking closer…</Pending>;
  if (known.repairs === null) return <p class="hint">The search for a repair did not end within a minute.</p>;
  if (known.repairs.length === 0) return <p class="hint">No change to a single clue leaves exactly one solution.</p>;
  // Adding or removing a clue is the smaller change, so those come first.
  const repairs = known.repairs.toSorted(
    (left, right) => Number(left.kind === "change") - Number(right.kind === "change"),
  );
  const isStale = known.puzzle !== puzzle.value;
  return (
    <div class="repairs">
      <p class="hint">
        {repairs.length === 1 ? "This change" : "Any one of these changes"} leaves exactly one solution:
      </p>
      <div class="row">
        {(showsAll ? repairs : repairs.slice(0, FEW_REPAIRS)).map((repair) => (
          <Button look="small" disabled={isStale} onClick={() => apply(repair)}>
            {wording(repair, known.puzzle)}
          </Button>
        ))}
        {repairs.length > FEW_REPAIRS && (
          <Button look="small quiet" onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? "Show fewer" : `Show all ${repairs.length}`}
          </Button>
        )}
      </div>
    </div>
  );
}

function HowMany({ known: { count, estimate } }: { known: Analysis }): VNode {
  if (count && !count.capped) {
    // A long number may break after any of its commas.
    const groups = number(count.solutions).split(/(?<=,)/);
    return <>{groups.map((group) => [group, <wbr />])} solutions</>;
  }
  if (!estimate) return <>More than one solution</>;
  const [digits, exponent] = estimate.split("e");
  if (!exponent) return <>Roughly {number(Number(Number(digits).toPrecision(2)))} solutions</>;
  return (
    <>
      Roughly 10<span class="unseen"> to the power of </span>
      <sup>{Math.round(Number(exponent) + Math.log10(Number(digits)))}</sup> solutions
    </>
  );
}

function Headline({ known }: { known: Analysis }): VNode {
  const { clues, clash, described } = known.puzzle;
  const status = known.outcome?.status ?? "undecided";
  const [icon, title] = {
    unique: [<CircleCheck />, "One solution"],
    multiple: [<Split />, <HowMany known={known} />],
    unsolvable: [<CircleX />, "No solution"],
    undecided: known.fault ? [<CircleX />, "No verdict"] : [<Spinner />, "Searching…"],
  }[status];
  const usual =
    clues + described.length > 0 ? contents(known.puzzle) : "The grid is empty. Type a puzzle, or paste one.";
  const remark = clash ? `${capitalised(clash)}.` : usual;
  return (
    <div class={`headline ${status}`}>
      <span class="badge">{icon}</span>
      <div>
        <h2>{title}</h2>
        <p class="hint">{known.fault ? message(known.fault) : remark}</p>
      </div>
    </div>
  );
}

export function Verdict(): VNode {
  const known = analysis.value ?? { puzzle: puzzle.value };
  const status = known.outcome?.status;
  const isOpen = puzzle.value.cells.includes(0) && (status === "unique" || status === "multiple");
  const solution = status === "multiple" ? "a solution" : "solution";
  return (
    <section
      class="card verdict"
      aria-label="Verdict"
      data-settled={known.puzzle === puzzle.value && known.isDone && !isReading.value}
    >
      <div class="findings" role="status">
        <Headline known={known} />
        {status === "unique" && !known.fault && <Difficulty rating={known.rating} />}
      </div>
      {(status === "multiple" || status === "unsolvable") && <Repairs known={known} />}
      <div class="row actions">
        <Button look="primary" icon={Lightbulb} disabled={!isOpen} onClick={() => (mode.value = "hint")}>
          Hint
        </Button>
        <Button icon={ListOrdered} disabled={!status} onClick={() => (mode.value = "steps")}>
          Step by step
        </Button>
        <Button
          icon={showsSolution.value ? EyeOff : Eye}
          disabled={!isOpen}
          onClick={() => (showsSolution.value = !showsSolution.value)}
        >
          {showsSolution.value ? "Hide solution" : `Show ${solution}`}
        </Button>
      </div>
    </section>
  );
}
