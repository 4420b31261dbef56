//! A validation in words, for the terminal and the page alike.

use super::check::{Check, range_in_words};
use super::findings::Validation;
use crate::jobs::dataset::charts::{clue_bars, write_histogram};
use crate::report::text::{counted, grouped, printable};
use std::fmt;

/// One check's outcome.
pub(super) struct Verdict {
    pub check: Check,
    /// `pass`, `FAIL`, or `none` where nothing came under the check.
    pub word: &'static str,
    /// Such as "28 of 30 puzzles have 17 clues".
    pub sentence: String,
}

/// The classes of one kind in a comparison.
pub(super) struct Share<'a> {
    pub name: &'static str,
    pub classes: u64,
    pub examples: &'a [String],
}

impl Validation {
    pub(super) fn verdicts(&self) -> impl Iterator<Item = Verdict> {
        Check::ALL.iter().filter(|&&check| self.asked.contains(&check) || self.checked(check) > 0).map(|&check| {
            let (checked, failed) = (self.checked(check), self.failed(check));
            let word = match (checked, failed) {
                (0, _) => "none",
                (_, 0) => "pass",
                _ => "FAIL",
            };
            let (noun, claim) = self.claim(check);
            let sentence = format!("{} of {} {claim}", grouped(checked - failed), counted(checked, noun));
            Verdict { check, word, sentence }
        })
    }

    /// What a check looks at, and what it says of those that pass.
    fn claim(&self, check: Check) -> (&'static str, String) {
        let clues = self.clues_wanted.as_ref().map(range_in_words).unwrap_or_default();
        let clues = format!("with {clues} clue{}", if clues == "1" { "" } else { "s" });
        let (noun, claim) = match check {
            Check::Readable => ("record", "readable"),
            Check::Unique => ("puzzle", "with exactly one solution"),
            Check::StoredSolution => ("stored solution", "right"),
            Check::StoredCount => ("stored count", "right"),
            Check::CountLine => ("count line", "right"),
            Check::Clues => ("puzzle", clues.as_str()),
            Check::Minimal => ("unique puzzle", "with no redundant clue"),
            Check::Distinct => ("puzzle", "with no earlier equivalent"),
            Check::Reference => ("record", "to compare against readable"),
            Check::Against => ("puzzle", "sharing no class or solution grid with the other files"),
            Check::Complete => ("solution grid", "with no puzzle that the list lacks"),
        };
        (noun, claim.into())
    }

    /// Such as "49,158 puzzles, 49,158 inequivalent, 46,301 solution grids".
    pub(super) fn census(&self) -> String {
        let puzzles = counted(self.checked(Check::Unique), "puzzle");
        let classes = self.classes().map(|classes| format!("{} inequivalent", grouped(classes)));
        let grids = self.solution_grids().map(|grids| counted(grids, "solution grid"));
        [Some(puzzles), classes, grids].into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    pub(super) fn conclusion(&self) -> String {
        let failed =
            Vec::from_iter(Check::ALL.iter().filter(|&&check| self.failed(check) > 0).map(|check| check.name()));
        let checks = format!("{} failed ({})", counted(failed.len() as u64, "check"), failed.join(", "));
        match (failed.len(), self.records(), self.total.faulty) {
            (0, 0, _) => "There are no records to check".into(),
            (0, ..) if !self.unchecked.is_empty() => "Every check passed, but some grids went unchecked".into(),
            (0, ..) => "Every check passed".into(),
            (_, _, 0) => checks,
            (_, records, faulty) => format!("{checks}, on {} of {}", grouped(faulty), counted(records, "record")),
        }
    }

    /// A sentence for each field of grids that was not checked.
    pub(super) fn omissions(&self) -> impl Iterator<Item = String> {
        self.unchecked_fields().map(|(file, field)| {
            printable(&format!("the grids in the field {field:?} of {file} were not checked")).into_owned()
        })
    }

    /// The names of the files compared against, and the shared, new and missing classes.
    pub(super) fn shares(&self) -> Option<(String, [Share<'_>; 3])> {
        let (overlap, comparison) = self.overlap().zip(self.comparison.as_ref())?;
        let shares = [
            Share { name: "shared", classes: overlap.shared, examples: &comparison.first_shared },
            Share { name: "new", classes: overlap.new, examples: &comparison.first_new },
            Share { name: "missing", classes: overlap.missing, examples: &comparison.first_missing },
        ];
        Some((comparison.files.join(", "), shares))
    }

    fn write_comparison(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((files, shares)) = self.shares() else { return Ok(()) };
        let counts = shares.each_ref().map(|share| format!("{} {}", grouped(share.classes), share.name));
        writeln!(f, "\nAgainst {}: {}", printable(&files), counts.join(", "))?;
        // A sample of thousands says little, and the report has them all.
        for share in shares.iter().filter(|share| share.classes == share.examples.len() as u64) {
            share.examples.iter().try_for_each(|place| writeln!(f, "  {} {}", share.name, printable(place)))?;
        }
        writeln!(f, "Solution grids in both: {}", grouped(self.overlap().map_or(0, |overlap| overlap.solution_grids)))
    }

    fn write_flaws(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.flaws.is_empty() {
            writeln!(f)?;
        }
        for flaw in &self.flaws {
            for (_, reason) in &flaw.failures {
                writeln!(f, "{}:{}: {}", printable(&flaw.file), flaw.line, printable(reason))?;
            }
        }
        match (self.further_flaws(), &self.report_setting) {
            (0, _) => Ok(()),
            (further, Some(report)) => writeln!(f, "... and {} more; {report} lists every record", grouped(further)),
            (further, None) => writeln!(f, "... and {} more", grouped(further)),
        }
    }
}

/// The alternate form, `{:#}`, has colours for a terminal.
impl fmt::Display for Validation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let in_colour = f.alternate();
        let paint = |text: &str, word: &str| match word {
            _ if !in_colour => text.to_owned(),
            "pass" => format!("\x1b[32m{text}\x1b[0m"),
            "FAIL" => format!("\x1b[1;31m{text}\x1b[0m"),
            _ => format!("\x1b[33m{text}\x1b[0m"),
        };
        for Verdict { check, word, sentence } in self.verdicts() {
            writeln!(f, "{}  {check:<15}  {sentence}", paint(word, word))?;
        }
        self.omissions().try_for_each(|omission| writeln!(f, "{}  {omission}", paint("note", "note")))?;
        write_histogram(f, ["clues", "puzzles"], &clue_bars(&self.total.clues))?;
        self.write_comparison(f)?;
        self.write_flaws(f)?;
        match self.passed() {
            true => writeln!(f, "\n{}: {}.", paint(&self.conclusion(), "pass"), self.census()),
            false => writeln!(f, "\nChecked {}. {}.", self.census(), paint(&self.conclusion(), "FAIL")),
        }
    }
}
