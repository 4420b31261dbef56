//! What can be asked of a file. One instance reads it into parcels, and any instance works on those.
//!
//! The calls that every record passes through stay out of line, since a browser optimises a hot function as a whole.

use crate::host::{self, Channel};
use crate::values::{self, Reading};
use lanedoku_core::{Error, Remedy};
use lanedoku_records::batches::measures::{Measure, MeasureOptions, Measurer};
use lanedoku_records::batches::parcel::{Packer, Spelling, unpack};
use lanedoku_records::batches::{Reader, Record};
use lanedoku_records::jobs::{self, SolveOptions, survey};
use lanedoku_records::output::{Format, Sink};
use lanedoku_records::pipeline::Pipeline;
use serde::Deserialize;
use serde_json::{Map, Value, json};
use std::cell::RefCell;

/// Enough of an invalid record to know it by.
const SHOWN_BYTES: usize = 400;

const SPELLING: Spelling = Spelling {
    remedy: flag,
    write_rules: |rules| serde_json::to_vec(rules).expect("rules are plain data"),
    read_rules: |bytes| serde_json::from_slice(bytes).ok(),
};

thread_local! {
    static PACKER: RefCell<Option<Packer>> = const { RefCell::new(None) };
    /// Kept, since some of its engines take long to make.
    static MEASURER: RefCell<Measurer> = RefCell::new(Measurer::new(&MeasureOptions::default()));
}

/// The name of the host's file, and how to read it.
#[derive(Deserialize)]
pub struct Opening(String, Reading);

/// The name of a parcel's file, and whether the parcel is its first.
#[derive(Deserialize)]
pub struct Label(String, bool);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Output {
    Solutions,
    Report,
}

impl Opening {
    fn reader(&self) -> Result<Reader, Error> {
        Reader::from_stream(&self.0, host::File::default(), &self.1.options()?)
    }
}

impl Label {
    fn sink<'a>(&self, format: Format, out: &'a mut Vec<u8>) -> Sink<'a> {
        if self.1 { Sink::new(format, out) } else { Sink::new(format, out).without_header() }
    }
}

/// A saved report is the command's, so it names the command's flags.
fn flag(remedy: &Remedy) -> Option<String> {
    let name = match remedy.setting() {
        "layout" => "input-format".into(),
        "shape" => "box".into(),
        setting => setting.replace('_', "-"),
    };
    let value = remedy.value().map(|value| format!(" {}", shlex::try_quote(value).unwrap_or(value.into())));
    Some(format!("--{name}{}", value.unwrap_or_default()))
}

fn named(names: &[String]) -> Result<Vec<&'static Measure>, Error> {
    names.iter().map(|name| Measure::named(name)).collect()
}

fn send_numbers(numbers: impl Iterator<Item = u32>) {
    Channel::Part.send(Vec::from_iter(numbers.map(u32::to_le_bytes)).as_flattened());
}

pub fn measures() -> Value {
    let describe = |it: &Measure| {
        let (kind, words) = (format!("{:?}", it.kind()).to_lowercase(), survey::words(it));
        json!({"name": it.name(), "kind": kind, "help": it.help(), "words": words, "isCounted": survey::is_counted(it)})
    };
    Measure::all().iter().map(describe).collect()
}

pub fn open(opening: &Opening) -> Result<Value, Error> {
    PACKER.set(Some(Packer::new(opening.reader()?, SPELLING)));
    Ok(Value::Null)
}

/// Sends the parcel's bytes.
#[inline(never)]
pub fn next(records: usize, whole: bool) -> Result<Value, Error> {
    let parcel = PACKER.with_borrow_mut(|packer| packer.as_mut().map(|packer| packer.pack(records, whole)));
    let parcel = parcel.ok_or_else(|| Error::bad_argument("the file failed earlier; open it again"))?;
    Channel::Part.send(&parcel.bytes);
    Ok(json!({
        "start": parcel.start,
        "records": parcel.records,
        "size": parcel.size,
        "warnings": Vec::from_iter(parcel.warnings.iter().map(values::fault)),
        "isLast": parcel.end.is_some(),
        "failure": parcel.end.and_then(Result::err).as_ref().map(values::fault),
    }))
}

/// Sends the text.
#[inline(never)]
pub fn write(parcel: Vec<u8>, label: &Label, output: &Output) -> Result<Value, Error> {
    let mut text = Vec::with_capacity(parcel.len());
    let mut sink = label.sink(if matches!(output, Output::Report) { Format::Csv } else { Format::Line }, &mut text);
    jobs::solve(
        &Pipeline::new(None)?,
        [Ok(unpack(&label.0, parcel, SPELLING))],
        &SolveOptions::default(),
        &mut sink,
        None,
    )?;
    sink.finish()?;
    Channel::Part.send(&text);
    Ok(Value::Null)
}

/// Sends the CSV, then the lines, and then the codes of each column, as bytes if they fit.
#[inline(never)]
pub fn survey(parcel: Vec<u8>, label: &Label, measures: &[String], wants_csv: bool) -> Result<Value, Error> {
    let (reader, measures, mut csv) = (unpack(&label.0, parcel, SPELLING), named(measures)?, Vec::new());
    let mut table = wants_csv.then(|| label.sink(Format::Csv, &mut csv));
    let found = MEASURER.with_borrow_mut(|measurer| survey::survey(measurer, reader, &measures, table.as_mut()))?;
    table.map(Sink::finish).transpose()?;
    Channel::Part.send(&csv);
    send_numbers(found.lines.into_iter().map(|line| line as u32));
    let send = |column: survey::Coded| {
        match column.values.len() {
            ..=256 => Channel::Part.send(&Vec::from_iter(column.codes.iter().map(|&code| code as u8))),
            _ => send_numbers(column.codes.into_iter()),
        }
        let values = Vec::from_iter(column.values.iter().map(values::value));
        json!({"name": column.name, "values": values, "counts": column.counts})
    };
    let columns = Vec::from_iter(found.columns.into_iter().map(send));
    Ok(json!({"columns": columns, "refusals": Vec::from_iter(found.refusals.iter().map(values::fault))}))
}

pub fn rows(opening: &Opening, numbers: &[u64], names: &[String]) -> Result<Value, Error> {
    let (reader, measures, mut rows) = (opening.reader()?, named(names)?, Vec::new());
    MEASURER.with_borrow_mut(|measurer| {
        survey::look_up(measurer, reader, numbers, &measures, |record, found| {
            rows.push(row(record, names.iter().cloned().zip(found.iter().map(values::value)).collect()));
        })
    })?;
    Ok(rows.into())
}

fn row(record: Record<'_>, measured: Map<String, Value>) -> Value {
    let (puzzle, written) = (record.to_puzzle().ok(), record.text());
    let as_written = || String::from_utf8_lossy(&written[..written.len().min(SHOWN_BYTES)]).into_owned();
    json!({
        "line": record.line(),
        "puzzle": puzzle.as_ref().map(values::puzzle),
        "text": puzzle.map_or_else(as_written, |puzzle| puzzle.to_string()),
        "fault": record.error().map(values::fault),
        "values": measured,
    })
}
