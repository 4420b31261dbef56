// Takes a file through all cores. One worker reads it, since only a reader that has seen the start of a file knows
// its layout and line numbers. The others work on its parcels.

import type { Parcel, ReadOptions } from "../../package/types.js";
import { Helper } from "../engine.js";
import type { Worked } from "../worker.js";

/** A parcel should take about this many milliseconds: long beside its trip, and short beside a person's patience. */
const PARCEL_TIME = 30;
/** With two parcels each, a worker never waits for the next. */
const PARCELS_PER_WORKER = 2;
const WARM_UP_COPIES = 40;

export const CORES = navigator.hardwareConcurrency || 2;

interface Job<Result> {
  file: File;
  options: ReadOptions;
  /** The most records in a parcel. */
  most: number;
  /** Whether a parcel must end where one of the command's batches does. */
  whole: boolean;
  work(helper: Helper, parcel: Parcel): Promise<Worked<Result>>;
  /** Hears of each parcel in the file's order. */
  deliver(parcel: Parcel, result: Result): void;
}

let isWarm = false;
const reader = new Helper();
const workers = Array.from({ length: CORES }, () => new Helper());

/** Ends the stream under way, whose promise then never settles. */
export function stopStream(): void {
  [reader, ...workers].forEach((helper) => helper.interrupt());
}

export async function stream<Result>(job: Job<Result>): Promise<void> {
  const early = new Map<number, [Parcel, Result]>();
  let [records, taken, delivered, isRead] = [1, 0, 0, false];
  const carry = async (helper: Helper): Promise<void> => {
    let buffer = new ArrayBuffer(0);
    while (!isRead) {
      const parcel = await reader.call("next", [records, job.whole, buffer], { transfer: [buffer] });
      if (isRead) return;
      isRead = parcel.isLast;
      const number = taken++;
      const { result, milliseconds, spare } = await job.work(helper, parcel);
      buffer = spare;
      const growth = Math.min(4, PARCEL_TIME / Math.max(milliseconds, 0.1));
      records = Math.max(1, Math.min(Math.round(parcel.records * growth), job.most));
      early.set(number, [parcel, result]);
      for (let next; (next = early.get(delivered)); early.delete(delivered++)) job.deliver(...next);
    }
  };
  stopStream();
  isWarm = true;
  try {
    await reader.call("open", [job.file, job.options]);
    await Promise.all(Array.from({ length: PARCELS_PER_WORKER }, () => workers.map(carry)).flat());
  } catch (error) {
    stopStream();
    throw error;
  }
}

/** Starts the workers, and solves `lines` until the browser has compiled their hot code well. That takes about as long
 * as a million puzzles do, and is best done while a person looks for a file. */
export function warmUp(lines: Blob): void {
  if (isWarm) return;
  const file = new File(Array<Blob>(WARM_UP_COPIES).fill(lines), "");
  const work: Job<unknown>["work"] = (helper, parcel) => helper.call("survey", [parcel, ["status", "clues"], false]);
  // A fault shows when it meets the user's file.
  stream({ file, options: {}, most: 4096, whole: false, work, deliver: () => undefined }).catch(() => undefined);
}
