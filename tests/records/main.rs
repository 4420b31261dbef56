//! The jobs whose records keep their fields, run as a user runs them.

#[path = "../common/mod.rs"]
mod common;

mod annotate;
mod augment;
mod batches;
#[cfg(all(feature = "tables", feature = "print"))]
mod extensions;
#[cfg(all(feature = "tables", feature = "workbooks"))]
mod foreign_tables;
#[cfg(all(feature = "tables", feature = "workbooks"))]
mod formats;
mod forms;
mod known_faults;
mod late_values;
mod model_logs;
#[cfg(all(feature = "tables", feature = "workbooks"))]
mod random_tables;
mod score;
mod select;
mod split;
#[cfg(all(feature = "tables", feature = "workbooks"))]
mod tables;
mod training_sets;
mod validate;
mod wide_tables;

use common::{Folder, HARD, HARD_SOLVED, THIRTY_TWO, column, dataset, printed, refusal};

/// The first lines of each bundled set: unique, multiple and unsolvable puzzles.
fn assortment(each: usize) -> Vec<String> {
    let first = |name| Vec::from_iter(dataset(name).lines().take(each).map(String::from));
    ["easy", "multiple", "hard", "unsolvable"].map(first).concat()
}

fn lines(puzzles: &[String]) -> String {
    puzzles.iter().map(|puzzle| format!("{puzzle}\n")).collect()
}

/// A CSV table with a number, the puzzle, and a note that needs quotes.
fn table(puzzles: &[String]) -> String {
    let rows = puzzles.iter().enumerate().map(|(id, puzzle)| format!("{id},{puzzle},\"note, \"\"{id}\"\"\"\n"));
    "id,quiz,note\n".to_owned() + &String::from_iter(rows)
}

/// What the shards of a run print, joined.
fn over_shards(args: &[&str], count: usize) -> String {
    (0..count)
        .map(|shard| common::run(&[args, &["--shard", &format!("{shard}/{count}")]].concat(), "").stdout)
        .collect()
}
