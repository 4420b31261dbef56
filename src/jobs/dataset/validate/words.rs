//! A validation in words, for the terminal and the page alike.

use super::{Check, Validation};
use crate::formats::report::text::{counted, grouped, printable};
use std::fmt;

/// The longest bar of the spread of clue counts, in characters.
const BAR: u64 = 40;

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
        let clues = format!("with {}", counted(self.clues_wanted.unwrap_or(0) as u64, "clue"));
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
        let failed = Check::ALL.iter().filter(|&&check| self.failed(check) > 0).count() as u64;
        match (failed, self.records()) {
            (0, 0) => "There are no records to check".into(),
            (0, _) => "Every check passed".into(),
            _ => format!("{} failed", counted(failed, "check")),
        }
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

    fn write_spread(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(most) = self.clue_counts().map(|(_, puzzles)| puzzles).max() else { return Ok(()) };
        let width = grouped(most).len().max("puzzles".len());
        writeln!(f, "\nclues  {:>width$}", "puzzles")?;
        self.clue_counts().try_for_each(|(clues, puzzles)| {
            let bar = "#".repeat((puzzles * BAR).div_ceil(most) as usize);
            writeln!(f, "{clues:>5}  {:>width$}  {bar}", grouped(puzzles))
        })
    }

    fn write_comparison(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((files, shares)) = self.shares() else { return Ok(()) };
        let counts = shares.each_ref().map(|share| format!("{} {}", grouped(share.classes), share.name));
        writeln!(f, "\nAgainst {}: {}", printable(&files), counts.join(", "))?;
        // A sample of thousands says little, and the report has them all.
        for share in shares.iter().filter(|share| share.classes == share.examples.len() as u64) {
            share.examples.iter().try_for_each(|place| writeln!(f, "  {} {}", share.name, printable(place)))?;
        }
        Ok(())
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
        match self.further_flaws() {
            0 => Ok(()),
            further => writeln!(f, "... and {} more; --report lists every record", grouped(further)),
        }
    }
}

impl fmt::Display for Validation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Verdict { check, word, sentence } in self.verdicts() {
            writeln!(f, "{word}  {check:<15}  {sentence}")?;
        }
        self.write_spread(f)?;
        self.write_comparison(f)?;
        self.write_flaws(f)?;
        writeln!(f, "\n{}: {}.", self.conclusion(), self.census())
    }
}
