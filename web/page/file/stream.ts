// Takes a file through all cores. One worker reads it, since only a reader that has seen the start of a file knows
// its layout and line numbers. The others work on its parcels.

import type { Parcel, ReadOptions } from "../../package/types.js";
import { Helper } from "../engine.js";

/** A parcel should take about this many milliseconds: long beside its trip, and short beside a person's patience. */
const PARCEL_TIME = 30;
/** With two parcels each, a worker never waits for the next. */
const PARCELS_PER_WORKER = 2;

export const CORES = navigator.hardwareConcurrency || 2;

interface Job<Result> {
  file: File;
  options: ReadOptions;
  /** The most records in a parcel. */
  most: number;
  /** Whether a parcel must end where one of the command's batches does. */
  whole: boolean;
  work(helper: Helper, parcel: Parcel): Promise<{ result: Result; milliseconds: number }>;
  /** Hears of each parcel in the file's order. */
  deliver(parcel: Parcel, result: Result): void;
}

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
    while (!isRead) {
      const parcel = await reader.call("next", [records, job.whole]);
      if (isRead) return;
      isRead = parcel.isLast;
      const number = taken++;
      const { result, milliseconds } = await job.work(helper, parcel);
      const growth = Math.min(4, PARCEL_TIME / Math.max(milliseconds, 0.1));
      records = Math.max(1, Math.min(Math.round(parcel.records * growth), job.most));
      early.set(number, [parcel, result]);
      for (let next; (next = early.get(delivered)); early.delete(delivered++)) job.deliver(...next);
    }
  };
  stopStream();
  try {
    await reader.call("open", [job.file, job.options]);
    await Promise.all(Array.from({ length: PARCELS_PER_WORKER }, () => workers.map(carry)).flat());
  } catch (error) {
    stopStream();
    throw error;
  }
}
