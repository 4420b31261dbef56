//! Canonical forms, ratings and explanations.

use crate::arguments::{self, encoded, refuse_argument};
use crate::tools::{finished, interruptible, with_tool};
use lanedoku::logic::{self, Rater, Score};
use lanedoku::symmetry::Canonizer;
use pgrx::prelude::*;
use std::cell::Cell;

#[pg_extern]
fn canon(puzzle: &[u8]) -> String {
    thread_local!(static CANONIZER: Cell<Option<Canonizer>> = const { Cell::new(None) });
    let puzzle = arguments::puzzle(puzzle);
    let Some(grid) = puzzle.as_grid() else {
        refuse_argument("sudoku_canon takes only ordinary 9x9 puzzles, without pencilmarks")
    };
    with_tool(&CANONIZER, Canonizer::new, |canonizer| canonizer.canon(grid).to_string())
}

#[pg_extern]
#[expect(clippy::type_complexity, reason = "pgrx reads the columns from the signature")]
fn rate(
    puzzle: &[u8],
    cap: f64,
) -> TableIterator<
    'static,
    (
        name!(status, &'static str),
        name!(er, Option<AnyNumeric>),
        name!(ep, Option<AnyNumeric>),
        name!(ed, Option<AnyNumeric>),
        name!(technique, Option<&'static str>),
        name!(grade, Option<&'static str>),
    ),
> {
    thread_local!(static RATER: Cell<Option<(Score, Rater)>> = const { Cell::new(None) });
    let puzzle = arguments::puzzle(puzzle);
    if *puzzle.shape() != lanedoku::Shape::CLASSIC {
        refuse_argument(format!("ratings are for 9x9 only, not {}", puzzle.shape()));
    } else if cap.is_nan() || cap < 1.0 {
        refuse_argument(format!("the cap must be at least 1.0, not {cap}"));
    }
    let cap = Score::at_most(cap);
    RATER.set(RATER.take().filter(|(its_cap, _)| *its_cap == cap));
    let make = || (cap, Rater::new().with_cap(cap).with_stop(interruptible()));
    let found = finished(with_tool(&RATER, make, |(_, rater)| rater.rate(&puzzle)));
    let [er, ep, ed] = [found.er(), found.ep(), found.ed()].map(|score| score?.to_string().parse().ok());
    let (technique, grade) = (found.technique().map(|it| it.name()), found.grade().map(|it| it.name()));
    TableIterator::once((found.status().name(), er, ep, ed, technique, grade))
}

/// Each step is worked out when its row is asked for.
#[pg_extern]
#[expect(clippy::type_complexity, reason = "pgrx reads the columns from the signature")]
fn steps(
    puzzle: &[u8],
) -> TableIterator<
    'static,
    (
        name!(step, i64),
        name!(kind, &'static str),
        name!(technique, Option<&'static str>),
        name!(depth, i32),
        name!(x_col, Option<i32>),
        name!(y_col, Option<i32>),
        name!(val, Option<i32>),
        name!(description, String),
    ),
> {
    let steps = logic::explain(&arguments::puzzle(puzzle)).with_stop(interruptible());
    TableIterator::new((1..).zip(steps).map(|(number, step)| {
        let (cell, digit) = step.placement().unzip();
        let (column, row) = cell.map(|cell| (cell.column as i32 + 1, cell.row as i32 + 1)).unzip();
        let (kind, depth) = (step.kind().name(), step.depth() as i32);
        (number, kind, step.technique(), depth, column, row, digit.map(i32::from), encoded(step.to_string()))
    }))
}
