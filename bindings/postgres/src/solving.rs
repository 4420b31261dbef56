//! Solving and counting.

use crate::arguments::{self, batch_of_one, for_each_item};
use crate::tools::{finished, interruptible, with_tool};
use lanedoku::{Answers, Batch, CountOptions, Counter, Limits, Solver};
use pgrx::prelude::*;
use std::cell::Cell;

/// Each record's status and solution.
fn answers(batch: &Batch, limits: Limits) -> Vec<(&'static str, Option<String>)> {
    thread_local!(static ANSWERS: Cell<Option<Answers>> = const { Cell::new(None) });
    let make = || Answers::new(Solver::new().with_stop(interruptible()));
    with_tool(&ANSWERS, make, |answers| {
        answers.solve(batch, limits);
        let rows = answers.of(batch).zip(batch.iter()).map(|(answer, record)| {
            let spelt = |cells| Some(record.to_puzzle().ok()?.symbols().spell(cells));
            (answer.status().name(), answer.solution().and_then(spelt))
        });
        rows.collect()
    })
}

#[pg_extern]
fn solve(puzzle: &[u8]) -> Option<String> {
    answers(&batch_of_one(puzzle), Limits::UNIQUE).pop()?.1
}

#[pg_extern]
fn solve_first(puzzle: &[u8]) -> Option<String> {
    answers(&batch_of_one(puzzle), Limits::FIRST).pop()?.1
}

#[pg_extern]
fn solve_batch(
    texts: Array<'_, &[u8]>,
) -> TableIterator<'static, (name!(item, i32), name!(status, Option<&'static str>), name!(solution, Option<String>))> {
    let rows = for_each_item(&texts, |batch| answers(batch, Limits::UNIQUE));
    TableIterator::new(rows.into_iter().map(|(item, answer)| {
        let (status, solution) = answer.unzip();
        (item, status, solution.flatten())
    }))
}

fn solutions(text: &[u8], options: &CountOptions) -> u128 {
    thread_local!(static COUNTER: Cell<Option<Counter>> = const { Cell::new(None) });
    let (puzzle, make) = (arguments::puzzle(text), || Counter::new().with_stop(interruptible()));
    finished(with_tool(&COUNTER, make, |counter| counter.count_puzzles(&[puzzle], options)))[0].solutions()
}

#[pg_extern]
fn count(puzzle: &[u8], most: i64) -> i64 {
    let count = solutions(puzzle, &CountOptions::up_to(arguments::limit(most).into()));
    i64::try_from(count).map_or(most, |count| count.min(most))
}

#[pg_extern]
fn count_all(puzzle: &[u8]) -> AnyNumeric {
    solutions(puzzle, &CountOptions::default()).to_string().parse().expect("digits are a number")
}
