//! The commands, run as a user runs them.

#[path = "../common/mod.rs"]
mod common;

mod bench;
mod count;
#[cfg(target_os = "linux")]
mod faults;
mod generate;
mod known_answers;
mod parallel;
#[cfg(unix)]
mod scripts;
mod shards;
mod solve;
mod stats;

use common::{CLASHING, Folder, HARD, HARD_SOLVED, THIRTY_TWO, column, dataset, printed, refusal};
use std::path::Path;

/// Several chunks of puzzles of every kind.
fn mixture() -> String {
    ["easy", "multiple", "hard", "unsolvable"].map(dataset).concat().repeat(3)
}
