//! One record's repairs, as text or as JSON.

use crate::report::text::printable;
use lanedoku_core::hunt::{Repair, repairs};
use lanedoku_core::solver::{Solver, find_clash};
use lanedoku_core::{Limits, Puzzle, Status};
use serde_json::{Value, json};

pub struct Diagnosis {
    status: Status,
    verdict: String,
    /// Each in words, and as JSON.
    repairs: Vec<(String, Value)>,
}

impl Diagnosis {
    /// From a record's puzzle, or from why it has none.
    pub fn of(puzzle: Result<&Puzzle, &str>, solver: &mut Solver) -> Self {
        let failure = |status, reason: &str| Self { status, verdict: reason.into(), repairs: Vec::new() };
        let puzzle = match puzzle {
            Ok(puzzle) => puzzle,
            Err(reason) => return failure(Status::Invalid, reason),
        };
        let status = solver.solve(puzzle, Limits::UNIQUE).status();
        match repairs(solver, puzzle) {
            Ok(repairs) => Self {
                status,
                verdict: verdict(puzzle, status, repairs.len()),
                repairs: repairs.into_iter().map(|repair| (describe(puzzle, repair), fields(puzzle, repair))).collect(),
            },
            Err(stopped) => failure(Status::Undecided, stopped.reason()),
        }
    }

    /// The verdict, and a line for each repair.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        let verdict = format!("{}: {}", self.status, printable(&self.verdict));
        [verdict].into_iter().chain(self.repairs.iter().map(|(text, _)| format!("  {text}")))
    }

    pub fn fields(&self) -> Value {
        let repairs = Vec::from_iter(self.repairs.iter().map(|(_, fields)| fields));
        json!({"status": self.status.name(), "reason": self.verdict, "repairs": repairs})
    }
}

fn verdict(puzzle: &Puzzle, status: Status, repairs: usize) -> String {
    let fault = match (status, find_clash(puzzle.shape(), puzzle.symbols(), puzzle.cells())) {
        (Status::Unique, _) => return "the puzzle has exactly one solution, and needs no repair".into(),
        (Status::Multiple, _) => "the puzzle has several solutions".into(),
        (_, Some(clash)) => format!("the puzzle has no solution, since {clash}"),
        (_, None) => "the puzzle has no solution".into(),
    };
    match repairs {
        0 => format!("{fault}; no change to a single clue gives it exactly one"),
        1 => format!("{fault}; this change gives it exactly one"),
        count => format!("{fault}; any one of these {count} changes gives it exactly one"),
    }
}

fn describe(puzzle: &Puzzle, repair: Repair) -> String {
    let (at, name) = (|cell| puzzle.shape().cell(cell), |digit| puzzle.symbols().name(digit));
    match repair {
        Repair::Remove { cell, digit } => format!("remove the {} in {}", name(digit), at(cell)),
        Repair::Change { cell, from, to } => format!("change the {} in {} to {}", name(from), at(cell), name(to)),
        Repair::Add { cell, digit } => format!("add {} in {}", name(digit), at(cell)),
        Repair::Allow { cell, digit } => format!("allow {} in {}", name(digit), at(cell)),
        Repair::RuleOut { cell, digit } => format!("rule out {} in {}", name(digit), at(cell)),
    }
}

fn fields(puzzle: &Puzzle, repair: Repair) -> Value {
    let (action, cell, from, to) = parts(repair);
    let name = |digit: Option<u8>| digit.map(|digit| puzzle.symbols().name(digit));
    json!({
        "action": action,
        "cell": puzzle.shape().cell(cell).to_string(),
        "from": name(from),
        "to": name(to),
        "text": describe(puzzle, repair),
        "puzzle": repaired(puzzle, repair).to_string(),
    })
}

fn repaired(puzzle: &Puzzle, repair: Repair) -> Puzzle {
    let (shape, (_, cell, from, to)) = (puzzle.shape().clone(), parts(repair));
    let changed = match puzzle.pencilmarks().map(<[u64]>::to_vec) {
        Some(mut marks) => {
            from.into_iter().chain(to).for_each(|digit| marks[cell] ^= 1 << (digit - 1));
            Puzzle::from_pencilmarks(shape, marks)
        }
        None => {
            let mut cells = puzzle.cells().to_vec();
            cells[cell] = to.unwrap_or(0);
            Puzzle::new(shape, cells)
        }
    };
    changed.and_then(|changed| changed.with_symbols(*puzzle.symbols())).expect("a repair keeps the shape")
}

/// A repair's name, its cell, the digit that goes and the digit that comes.
fn parts(repair: Repair) -> (&'static str, usize, Option<u8>, Option<u8>) {
    match repair {
        Repair::Remove { cell, digit } => ("remove", cell, Some(digit), None),
        Repair::Change { cell, from, to } => ("change", cell, Some(from), Some(to)),
        Repair::Add { cell, digit } => ("add", cell, None, Some(digit)),
        Repair::Allow { cell, digit } => ("allow", cell, None, Some(digit)),
        Repair::RuleOut { cell, digit } => ("rule out", cell, Some(digit), None),
    }
}
