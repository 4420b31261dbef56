//! Each line of `commands.txt` still gives what it gave: the same bytes, or for a table the same columns.

use crate::{CURRENT, path, read, run};
use serde_json::{Map, Value};
use std::path::Path;

/// Columns that must stay, but whose values are times, prose, or depend on the machine or the search.
const FREE_COLUMNS: &[&str] =
    &["guesses", "detail", "threads", "backend", "version", "cpu", "compiler", "share_without_guess"];
const FREE_PARTS: &[&str] = &["nanos", "second", "us_", "_us", "guesses_per"];

pub struct Case {
    pub file: String,
    status: i32,
    arguments: String,
}

pub fn cases() -> Vec<Case> {
    let case = |line: &str| {
        let [file, status, arguments] = Vec::from_iter(line.splitn(3, ' '))[..] else { panic!("{line}") };
        Case { file: file.into(), status: status.parse().unwrap(), arguments: arguments.into() }
    };
    read("commands.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(case).collect()
}

impl Case {
    pub fn output_of(&self, program: &Path) -> Result<Vec<u8>, String> {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join(&self.file);
        let words = self.arguments.split(' ').map(|word| if word == "{}" { file.to_str().unwrap() } else { word });
        let output = run(program, &Vec::from_iter(words.chain(["-q", "-j1"])));
        if output.status.code() != Some(self.status) {
            return Err(format!("{}, not {}: {}", output.status, self.status, String::from_utf8_lossy(&output.stderr)));
        }
        if self.arguments.contains("{}") { std::fs::read(file).map_err(|e| e.to_string()) } else { Ok(output.stdout) }
    }

    fn check(&self) -> Result<(), String> {
        let (old, new) = (std::fs::read(path("written").join(&self.file)).unwrap(), self.output_of(CURRENT.as_ref())?);
        let lines = |bytes: &[u8]| Vec::from_iter(str::from_utf8(bytes).unwrap().split('\n').map(String::from));
        match self.file.rsplit('.').next().unwrap() {
            "csv" => compare(&table(&old), &table(&new), keeps),
            "jsonl" => compare(&objects(&old), &objects(&new), keeps),
            // A newer compressor may choose other bytes, so only the signature is fixed.
            "gz" | "xz" | "zst" => compare(&old[..3], &new[..3], PartialEq::eq),
            _ => compare(&lines(&old), &lines(&new), PartialEq::eq),
        }
    }
}

type Row = Map<String, Value>;

/// A column is known by its place as well as its name, so new ones can only follow the old.
fn table(bytes: &[u8]) -> Vec<Row> {
    let mut reader = csv::Reader::from_reader(bytes);
    let names = Vec::from_iter(reader.headers().unwrap().iter().zip(1..).map(|(name, at)| format!("{at} {name}")));
    reader.records().map(|row| names.iter().cloned().zip(row.unwrap().iter().map(Value::from)).collect()).collect()
}

fn objects(bytes: &[u8]) -> Vec<Row> {
    serde_json::Deserializer::from_slice(bytes).into_iter().map(Result::unwrap).collect()
}

fn keeps(old: &Row, new: &Row) -> bool {
    old.iter().all(|(column, value)| {
        let name = column.rsplit(' ').next().unwrap();
        let is_free = FREE_COLUMNS.contains(&name) || FREE_PARTS.iter().any(|part| name.contains(part));
        new.get(column).is_some_and(|now| is_free || now == value)
    })
}

fn compare<T: std::fmt::Debug>(old: &[T], new: &[T], agree: fn(&T, &T) -> bool) -> Result<(), String> {
    match old.iter().zip(new).find(|(old, new)| !agree(old, new)) {
        Some((old, new)) => Err(format!("\n  was {old:?}\n  is  {new:?}")),
        None if old.len() != new.len() => Err(format!("{} rows, not {}", new.len(), old.len())),
        None => Ok(()),
    }
}

#[test]
fn commands_write_what_they_wrote() {
    let fault = |case: &Case| case.check().err().map(|fault| format!("lanedoku {}: {fault}", case.arguments));
    let faults = Vec::from_iter(cases().iter().filter_map(fault));
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn pictures_and_manuals_are_of_the_same_kind() {
    assert!(crate::printed(&["render", "-q", "given/small.txt"]).starts_with("<svg"));
    assert!(crate::printed(&["completions", "bash"]).contains("complete -F"));
    assert!(crate::printed(&["man"]).contains(".TH lanedoku 1"));
    for command in ["explain", "validate"] {
        let page = crate::printed(&[command, "-q", "given/small.txt", "--html", "-", "-o", &scratch(command)]);
        assert!(page.to_lowercase().starts_with("<!doctype html>"), "{command}: {page}");
    }
}

fn scratch(name: &str) -> String {
    format!("{}/released-{name}.txt", env!("CARGO_TARGET_TMPDIR"))
}
