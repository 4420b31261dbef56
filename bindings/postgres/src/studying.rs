//! Canonical forms, further rules, ratings and explanations.

use crate::arguments::{self, batch_of_one, decoded, encoded, refuse_argument};
use crate::measuring::{columns, named};
use crate::tools::interruptible;
use lanedoku::{Value, jobs::ExplainOptions, logic::Score, notation};
use pgrx::prelude::*;

/// Some measures of one puzzle, as text.
fn measured<const N: usize>(puzzle: &[u8], names: [&str; N], max: Option<Score>) -> [Option<String>; N] {
    let columns = columns(&batch_of_one(puzzle), &names.map(|name| named(name.as_bytes())), None, max);
    std::array::from_fn(|at| Some(columns[at].get(0)).filter(|value| *value != Value::Null).map(|it| it.to_string()))
}

#[pg_extern]
fn canon(puzzle: &[u8]) -> String {
    let [form] = measured(puzzle, ["canon"], None);
    form.unwrap_or_else(|| refuse_argument("a puzzle with regions, pencilmarks or further rules has no canonical form"))
}

/// ISS text states its own rules, so every other function takes it.
#[pg_extern]
fn with_rules(puzzle: &[u8], rules: &[u8]) -> String {
    let rules = decoded(rules).parse().unwrap_or_else(|error| refuse_argument(error));
    let ruled = arguments::puzzle_under(puzzle, rules);
    notation::iss_text(&ruled).unwrap_or_else(|error| refuse_argument(error))
}

#[pg_extern]
#[expect(clippy::type_complexity, reason = "pgrx reads the columns from the signature")]
fn rate(
    puzzle: &[u8],
    cap: f64,
) -> TableIterator<
    'static,
    (
        name!(status, Option<String>),
        name!(er, Option<AnyNumeric>),
        name!(ep, Option<AnyNumeric>),
        name!(ed, Option<AnyNumeric>),
        name!(technique, Option<String>),
        name!(grade, Option<String>),
    ),
> {
    if cap.is_nan() || cap < 1.0 {
        refuse_argument(format!("the cap must be at least 1.0, not {cap}"));
    }
    let names = ["status", "er", "ep", "ed", "technique", "grade"];
    let [status, er, ep, ed, technique, grade] = measured(puzzle, names, Some(Score::at_most(cap)));
    let [er, ep, ed] = [er, ep, ed].map(|score| score.filter(|score| !score.starts_with('>'))?.parse().ok());
    TableIterator::once((status, er, ep, ed, technique, grade))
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
    let steps = ExplainOptions::default().explanation(&arguments::puzzle(puzzle), &interruptible());
    TableIterator::new((1..).zip(steps).map(|(number, step)| {
        let (cell, digit) = step.placement().unzip();
        let (column, row) = cell.map(|cell| (cell.column as i32 + 1, cell.row as i32 + 1)).unzip();
        let (kind, depth) = (step.kind().name(), step.depth() as i32);
        (number, kind, step.technique(), depth, column, row, digit.map(i32::from), encoded(step.to_string()))
    }))
}
