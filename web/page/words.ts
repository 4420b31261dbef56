import type { Puzzle } from "../package/types.js";

const numbers = new Intl.NumberFormat("en");
const brief = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const percents = new Intl.NumberFormat("en", { style: "percent", maximumFractionDigits: 1 });

export const number = (value: number | bigint): string => numbers.format(value);
export const briefNumber = (value: number): string => brief.format(value);
export const capitalised = (text: string): string =>
  text.replace(/^(?!r\d+c\d|f-puzzles)./, (first) => first.toUpperCase());

export function counted(count: number | bigint, noun: string): string {
  return `${number(count)} ${noun}${Number(count) === 1 ? "" : "s"}`;
}

/** A share never rounds to none or all, since one bad record in a million is news. */
export function percent(part: number, whole: number): string {
  const share = whole === 0 ? 0 : part / whole;
  if (share > 0 && share < 0.001) return "<0.1%";
  return share < 1 && share > 0.999 ? ">99.9%" : percents.format(share);
}

export function duration(seconds: number, decimals = 2): string {
  if (seconds < 60) return `${seconds.toFixed(seconds < 10 ? decimals : 0)}\u00a0s`;
  return `${Math.floor(seconds / 60)} min ${Math.floor(seconds % 60)} s`;
}

export function bytes(count: number): string {
  const power = Math.min(3, Math.floor(Math.log10(Math.max(count, 1)) / 3));
  return power === 0 ? counted(count, "byte") : `${(count / 1000 ** power).toFixed(1)} ${"kMG"[power - 1]}B`;
}

/** What a puzzle gives its solver, such as "4 clues and 29 cages". */
export function contents({ clues, pencilmarks, rules, described }: Puzzle): string {
  const givens = pencilmarks ? `${counted(clues, "candidate")} ruled out` : counted(clues, "clue");
  const further = rules.length + described.length;
  const isKiller = rules.length === 0 && described.every(({ name }) => name === "killer cage");
  if (further === 0) return givens;
  return `${clues === 0 ? "" : `${givens} and `}${counted(further, isKiller ? "cage" : "further rule")}`;
}

export function cellName(cell: number, side: number): string {
  return `r${Math.floor(cell / side) + 1}c${(cell % side) + 1}`;
}

/** A measure's name as a heading. The short ones are initials. */
export function title(name: string): string {
  return name.length <= 3 ? name.toUpperCase() : capitalised(name.replace("_", " "));
}
