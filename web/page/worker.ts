// The thread behind a `Helper`. Its first message is the module, and each later one a call.

import { LanedokuError } from "../package/error.js";
import { Lanedoku, type PuzzleFile } from "../package/lanedoku.js";
import type * as T from "../package/types.js";

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

/** Each read is a round trip to the browser, so few large ones are faster than many small. */
const READ_BYTES = 4 << 20;

let library: Lanedoku;
let opened: PuzzleFile;
/** The buffers of the result in hand that can move to the page without a copy. */
let transfer: Transferable[] = [];

function sourceOf(file: File): T.Source {
  let [start, held] = [0, new Uint8Array()];
  const read = (offset: number, most: number): Uint8Array => {
    if (offset < start || offset >= start + held.length) {
      held = new Uint8Array(new FileReaderSync().readAsArrayBuffer(file.slice(offset, offset + READ_BYTES)));
      start = offset;
    }
    return held.subarray(offset - start, offset - start + most);
  };
  return { name: file.name, read };
}

function timed<Result>(work: () => Result): { result: Result; milliseconds: number } {
  const start = performance.now();
  return { result: work(), milliseconds: performance.now() - start };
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
  open(file: File, options: T.ReadOptions): void {
    opened = library.open(sourceOf(file), options);
  },
  next(records: number, whole: boolean): T.Parcel {
    const parcel = opened.next(records, whole);
    transfer = [parcel.bytes.buffer];
    return parcel;
  },
  rows: (file: File, options: T.ReadOptions, numbers: number[], measures: string[]) =>
    library.open(sourceOf(file), options).rows(numbers, measures),
  survey: (parcel: T.Parcel, measures: string[], wantsCsv: boolean) =>
    timed(() => {
      const found = library.survey(parcel, measures, { csv: wantsCsv });
      transfer = [found.lines.buffer, ...Object.values(found.columns).map(({ codes }) => codes.buffer)];
      return found;
    }),
  write: (parcel: T.Parcel, output: "solutions" | "report") =>
    timed(() => {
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

onmessage = ({ data: module }: MessageEvent<WebAssembly.Module>) => {
  library = new Lanedoku(module);
  onmessage = ({ data: { name, args } }: MessageEvent<Request>) => {
    try {
      post({ result: (calls[name] as (...args: unknown[]) => unknown)(...args) });
    } catch (error) {
      const isOurs = error instanceof LanedokuError;
      post({ fault: isOurs ? error.fault : { kind: "internal", reason: String(error), remedies: [] } });
    }
  };
};
