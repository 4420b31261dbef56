/** A puzzle by its cells. Cells count from 0, row by row, and digits from 1. */
export interface Grid {
  /** A digit for each cell, or 0 for a blank. */
  cells: number[];
  /** The rows and columns of a box. Without this and `regions`, the boxes are the squarest that fit. */
  box?: [rows: number, columns: number] | null;
  /** Irregular regions, as one label for each cell. */
  regions?: string | null;
  /** The digits' symbols in order, or `""` for separated integers. The default is `1-9A-Z`. */
  symbols?: string;
  /** Each cell's candidates, where bit `d - 1` allows digit `d`. They take the place of `cells`. */
  pencilmarks?: number[] | null;
  /** Further rules for the whole grid. */
  rules?: RuleName[];
  /** Cages, lines and all other further rules. With any list here, the puzzle's text is ISS text, which states them. */
  constraints?: Constraint[] | null;
}

export type RuleName = "diagonal" | "windoku" | "disjoint" | "antiknight" | "antiking" | "nonconsecutive";

/** One rule, such as `{ kind: { cage: 12 }, cells: [0, 1] }` or `{ kind: "thermometer", cells: [3, 4, 5] }`. */
export interface Constraint {
  /** A variant of `rules::Kind` in the Rust library, in camel case, with its values if it has any. */
  kind: string | Record<string, unknown>;
  cells: number[];
}

/** A puzzle that the library has read. */
export interface Puzzle extends Required<Grid> {
  /** The puzzle on one line: its cells, or ISS text if it has `constraints`. */
  text: string;
  side: number;
  /** The symbol of each digit, starting with that of 1. */
  names: string[];
  /** The number of each cell's box or region. */
  regionOf: number[];
  clues: number;
  /** Each of `constraints` in words: "killer cage", "the killer cage of 12 at r1c1", and what it demands. */
  described: { name: string; text: string; meaning: string; cells: number[] }[];
  /** The first clash between givens, in words. */
  clash: string | null;
  /** Every cell whose given clashes with another, or breaks a further rule. */
  clashes: number[];
}

/** A puzzle as text, in any layout that the command reads, or by its cells. */
export type Input = string | Grid;

/** What to say about a text where detection is not enough. Each is like the command's flag of that name. */
export interface ReadOptions {
  layout?: string;
  column?: string;
  box?: Grid["box"];
  regions?: string | null;
  regionsColumn?: string;
  symbols?: string;
  rules?: RuleName[];
  mixed?: boolean;
}

export interface Limited {
  /** The most milliseconds to spend. */
  timeLimit?: number;
}

export type Status = "unique" | "multiple" | "unsolvable" | "undecided";
export type Grade = "easy" | "medium" | "hard" | "diabolical";

export interface Outcome {
  status: Status;
  /** The solution on one line, if it is unique. */
  solution: string | null;
  /** The cells of the first solution found, even if there are others. */
  first: number[] | null;
}

export interface Count {
  solutions: bigint;
  /** Whether counting stopped at the limit, so that there may be more. */
  capped: boolean;
}

/** On the scale of Sudoku Explainer. All is null without a unique solution. */
export interface Rating {
  /** The hardest step. */
  er: number | null;
  /** The hardest step up to the first filled cell. */
  ep: number | null;
  /** The first step. */
  ed: number | null;
  grade: Grade | null;
  /** The technique behind `er`. */
  technique: string | null;
}

/** A change to one clue that leaves exactly one solution. `allow` and `ruleOut` are for pencilmarks. */
export interface Repair {
  kind: "remove" | "change" | "add" | "allow" | "ruleOut";
  cell: number;
  digit: number;
}

export type Candidate = [cell: number, digit: number];

export interface Step {
  kind: "deduction" | "guess" | "contradiction" | "solution" | "backtrack" | "conclusion";
  /** The step and its reason, in words. */
  text: string;
  technique: string | null;
  rating: number | null;
  /** The number of guesses that it rests on. */
  depth: number;
  placed: Candidate | null;
  removed: Candidate[];
  /** The cells of the reason. */
  cells: number[];
  /** The units of the reason: rows, then columns, then regions. */
  units: number[];
  /** The links of a chain, or the cases of a longer reason. `parents` are places in this list. */
  lines: { text: string; level: number; at: Candidate | null; holds: boolean | null; parents: number[] }[];
}

export interface ExplainOptions extends Limited {
  /** End at the next filled cell. */
  hint?: boolean;
  /** Guess, rather than take a step that rates above this. The default allows the chains that a person can read. */
  maxRating?: number;
  /** Hears each step as soon as it is worked out. */
  onStep?: (step: Step) => void;
}

/** What a stepper needs to know to draw steps on the picture of a puzzle. */
export interface Setting {
  symbols: string[];
  units: number[][];
  givens: number[];
  allowed: number[][];
  cellSize: number;
  digitAnchor: [x: number, y: number];
  candidateAnchors: [x: number, y: number][];
}

export interface GenerateOptions extends Limited, Pick<Grid, "box" | "regions"> {
  /** The side, where neither `box` nor `regions` is given. The default is 9. */
  size?: number;
  /** `killer` gives it cages, and `jigsaw` regions of its own. */
  rules?: (RuleName | "killer" | "jigsaw")[];
  grade?: Grade;
  /** The same seed gives the same puzzle. The default is a new one each time. */
  seed?: number;
  /** Whether the clues' places stay the same under a half turn. */
  symmetric?: boolean;
  /** With `false`, the puzzle may keep spare clues, as those in newspapers do. Sides above 16 need that. */
  minimal?: boolean;
}

/** Something wrong. In a remedy's `advice`, `{}` stands for the setting. */
export interface Fault {
  kind: "badInput" | "badArgument" | "unsupported" | "needsCommand" | "limit" | "timeLimit" | "internal";
  reason: string;
  line?: number | null;
  remedies: { setting: string; value: string | null; advice: string }[];
}

/** A count beyond 2^53 is text, so that it stays exact. */
export type Value = string | number | boolean | null;

/** Something that can be computed for each record of a file. */
export interface Measure {
  name: string;
  kind: "boolean" | "integer" | "number" | "text" | "grid";
  help: string;
  /** The words that it can be, in their order, if they are few. */
  words: string[];
  /** Whether its values are few enough to count, sort and filter by. */
  isCounted: boolean;
}

/** A file that can be read from any offset. It ends where `read` gives no bytes. */
export interface Source {
  name: string;
  read(offset: number, most: number): Uint8Array;
}

/** Some records of a file, which any thread can work on. */
export interface Parcel {
  bytes: Uint8Array<ArrayBuffer>;
  /** The file's name. */
  name: string;
  /** The number of records before these. */
  start: number;
  records: number;
  /** Their share of the file's bytes. */
  size: number;
  /** Whether no parcel follows. */
  isLast: boolean;
  /** What had to be assumed, or looks wrong. */
  warnings: Fault[];
  /** Why the file could not be read beyond these records. */
  failure: Fault | null;
}

/** One value for each record: record `n` has `values[codes[n]]`. */
export interface Column {
  values: Value[];
  /** How many records have each value. */
  counts: number[];
  codes: Uint8Array<ArrayBuffer> | Uint32Array<ArrayBuffer>;
}

export interface Survey {
  /** The line on which each record starts. */
  lines: Uint32Array<ArrayBuffer>;
  /** The measures that are counted, by name. */
  columns: Record<string, Column>;
  /** Why records lack a value, as one with further rules lacks a rating. */
  refusals: Fault[];
  /** Every measure as rows of CSV, if that was asked for. */
  csv: Uint8Array<ArrayBuffer>;
}

/** One record of a file. */
export interface Row {
  line: number;
  /** Null if the record is invalid. */
  puzzle: Puzzle | null;
  /** The puzzle on one line, or the start of an invalid record as it was written. */
  text: string;
  fault: Fault | null;
  values: Record<string, Value>;
}
