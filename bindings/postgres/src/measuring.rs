//! The library's measures, by name. A new one needs no change here.

use crate::arguments::{self, batch_of_one, decoded, encoded, for_each_item, refuse_argument};
use crate::tools::{finished, interruptible, with_tool};
use lanedoku::logic::Score;
use lanedoku::measures::{Column, Kind, Measure, MeasureOptions, Measurer};
use lanedoku::{Batch, Value};
use pgrx::{JsonB, prelude::*};
use serde_json::Value as Json;
use std::{cell::Cell, num::NonZeroU64};

pub fn named(name: &[u8]) -> &'static Measure {
    Measure::named(&decoded(name)).unwrap_or_else(|error| refuse_argument(error))
}

fn all_named(names: &Array<'_, &[u8]>) -> Vec<&'static Measure> {
    names.iter().map(|name| named(name.unwrap_or_else(|| refuse_argument("the name of a measure is null")))).collect()
}

fn json(value: Value<'_>, kind: Kind) -> Json {
    match value {
        Value::Text(text) if kind == Kind::Lines => text.lines().map(|line| encoded(line.into())).collect(),
        Value::Null => Json::Null,
        Value::Boolean(flag) => flag.into(),
        Value::Integer(number) => i64::try_from(number).map_or_else(|_| number.to_string().into(), Json::from),
        Value::Number(number) => number.into(),
        other => encoded(other.to_string()).into(),
    }
}

/// A column for each measure. `limit` is for counts of solutions, and `max` for ratings.
pub fn columns(batch: &Batch, measures: &[&Measure], limit: Option<NonZeroU64>, max: Option<Score>) -> Vec<Column> {
    type Bounds = (Option<NonZeroU64>, Option<Score>);
    thread_local!(static MEASURER: Cell<Option<(Bounds, Measurer)>> = const { Cell::new(None) });
    let options = MeasureOptions { limit, max, ..MeasureOptions::default() };
    let make = || ((limit, max), Measurer::new(&options).with_stop(interruptible()));
    MEASURER.set(MEASURER.take().filter(|(bounds, _)| *bounds == (limit, max)));
    finished(with_tool(&MEASURER, make, |(_, measurer)| measurer.measure(batch, measures))).columns
}

/// An object for each record. The largest `bigint` is no limit.
fn objects(batch: &Batch, measures: &[&Measure], most: i64) -> Vec<Json> {
    let columns = columns(batch, measures, (most < i64::MAX).then(|| arguments::limit(most)), None);
    let named = measures.iter().zip(&columns);
    let object =
        |row| named.clone().map(|(measure, column)| (measure.name(), json(column.get(row), column.kind()))).collect();
    (0..batch.len()).map(object).collect()
}

#[pg_extern]
fn measures()
-> TableIterator<'static, (name!(name, &'static str), name!(sql_type, &'static str), name!(description, String))> {
    TableIterator::new(Measure::all().iter().map(|measure| {
        let sql_type = match measure.kind() {
            Kind::Boolean => "boolean",
            Kind::Integer => "bigint",
            Kind::Number => "numeric",
            Kind::Lines => "jsonb",
            Kind::Text | Kind::Grid => "text",
        };
        (measure.name(), sql_type, encoded(measure.help().into()))
    }))
}

#[pg_extern]
fn measure(puzzle: &[u8], name: &[u8], most: i64) -> Option<String> {
    let measure = named(name);
    match objects(&batch_of_one(puzzle), &[measure], most)[0][measure.name()].take() {
        Json::Null => None,
        Json::String(text) => Some(text),
        other => Some(other.to_string()),
    }
}

#[pg_extern]
fn annotate(puzzle: &[u8], names: Array<'_, &[u8]>, most: i64) -> JsonB {
    JsonB(objects(&batch_of_one(puzzle), &all_named(&names), most).swap_remove(0))
}

#[pg_extern]
fn annotate_batch(
    texts: Array<'_, &[u8]>,
    names: Array<'_, &[u8]>,
    most: i64,
) -> TableIterator<'static, (name!(item, i32), name!(measures, Option<JsonB>))> {
    let measures = all_named(&names);
    let rows = for_each_item(&texts, |batch| objects(batch, &measures, most));
    TableIterator::new(rows.into_iter().map(|(item, object)| (item, object.map(JsonB))))
}
