import { computed } from "@preact/signals";
import { Download, FileText, FileUp, FolderOpen, RotateCw, X } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Fault } from "../../package/types.js";
import { Button, Notice } from "../parts/controls.js";
import { message, type Reading, ReadingFields, ReadingRules, readOptions, Remedies } from "../parts/reading.js";
import { briefNumber, bytes, capitalised, counted, duration, number, percent, title } from "../words.js";
import { Chart } from "./charts.js";
import { exampleFile } from "./example.js";
import * as state from "./state.js";
import { CORES, warmUp } from "./stream.js";
import { Table } from "./table.js";

const COMMON = ["grade", "er", "technique", "minimal", "solution"];
/** A run of fewer seconds is drawn once, at its end, since drawing takes a core from it. */
const BRIEF_RUN = 1;

function pickFile(): void {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.onchange = () => input.files?.[0] && state.openFile(input.files[0]);
  input.click();
}

const commandFor = ({ name }: File): string =>
  `lanedoku solve ${/^\w[\w.-]*$/.test(name) ? name : `'./${name.replaceAll("'", String.raw`'\''`)}'`}`;

function Choices(): VNode {
  const measures = state.allMeasures().filter(({ name }) => !state.ALWAYS.includes(name));
  const chosen = state.chosen.value;
  const toggle = (name: string): void =>
    state.choose(chosen.includes(name) ? chosen.filter((other) => other !== name) : [...chosen, name]);
  const reading = { reading: state.reading.value, onChange: (next: Reading) => (state.reading.value = next) };
  const boxes = (shown: typeof measures): VNode => (
    <div class="choices">
      {shown.map(({ name, help }) => (
        <label class="check">
          <input type="checkbox" name={name} checked={chosen.includes(name)} onChange={() => toggle(name)} />
          <span>
            <b>{title(name)}</b> <span class="hint">{capitalised(help)}</span>
          </span>
        </label>
      ))}
    </div>
  );
  return (
    <>
      <p class="hint">Every puzzle gets its status and its number of clues. Ratings take far longer than solving.</p>
      {boxes(COMMON.flatMap((common) => measures.filter(({ name }) => name === common)))}
      <details>
        <summary>More measures</summary>
        {boxes(measures.filter(({ name }) => !COMMON.includes(name)))}
      </details>
      <h3>Further rules for every puzzle</h3>
      <ReadingRules {...reading} />
      <ReadingFields many {...reading} />
    </>
  );
}

function Welcome(): VNode {
  useEffect(() => warmUp(exampleFile()), []);
  return (
    <div class="welcome">
      <section class="dropzone">
        <span class="badge">
          <FileUp />
        </span>
        <h2 tabIndex={-1}>Drop or paste your puzzles here</h2>
        <p class="hint">Lines, CSV, grids, JSON or links, plain or gzipped. Ten puzzles or ten million.</p>
        <div class="row">
          <Button look="primary" icon={FolderOpen} onClick={pickFile}>
            Choose a file
          </Button>
          <Button onClick={() => state.openFile(exampleFile())}>Try an example</Button>
        </div>
      </section>
      <section class="card">
        <h2>Measures</h2>
        <Choices />
      </section>
    </div>
  );
}

function Working({ label, progress }: { label: string; progress: state.Progress }): VNode {
  const { records, seconds, share } = progress;
  const facts = [`${number(records)} done`, `${briefNumber(records / seconds)} a second`];
  if (seconds > 2 && share > 0) facts.push(`about ${duration(Math.max(1, (seconds * (1 - share)) / share), 0)} left`);
  return (
    <div class="working">
      <div>
        <p>
          <b>{label}</b> <span class="hint">{records > 0 ? facts.join(" · ") : ""}</span>
        </p>
        <progress aria-label={label} value={share} />
      </div>
      <Button icon={X} onClick={state.cancel}>
        Cancel
      </Button>
    </div>
  );
}

function Failure({ fault, run: { file, records } }: { fault: Fault; run: state.Run }): VNode {
  const retry = (reading: Reading): void => {
    state.reading.value = reading;
    void state.survey(file);
  };
  return (
    <Notice look="bad">
      {fault.kind === "needsCommand" && <p>This page reads text, plain or gzipped.</p>}
      <p>{message(fault)}</p>
      {fault.kind === "needsCommand" && <pre>{commandFor(file)}</pre>}
      {records > 0 && <p>The results below are only of the {counted(records, "record")} before that.</p>}
      <Remedies fault={fault} reading={state.reading.value} onChange={retry} />
    </Notice>
  );
}

function summary({ phase, records, seconds }: state.Run): string {
  const done = `${counted(records, "record")} in ${duration(seconds)}`;
  if (phase === "cancelled") return `Cancelled after ${done}`;
  if (phase !== "done") return "";
  return records < 1000 ? done : `${done} · ${briefNumber(records / seconds)} a second on ${counted(CORES, "core")}`;
}

function Saves({ run }: { run: state.Run }): VNode {
  const outputs = { solutions: "Solutions", report: "CSV report", ...(run.csv && { measures: "Measures" }) };
  return (
    <div class="row" role="group" aria-label="Save">
      {Object.entries(outputs).map(([output, label], index) => (
        <Button
          look={index === 0 ? "primary" : ""}
          icon={Download}
          disabled={Boolean(state.saving.value)}
          onClick={() => void state.save(run, output as keyof typeof outputs)}
        >
          {label}
        </Button>
      ))}
    </div>
  );
}

/** The choices are made only once they show, since the workers wait while the page draws. */
function Settings(): VNode {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <details class="settings" onToggle={(event) => setIsOpen(event.currentTarget.open)}>
      <summary>Measures, rules and reading options</summary>
      {isOpen && <Choices />}
    </details>
  );
}

function Overview({ run }: { run: state.Run }): VNode {
  const { file, phase, failure, warnings, warningCount } = run;
  const [saving, saveFailure] = [state.saving.value, state.saveFailure.value];
  const asked = [state.wantedMeasures(), readOptions(state.reading.value)];
  const isOutdated = JSON.stringify(asked) !== JSON.stringify([run.results.measures, run.options]);
  return (
    <section class="card overview" data-phase={phase}>
      <div class="heading">
        <span class="badge">
          <FileText />
        </span>
        <div>
          <h2 tabIndex={-1} title={file.name}>
            {file.name}
          </h2>
          <p class="hint" role="status">
            {[bytes(file.size), summary(run)].filter(Boolean).join(" · ")}
          </p>
        </div>
        <Button look="quiet brief" icon={FolderOpen} onClick={pickFile}>
          Another file
        </Button>
        <Button look="quiet icon" icon={X} onClick={state.closeFile}>
          Close the file
        </Button>
      </div>
      {phase === "running" && <Working label={run.csv ? "Measuring" : "Solving"} progress={run} />}
      {failure && <Failure fault={failure} run={run} />}
      {phase === "done" && run.records === 0 && <Notice look="warn">The file holds no records.</Notice>}
      {warnings.length > 0 && (
        <Notice look="warn">
          {warnings.map((warning) => (
            <p>{message(warning)}</p>
          ))}
          {warningCount > warnings.length && <p>And {counted(warningCount - warnings.length, "more warning")}.</p>}
        </Notice>
      )}
      {phase === "done" && run.records > 0 && <Saves run={run} />}
      {saving && <Working label={`Writing the ${saving.what}`} progress={saving} />}
      {saveFailure && (
        <Notice look="bad">
          <p>Nothing was saved. {message(saveFailure)}</p>
          <pre>{commandFor(file)}</pre>
        </Notice>
      )}
      {failure?.kind !== "needsCommand" && <Settings />}
      {(isOutdated || phase === "cancelled") && (
        <Button look="primary" icon={RotateCw} onClick={() => void state.survey(file)}>
          Run again
        </Button>
      )}
    </section>
  );
}

function Counts({ run: { results } }: { run: state.Run }): VNode {
  const tiles = {
    unique: "One solution",
    multiple: "Several solutions",
    unsolvable: "No solution",
    invalid: "Invalid",
  };
  return (
    <dl class="counts">
      {Object.entries(tiles).map(([status, label]) => (
        <div class={`card ${status}`}>
          <dt>{label}</dt>
          <dd>
            <b>{number(results.count("status", status))}</b>{" "}
            <span class="hint">{percent(results.count("status", status), results.records)}</span>
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Charts({ run: { results, records, file, phase } }: { run: state.Run }): VNode {
  const grade = (): void => {
    state.choose([...state.chosen.value, "grade"]);
    void state.survey(file);
  };
  return (
    <div class="charts">
      {results.measures.map(
        (it) => it.isCounted && <Chart key={it.name} measure={it} results={results} records={records} />,
      )}
      {!results.measures.some(({ name }) => name === "grade") && (
        <section class="card chart">
          <h3>Grade</h3>
          <p class="hint">Grading takes many times as long as solving, so it waits for your word.</p>
          <Button disabled={phase === "running"} onClick={grade}>
            Grade every puzzle
          </Button>
        </section>
      )}
    </div>
  );
}

const isSaving = computed(() => Boolean(state.saving.value));

export function FileView(): VNode {
  const run = state.run.value;
  const hasShown = useRef(false);
  // The button that starts, cancels or closes a run goes away, and the keyboard must not lose its place with it.
  useLayoutEffect(() => {
    const isLost = hasShown.current && document.activeElement === document.body;
    if (isLost) document.querySelector<HTMLElement>("#file h2")?.focus({ preventScroll: true });
    hasShown.current = true;
  }, [run?.results, run?.phase, isSaving.value]);
  if (!run) return <Welcome />;
  const hasResults = run.records > 0 && (run.phase !== "running" || run.seconds > BRIEF_RUN);
  return (
    <div class="survey">
      <Overview run={run} />
      {hasResults && <Counts run={run} />}
      {hasResults && <Charts run={run} />}
      {hasResults && run.phase !== "running" && <Table run={run} />}
    </div>
  );
}
