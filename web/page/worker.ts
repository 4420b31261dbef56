// The thread behind a `Helper`. Its first message is the module, and each later one a call.

import { LanedokuError } from "../package/error.js";
import { Lanedoku, type PuzzleFile } from "../package/lanedoku.js";
import type * as T from "../package/types.js";
import { FileSource } from "./file/source.js";

let library: Lanedoku;
let source: FileSource | undefined;
let opened: PuzzleFile;
/** The buffers of the result in hand that can move to the page without a copy. */
let transfer: Transferable[] = [];

/** A parcel's buffer goes back with its result, since fresh memory costs more than the copy into it. */
export interface Worked<Result> {
  result: Result;
  milliseconds: number;
  spare: ArrayBuffer;
}

function workOn<Result>({ bytes }: T.Parcel, work: () => Result): Worked<Result> {
  const [start, result] = [performance.now(), work()];
  transfer.push(bytes.buffer);
  return { result, milliseconds: performance.now() - start, spare: bytes.buffer };
}

const calls = {
  read: (text: string, options: T.ReadOptions) => library.read(text, options),
  solve: (puzzle: T.Grid) => library.solve(puzzle),
  count: (puzzle: T.Grid, limit: T.Limited) => library.count(puzzle, limit),
  estimate: (puzzle: T.Grid, limit: T.Limited) => library.estimate(puzzle, limit),
  rate: (puzzle: T.Grid, limit: T.Limited) => library.rate(puzzle, limit),
  grade: (puzzle: T.Grid, limit: T.Limited) => library.grade(puzzle, limit),
  repairs: (puzzle: T.Grid, limit: T.Limited) => library.repairs(puzzle, limit),
  generate: (wish: T.GenerateOptions) => library.generate(wish),
  explain(puzzle: T.Grid, hint: boolean): void {
    library.explain(puzzle, { hint, onStep: (part) => post({ part }) });
  },
  async open(file: File, options: T.ReadOptions): Promise<void> {
    source?.close();
    source = new FileSource(file);
    await source.readAhead();
    opened = library.open(source, options);
  },
  async next(records: number, whole: boolean, spare?: ArrayBuffer): Promise<T.Parcel> {
    await source?.readAhead();
    const parcel = opened.next(records, whole, spare);
    transfer = [parcel.bytes.buffer];
    return parcel;
  },
  rows: (file: File, options: T.ReadOptions, numbers: number[], measures: string[]) =>
    library.open(new FileSource(file), options).rows(numbers, measures),
  survey: (parcel: T.Parcel, measures: string[], wantsCsv: boolean) =>
    workOn(parcel, () => {
      const found = library.survey(parcel, measures, { csv: wantsCsv });
      transfer = [found.lines.buffer, ...Object.values(found.columns).map(({ codes }) => codes.buffer)];
      return found;
    }),
  write: (parcel: T.Parcel, output: "solutions" | "report") =>
    workOn(parcel, () => {
      const text = library.write(parcel, output);
      transfer = [text.buffer];
      return text;
    }),
};

export type Calls = typeof calls;
export type Request = { name: keyof Calls; args: unknown[] };
export type Message = { part: unknown } | { result: unknown } | { fault: T.Fault };

function post(message: Message): void {
  postMessage(message, { transfer: transfer.splice(0) });
}

async function answer({ name, args }: Request): Promise<void> {
  try {
    post({ result: await (calls[name] as (...args: unknown[]) => unknown)(...args) });
  } catch (error) {
    const isOurs = error instanceof LanedokuError;
    post({ fault: isOurs ? error.fault : { kind: "internal", reason: String(error), remedies: [] } });
  }
}

onmessage = ({ data: module }: MessageEvent<WebAssembly.Module>) => {
  library = new Lanedoku(module);
  let answered = Promise.resolve();
  onmessage = ({ data }: MessageEvent<Request>) => (answered = answered.then(() => answer(data)));
};
