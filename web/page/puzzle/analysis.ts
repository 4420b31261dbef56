// What is known about the puzzle in the editor. It grows as a worker finds it out, and each edit starts it anew.

import { signal } from "@preact/signals";
import type { Count, Fault, Outcome, Puzzle, Rating, Repair } from "../../package/types.js";
import { faultOf, Helper } from "../engine.js";
import { hasRules } from "../parts/rules.js";

/** A part is missing until it is known, and null if it took too long. */
export interface Analysis {
  puzzle: Puzzle;
  outcome?: Outcome;
  /** Further rules have a grade alone. */
  rating?: Partial<Rating> | null;
  count?: Count | null;
  estimate?: string | null;
  repairs?: Repair[] | null;
  fault?: Fault;
  isDone?: boolean;
}

/** For this many milliseconds the last verdict stays up, so that typing does not make it flicker. */
const PATIENCE = 150;
const [BRIEFLY, AT_LENGTH] = [{ timeLimit: 3000 }, { timeLimit: 60_000 }];
/** With more solutions than this, one more clue is hardly ever enough. */
const MOST_TO_REPAIR = 10_000;

export const analysis = signal<Analysis | undefined>(undefined);
const helper = new Helper();
let timer: ReturnType<typeof setTimeout> | undefined;

function unlessLate(error: unknown): null {
  if (faultOf(error).kind !== "timeLimit") throw error;
  return null;
}

async function findOut(puzzle: Puzzle, learn: (news: Partial<Analysis>) => void): Promise<void> {
  const outcome = await helper.call("solve", [puzzle]);
  learn({ outcome });
  if (outcome.status === "unique" && hasRules(puzzle)) {
    const grade = await helper.call("grade", [puzzle, AT_LENGTH]).catch(unlessLate);
    return learn({ rating: grade && { grade } });
  }
  if (outcome.status === "unique") {
    return learn({ rating: await helper.call("rate", [puzzle, AT_LENGTH]).catch(unlessLate) });
  }
  if (outcome.status === "multiple") {
    const count = await helper.call("count", [puzzle, BRIEFLY]).catch(unlessLate);
    learn({ count });
    if (!count || count.capped) return learn({ estimate: await helper.call("estimate", [puzzle, BRIEFLY]) });
    if (count.solutions > MOST_TO_REPAIR || puzzle.clues + puzzle.described.length === 0) return;
  }
  learn({ repairs: await helper.call("repairs", [puzzle, AT_LENGTH]).catch(unlessLate) });
}

export function analyse(puzzle: Puzzle): void {
  helper.interrupt();
  clearTimeout(timer);
  let [known, isShown]: [Analysis, boolean] = [{ puzzle }, false];
  const learn = (news: Partial<Analysis>): void => {
    known = { ...known, ...news };
    if (isShown || known.isDone) analysis.value = known;
  };
  timer = setTimeout(() => {
    isShown = true;
    learn({});
  }, PATIENCE);
  findOut(puzzle, learn).then(
    () => learn({ isDone: true }),
    (error: unknown) => learn({ isDone: true, fault: faultOf(error) }),
  );
}
