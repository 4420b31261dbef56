//! Statistics as text, as JSON, as a table and as a data card.

use super::Stats;
use crate::batches::measures::Kind;
use crate::jobs::dataset::charts::{Bar, bar_table, clue_bars, column_chart, page, percentage, write_histogram};
use crate::output::{Format, Sink};
use crate::report::text::{counted, grouped, markup_text, printable};
use lanedoku_core::logic::Grade;
use lanedoku_core::{Error, Status};
use serde_json::{Map, Value, json};
use std::fmt;

impl Stats {
    /// Writes them as text, as one JSON object, as a page, or as a table of `statistic`, `value` and `count`.
    pub fn write(&self, sink: &mut Sink<'_>) -> Result<(), Error> {
        match sink.format() {
            Format::Html => sink.write_document(self.to_html()),
            Format::Json => sink.write_document(format!("{:#}\n", self.to_json())),
            Format::Text => sink.write_document(self.to_string()),
            _ => sink.write_table(
                &[("statistic", Kind::Text), ("value", Kind::Text), ("count", Kind::Integer)],
                |rows| {
                    self.totals()
                        .into_iter()
                        .for_each(|(name, count)| rows.word(Some(name)).null().number(Some(count)).end());
                    for (name, bars) in self.spreads() {
                        bars.iter().for_each(|(value, count)| {
                            rows.word(Some(name)).text(Some(value)).number(Some(*count)).end()
                        });
                    }
                },
            ),
        }
    }

    fn totals(&self) -> [(&'static str, u64); 4] {
        [
            ("records", self.records),
            ("repeats", self.repeats),
            ("equivalents", self.equivalents),
            ("unclassed", self.unclassed),
        ]
    }

    /// Each value that occurs, with its count.
    fn spreads(&self) -> [(&'static str, Vec<Bar>); 4] {
        let statuses = Status::ALL.iter().zip(self.statuses).filter(|&(_, count)| count > 0);
        [
            ("size", self.sizes.clone().into_iter().collect()),
            ("status", statuses.map(|(status, count)| (status.name().into(), count)).collect()),
            ("clues", self.clues.iter().map(|(clues, &count)| (clues.to_string(), count)).collect()),
            ("grade", self.grades.iter().map(|(grade, &count)| (grade.name().into(), count)).collect()),
        ]
    }

    fn grade_bars(&self) -> Vec<Bar> {
        let bar = |grade: &Grade| (grade.name().into(), self.grades.get(grade).copied().unwrap_or(0));
        Grade::ALL.iter().filter(|_| !self.grades.is_empty()).map(bar).collect()
    }

    /// The numbers `records`, `repeats`, `equivalents` and `unclassed`, and the objects `size`, `status`, `clues` and
    /// `grade`, from value to count.
    pub fn to_json(&self) -> Value {
        let object = |bars: Vec<Bar>| Value::from_iter(bars);
        let totals = self.totals().map(|(name, count)| (name.into(), json!(count)));
        Map::from_iter(totals.into_iter().chain(self.spreads().map(|(name, bars)| (name.into(), object(bars))))).into()
    }

    fn caveat(&self) -> Option<String> {
        let puzzles = counted(self.unclassed, "puzzle");
        (self.unclassed > 0)
            .then(|| format!("Equivalents were not sought for {puzzles} with regions, pencilmarks or rules."))
    }

    /// A data card: one page with charts and examples, and nothing to fetch.
    pub fn to_html(&self) -> String {
        let [(_, sizes), (_, statuses), ..] = self.spreads();
        let share = |count| format!("{} of the records", percentage(count, self.records));
        let unique = self.grades.values().sum();
        let tiles = [
            ("records", self.records, format!("in {}", counted(self.files.len() as u64, "file"))),
            ("with one solution", unique, share(unique)),
            ("repeats", self.repeats, "identical to an earlier record".into()),
            ("equivalents", self.equivalents, "an earlier record in disguise".into()),
        ];
        let tiles =
            tiles.map(|(name, count, note)| format!("<div><b>{}</b>{name}<small>{note}</small></div>", grouped(count)));
        let panel =
            |(title, chart): (&str, Option<String>)| Some(format!("<section><h2>{title}</h2>\n{}</section>\n", chart?));
        let table = |names, bars: &[Bar]| (!bars.is_empty()).then(|| bar_table(names, bars));
        let panels = [
            ("Clues", column_chart(["clues", "puzzles"], &clue_bars(&self.clues))),
            ("Grades", table(["grade", "puzzles"], &self.grade_bars())),
            ("Solutions", table(["status", "records"], &statuses)),
            ("Sizes", table(["size", "puzzles"], &sizes)),
        ];
        let figure = |(word, place, puzzle): &(_, String, _)| {
            let (picture, place) = (lanedoku_pictures::svg(puzzle, None), markup_text(place));
            format!("<figure>{picture}<figcaption>{word}, from <code>{place}</code></figcaption></figure>\n")
        };
        let mut examples = Vec::from_iter(&self.examples);
        examples.sort_by_key(|(word, ..)| word.parse::<Grade>().map_err(drop));
        let gallery = match String::from_iter(examples.into_iter().map(figure)) {
            figures if figures.is_empty() => figures,
            figures => format!("<h2>Examples</h2>\n<div class=\"gallery\">\n{figures}</div>\n"),
        };
        let body = format!(
            "<div class=\"tiles\">{}</div>\n<p class=\"faint\">{}</p>\n<div class=\"panels\">\n{}</div>\n{gallery}",
            tiles.concat(),
            self.caveat().unwrap_or_default(),
            String::from_iter(panels.into_iter().filter_map(panel)),
        );
        page(&format!("Data card for {}", self.files.join(", ")), &body)
    }
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([(_, sizes), (_, statuses), ..], files) = (self.spreads(), self.files.join(", "));
        writeln!(f, "{} in {}", counted(self.records, "record"), printable(&files))?;
        writeln!(f, "{}, identical to an earlier record", counted(self.repeats, "repeat"))?;
        writeln!(f, "{}, equivalent to an earlier record but not identical", counted(self.equivalents, "equivalent"))?;
        self.caveat().iter().try_for_each(|caveat| writeln!(f, "{caveat}"))?;
        write_histogram(f, ["size", "puzzles"], &sizes)?;
        write_histogram(f, ["status", "records"], &statuses)?;
        write_histogram(f, ["grade", "puzzles"], &self.grade_bars())?;
        write_histogram(f, ["clues", "puzzles"], &clue_bars(&self.clues))
    }
}
