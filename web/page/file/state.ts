import { signal } from "@preact/signals";
import { LanedokuError } from "../../package/error.js";
import type { Fault, Measure, Parcel, ReadOptions } from "../../package/types.js";
import { faultOf, library } from "../engine.js";
import { type Reading, readOptions } from "../parts/reading.js";
import { tab, tell } from "../place.js";
import { Results } from "./results.js";
import { stopStream, stream } from "./stream.js";

export const ALWAYS = ["status", "clues"];
/** Grading takes far longer than solving, so a larger file is graded only on request. */
const LARGEST_GRADED = 1_000_000;
const [MOST_SOLVED_AT_ONCE, MOST_MEASURED_AT_ONCE] = [16_384, 128];
const MOST_WARNINGS = 3;
const REDRAW_TIME = 250;

export interface Progress {
  records: number;
  /** From 0 to 1. */
  share: number;
  seconds: number;
}

export interface Run extends Progress {
  file: File;
  options: ReadOptions;
  phase: "running" | "done" | "cancelled" | "failed";
  results: Results;
  /** The measures as CSV, if any were chosen. */
  csv?: Blob[];
  warnings: Fault[];
  warningCount: number;
  failure?: Fault;
}

export const run = signal<Run | undefined>(undefined);
export const saving = signal<(Progress & { what: string }) | undefined>(undefined);
export const saveFailure = signal<Fault | undefined>(undefined);
export const reading = signal<Reading>({});
export const chosen = signal(["grade"]);
let hasChosen = false;

export function choose(names: string[]): void {
  chosen.value = names;
  hasChosen = true;
}

let measures: Measure[] | undefined;
export const allMeasures = (): Measure[] => (measures ??= library.measures());

export function wantedMeasures(): Measure[] {
  return allMeasures().filter(({ name }) => ALWAYS.includes(name) || chosen.value.includes(name));
}

/** Counts parcels, and has `show` draw them a few times a second. */
class Meter {
  readonly #start = performance.now();
  #shownAt = this.#start;
  #records = 0;
  #bytes = 0;

  constructor(
    private readonly file: File,
    private readonly show: (progress: Progress) => void,
  ) {}

  add({ records, size }: Parcel): void {
    this.#records += records;
    this.#bytes += size;
    if (performance.now() < this.#shownAt + REDRAW_TIME) return;
    this.#shownAt = performance.now();
    this.show(this.progress);
  }

  get progress(): Progress {
    const seconds = (performance.now() - this.#start) / 1000;
    return { records: this.#records, share: this.#bytes / Math.max(this.file.size, 1), seconds };
  }
}

let meter: Meter;

function update(changes: Partial<Run>): void {
  if (run.value) run.value = { ...run.value, ...changes };
}

export function openFile(file: File, given: { reading?: Reading; others?: number } = {}): void {
  if (given.others) tell(`The page takes one file at a time, and opened ${file.name}.`);
  if (!hasChosen) chosen.value = file.size <= LARGEST_GRADED ? ["grade"] : [];
  // Options that were given for one file are seldom right for the next.
  reading.value = given.reading ?? (run.value ? {} : reading.value);
  tab.value = "file";
  void survey(file);
}

export async function survey(file: File): Promise<void> {
  cancel();
  const [options, results] = [readOptions(reading.value), new Results(wantedMeasures())];
  const names = results.measures.map(({ name }) => name);
  const csv: Blob[] | undefined = names.length > ALWAYS.length ? [] : undefined;
  const found: Pick<Run, "warnings" | "warningCount" | "failure"> = { warnings: [], warningCount: 0 };
  meter = new Meter(file, (progress) => update({ ...progress, ...found }));
  run.value = { file, options, phase: "running", results, csv, ...found, ...meter.progress };
  try {
    await stream({
      file,
      options,
      most: csv ? MOST_MEASURED_AT_ONCE : MOST_SOLVED_AT_ONCE,
      whole: false,
      work: (helper, parcel) =>
        helper.call("survey", [parcel, names, Boolean(csv)], { transfer: [parcel.bytes.buffer] }),
      deliver(parcel, result) {
        results.add(result);
        csv?.push(new Blob([result.csv]));
        const warnings = [...parcel.warnings, ...result.refusals];
        for (const warning of warnings) {
          const isNew = found.warnings.every(({ reason }) => reason !== warning.reason);
          if (isNew && found.warnings.length < MOST_WARNINGS) found.warnings.push(warning);
        }
        found.warningCount += warnings.length;
        found.failure = parcel.failure ?? undefined;
        meter.add(parcel);
      },
    });
  } catch (error) {
    found.failure = faultOf(error);
  }
  update({ ...meter.progress, ...found, phase: found.failure ? "failed" : "done" });
}

export function cancel(): void {
  stopStream();
  if (run.value?.phase === "running") update({ ...meter.progress, phase: "cancelled" });
  saving.value = saveFailure.value = undefined;
}

export function closeFile(): void {
  cancel();
  run.value = undefined;
  reading.value = {};
}

let lastAddress = "";

async function download(parts: Blob[], file: File, ending: string): Promise<void> {
  const whole = new Blob(parts, { type: ending.endsWith(".csv") ? "text/csv" : "text/plain" });
  // A browser that has no room for the file says so only to someone who reads it.
  await whole.slice(-1).arrayBuffer();
  URL.revokeObjectURL(lastAddress);
  lastAddress = URL.createObjectURL(whole);
  const name = `${file.name.replace(/\.gz$/i, "").replace(/\.[^.]*$/, "")}-${ending}`;
  Object.assign(document.createElement("a"), { href: lastAddress, download: name }).click();
  tell(`${name} is in your downloads.`);
}

/** Solving again is about as quick as keeping every solution would be, and takes no memory until it is asked for. */
async function solveAgain({ file, options }: Run, output: "solutions" | "report"): Promise<Blob[]> {
  const parts: Blob[] = [];
  const counter = new Meter(file, (progress) => (saving.value = { ...progress, what: output }));
  saving.value = { ...counter.progress, what: output };
  await stream({
    file,
    options,
    most: MOST_SOLVED_AT_ONCE,
    whole: true,
    work: (helper, parcel) => helper.call("write", [parcel, output], { transfer: [parcel.bytes.buffer] }),
    deliver(parcel, bytes) {
      if (parcel.failure) throw new LanedokuError(parcel.failure);
      parts.push(new Blob([bytes]));
      counter.add(parcel);
    },
  });
  return parts;
}

export async function save(done: Run, output: "solutions" | "report" | "measures"): Promise<void> {
  saveFailure.value = undefined;
  try {
    const parts = output === "measures" ? (done.csv ?? []) : await solveAgain(done, output);
    await download(parts, done.file, output === "solutions" ? "solutions.txt" : `${output}.csv`);
  } catch (error) {
    saveFailure.value = faultOf(error);
  }
  saving.value = undefined;
}
