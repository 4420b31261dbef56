import { LanedokuError } from "./error.js";
import { type Extras, Instance, parseJson } from "./instance.js";
import type * as T from "./types.js";

/** The library on one thread. Every call runs to its end before it returns, so a page makes them in a worker. */
export class Lanedoku {
  readonly #instance: Instance;

  constructor(readonly module: WebAssembly.Module) {
    this.#instance = new Instance(module);
  }

  /** Reads one puzzle. The options are for text. */
  read(puzzle: T.Input, options: T.ReadOptions = {}): T.Puzzle {
    return this.#instance.call({ read: [input(puzzle), options] });
  }

  /** Solves a puzzle, and proves whether the solution is unique. Out of time, the status is `undecided`. */
  solve(puzzle: T.Input, { timeLimit }: T.Limited = {}): T.Outcome {
    return this.#instance.call({ solve: input(puzzle) }, { timeLimit });
  }

  /** Counts the solutions, or as many as `limit`. Out of time, it throws. */
  count(puzzle: T.Input, { limit, timeLimit }: T.Limited & { limit?: number } = {}): T.Count {
    type Reply = { solutions: string; capped: boolean };
    const { solutions, capped } = this.#instance.call<Reply>({ count: [input(puzzle), limit] }, { timeLimit });
    return { solutions: BigInt(solutions), capped };
  }

  /** A rough number of solutions as text, such as `5.9584e98`, or null if sampling finds too few in time. */
  estimate(puzzle: T.Input, { timeLimit }: T.Limited = {}): string | null {
    return this.#instance.call<string | null>({ estimate: input(puzzle) }, { timeLimit })?.split("\t")[0] ?? null;
  }

  /** Rates a puzzle on the whole scale. It throws for further rules, which have only a grade, and out of time. */
  rate(puzzle: T.Input, { timeLimit }: T.Limited = {}): T.Rating {
    return this.#instance.call({ rate: input(puzzle) }, { timeLimit });
  }

  /** The grade of a puzzle under any rules, or null without a unique solution. Out of time, it throws. */
  grade(puzzle: T.Input, { timeLimit }: T.Limited = {}): T.Grade | null {
    return this.#instance.call({ grade: input(puzzle) }, { timeLimit });
  }

  /** Every change to one clue that gives the puzzle exactly one solution. Out of time, it throws. */
  repairs(puzzle: T.Input, { timeLimit }: T.Limited = {}): T.Repair[] {
    return this.#instance.call({ repairs: input(puzzle) }, { timeLimit });
  }

  /** The steps that lead a person to a solution, easiest first. Out of time, the last step says so. */
  explain(puzzle: T.Input, { timeLimit, onStep, ...route }: T.ExplainOptions = {}): T.Step[] {
    const steps: T.Step[] = [];
    const onPart = (bytes: Uint8Array): void => {
      const step = parseJson<T.Step>(bytes);
      steps.push(step);
      onStep?.(step);
    };
    this.#instance.call({ explain: [input(puzzle), route] }, { timeLimit, onPart });
    return steps;
  }

  /** Makes a puzzle with one solution. Out of time, it throws. */
  generate({ timeLimit, ...wish }: T.GenerateOptions = {}): T.Puzzle {
    return this.#instance.call({ generate: wish }, { timeLimit });
  }

  /** Draws a puzzle, and the digits of `solution` in its open cells. */
  svg(puzzle: T.Input, solution?: number[] | null): string {
    return this.#instance.call({ svg: [input(puzzle), solution] });
  }

  /** A puzzle and all its rules as ISS text, or as an f-puzzles link. It throws if that cannot state them. */
  notate(puzzle: T.Input, notation: "iss" | "fpuzzles"): string {
    return this.#instance.call({ notate: [input(puzzle), notation] });
  }

  /** Where digits and candidates go in the picture that `svg` draws. */
  setting(puzzle: T.Input): T.Setting {
    return this.#instance.call({ setting: input(puzzle) });
  }

  /** Everything that can be computed for the records of a file. */
  measures(): T.Measure[] {
    return this.#instance.call("measures");
  }

  /** Opens a text file, which may be gzipped. */
  open(file: T.Source | Uint8Array, options: T.ReadOptions = {}): PuzzleFile {
    const source: T.Source = "read" in file ? file : { name: "<input>", read: (offset) => file.subarray(offset) };
    return new PuzzleFile(this.module, source, options);
  }

  /** What `lanedoku solve` writes for these records: its lines, or its CSV report. */
  write(parcel: T.Parcel, output: "solutions" | "report"): Uint8Array<ArrayBuffer> {
    return withParts(this.#instance, { write: [label(parcel), output] }, { attachment: parcel.bytes })[1][0];
  }

  /** Computes measures for these records. */
  survey(parcel: T.Parcel, measures: string[], { csv = false }: { csv?: boolean } = {}): T.Survey {
    type Reply = { columns: ({ name: string } & Omit<T.Column, "codes">)[]; refusals: T.Fault[] };
    const call = { survey: [label(parcel), measures, csv] };
    const [reply, [text, lines, ...codes]] = withParts<Reply>(this.#instance, call, { attachment: parcel.bytes });
    const columns = reply.columns.map(({ name, values, counts }, index): [string, T.Column] => [
      name,
      { values, counts, codes: values.length > 256 ? numbers(codes[index]) : codes[index] },
    ]);
    return { lines: numbers(lines), columns: Object.fromEntries(columns), refusals: reply.refusals, csv: text };
  }
}

/** Reads a file from its start. Iterating gives its parcels, and throws if the file cannot be read to its end. */
export class PuzzleFile implements Iterable<T.Parcel> {
  readonly #instance: Instance;
  readonly #opening: unknown;

  constructor(
    module: WebAssembly.Module,
    private readonly source: T.Source,
    options: T.ReadOptions,
  ) {
    this.#instance = new Instance(module, source);
    this.#opening = [source.name, options];
    this.#instance.call({ open: this.#opening });
  }

  /** The next `records` records. With `whole`, it goes on to where the command would end a batch.
   * The parcel takes over `spare`, such as the buffer of one that is done with, if that has room. */
  next(records = 8192, whole = true, spare?: ArrayBuffer): T.Parcel {
    let bytes = new Uint8Array();
    const onPart = (part: Uint8Array): void => {
      bytes =
        spare && spare.byteLength >= part.length ? new Uint8Array(spare, 0, part.length) : new Uint8Array(part.length);
      bytes.set(part);
    };
    const reply = this.#instance.call<Omit<T.Parcel, "bytes" | "name">>({ next: [records, whole] }, { onPart });
    return { ...reply, bytes, name: this.source.name };
  }

  /** The records with these numbers, which count from 0 and must rise. It reads the file anew, as far as the last. */
  rows(numbers: number[], measures: string[] = []): T.Row[] {
    return this.#instance.call({ rows: [this.#opening, numbers, measures] });
  }

  *[Symbol.iterator](): Iterator<T.Parcel> {
    for (let isLast = false; !isLast;) {
      const parcel = this.next();
      yield parcel;
      if (parcel.failure) throw new LanedokuError(parcel.failure);
      isLast = parcel.isLast;
    }
  }
}

function input(puzzle: T.Input): unknown {
  return typeof puzzle === "string" ? { text: puzzle } : { grid: puzzle };
}

function label({ name, start }: T.Parcel): unknown {
  return [name, start === 0];
}

const numbers = (bytes: Uint8Array<ArrayBuffer>): Uint32Array<ArrayBuffer> => new Uint32Array(bytes.buffer);

function withParts<Reply>(instance: Instance, call: unknown, extras?: Extras): [Reply, Uint8Array<ArrayBuffer>[]] {
  const parts: Uint8Array<ArrayBuffer>[] = [];
  return [instance.call(call, { ...extras, onPart: (bytes) => parts.push(bytes.slice()) }), parts];
}
