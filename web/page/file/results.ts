// What a survey found, in a few bytes for each record. The puzzles stay in the file, and are read again to be shown.

import type { Measure, Survey, Value } from "../../package/types.js";

export interface Filter {
  is?: string;
  min?: number;
  max?: number;
}

export interface Query {
  filters: Partial<Record<string, Filter>>;
  /** A measure, or none for the file's order. */
  sortBy?: string;
  descending: boolean;
  from: number;
  count: number;
}

export interface Found {
  /** The record's place in the file, from 0. */
  number: number;
  line: number;
  values: Record<string, Value>;
}

type Block = Pick<Survey, "lines" | "columns"> & { start: number };

/** How long a query may hold the page before it lets it draw, in milliseconds. */
const SLICE = 20;

function passes(value: Value, { is, min, max }: Filter): boolean {
  if (is !== undefined && String(value) !== is) return false;
  if (min === undefined && max === undefined) return true;
  return value !== null && Number(value) >= (min ?? -Infinity) && Number(value) <= (max ?? Infinity);
}

export class Results {
  records = 0;
  readonly #blocks: Block[] = [];
  readonly #totals = new Map<string, Map<Value, number>>();

  constructor(readonly measures: Measure[]) {}

  add({ lines, columns }: Survey): void {
    this.#blocks.push({ lines, columns, start: this.records });
    this.records += lines.length;
    for (const [name, { values, counts }] of Object.entries(columns)) {
      const totals = this.#totals.get(name) ?? new Map<Value, number>();
      values.forEach((value, code) => totals.set(value, (totals.get(value) ?? 0) + counts[code]));
      this.#totals.set(name, totals);
    }
  }

  count(name: string, value: Value): number {
    return this.#totals.get(name)?.get(value) ?? 0;
  }

  /** The values that a measure has taken, in its own order and without null. */
  values(name: string): NonNullable<Value>[] {
    const words = this.measures.find((measure) => measure.name === name)?.words ?? [];
    const order = (value: Value): number => (words.length > 0 ? words.indexOf(String(value)) : Number(value));
    const values = [...(this.#totals.get(name)?.keys() ?? [])].filter((value) => value !== null);
    return values.sort((left, right) => order(left) - order(right));
  }

  /** A counting sort that keeps only the rows that show, so it needs no memory for the others. */
  async find(query: Query, signal: AbortSignal): Promise<{ total: number; found: Found[] }> {
    const values = query.sortBy ? this.values(query.sortBy) : [];
    const ranks = new Map<Value, number>((query.descending ? values.reverse() : values).map((it, rank) => [it, rank]));
    // Where the next record of each rank goes. The last rank is that of null.
    const places = new Float64Array(ranks.size + 1);
    await this.#scan(query, ranks, signal, (rank) => places[rank]++);
    let total = 0;
    places.forEach((count, rank) => ([places[rank], total] = [total, total + count]));
    const found: Found[] = [];
    const isBackwards = query.descending && !query.sortBy;
    await this.#scan(query, ranks, signal, (rank, block, row) => {
      const place = (isBackwards ? total - 1 - places[rank]++ : places[rank]++) - query.from;
      if (place >= 0 && place < query.count) found[place] = foundAt(block, row);
    });
    return { total, found };
  }

  async #scan(
    { filters, sortBy }: Query,
    ranks: Map<Value, number>,
    signal: AbortSignal,
    visit: (rank: number, block: Block, row: number) => void,
  ): Promise<void> {
    let pauseAt = performance.now() + SLICE;
    for (const block of this.#blocks) {
      const passed = passing(block, filters);
      const key = sortBy ? block.columns[sortBy] : undefined;
      const rankOf = key?.values.map((value) => ranks.get(value) ?? ranks.size) ?? [];
      for (let row = 0; row < passed.length; row++) {
        if (passed[row]) visit(key ? rankOf[key.codes[row]] : 0, block, row);
      }
      if (performance.now() < pauseAt) continue;
      await new Promise((resume) => setTimeout(resume));
      signal.throwIfAborted();
      pauseAt = performance.now() + SLICE;
    }
  }
}

function passing({ lines, columns }: Block, filters: Query["filters"]): Uint8Array {
  const passed = new Uint8Array(lines.length).fill(1);
  for (const [name, filter = {}] of Object.entries(filters)) {
    const { values, codes } = columns[name];
    const allowed = Uint8Array.from(values, (value) => Number(passes(value, filter)));
    for (let row = 0; row < passed.length; row++) passed[row] &= allowed[codes[row]];
  }
  return passed;
}

function foundAt({ start, lines, columns }: Block, row: number): Found {
  const values = Object.entries(columns).map(([name, { values, codes }]) => [name, values[codes[row]]] as const);
  return { number: start + row, line: lines[row], values: Object.fromEntries(values) };
}
