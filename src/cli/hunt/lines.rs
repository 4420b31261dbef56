//! Results as lines, and the closing summary.

use crate::cli::datasets::timed;
use crate::cli::output::Output;
use crate::cli::session::Session;
use lanedoku_core::words::{counted, grouped};
use lanedoku_core::{Cell, Error, Puzzle};
use lanedoku_records::jobs::hunt::{Found, Totals};
use lanedoku_records::report::text::write_csv_text;
use std::io::Write;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// The result alone
    Line,
    /// The record's file and line, then the result
    Csv,
}

/// A result that fits on a line.
pub trait Value {
    /// Its column in CSV.
    const COLUMN: &str;
    fn write_to(&self, out: &mut Vec<u8>);
}

impl Value for Puzzle {
    const COLUMN: &str = "puzzle";

    fn write_to(&self, out: &mut Vec<u8>) {
        self.write(b'.', out);
    }
}

impl Value for Vec<Cell> {
    const COLUMN: &str = "cells";

    fn write_to(&self, out: &mut Vec<u8>) {
        for (index, cell) in self.iter().enumerate() {
            write!(out, "{}{cell}", if index == 0 { "" } else { " " }).expect("memory takes any write");
        }
    }
}

pub struct Lines {
    pub format: Format,
    /// Whether each record has exactly one line, so that a refused one needs a word in its place.
    pub keeps_places: bool,
}

impl Lines {
    pub fn header<V: Value>(&self) -> String {
        if self.format == Format::Csv { format!("file,line,{}\n", V::COLUMN) } else { String::new() }
    }

    /// Writes the header, and gives a job's sink.
    pub fn sink<V: Value>(
        &self,
        session: &Session,
        output: &mut Output,
    ) -> impl FnMut(&str, Vec<Found<V>>) -> Result<(), Error> + Send {
        if session.writes_headers() {
            output.put(self.header::<V>());
        }
        let mut text = Vec::new();
        move |file, found| {
            text.clear();
            self.write(file, &found, &mut text);
            output.put(&text);
            Ok(())
        }
    }

    pub fn shows<V>(&self, found: &Found<V>) -> bool {
        found.value.is_ok() || self.keeps_places
    }

    pub fn write<V: Value>(&self, file: &str, found: &[Found<V>], out: &mut Vec<u8>) {
        for Found { line, value } in found.iter().filter(|found| self.shows(found)) {
            let write_value = |out: &mut Vec<u8>| match value {
                Ok(value) => value.write_to(out),
                Err(refusal) => out.extend_from_slice(refusal.status.name().as_bytes()),
            };
            if self.format == Format::Csv {
                let mut field = Vec::new();
                write_value(&mut field);
                write_csv_text(file, out);
                write!(out, ",{line},").expect("memory takes any write");
                write_csv_text(&String::from_utf8_lossy(&field), out);
            } else {
                write_value(out);
            }
            out.push(b'\n');
        }
    }
}

/// "12 sets from 3 records in 0.100 s; 1 refused".
pub fn summary(found: &str, totals: &Totals, session: &Session) -> String {
    let asides =
        [(totals.resumed, "found earlier"), (totals.excluded, "more in --against"), (totals.refused, "refused")];
    let asides = asides.iter().filter(|aside| aside.0 > 0).map(|(count, what)| format!("; {} {what}", grouped(*count)));
    timed(&format!("{found} from {}", counted(totals.records, "record")), session) + &String::from_iter(asides)
}
