//! A validation as one HTML page, with no script and nothing to fetch.

use super::findings::{Flaw, Validation};
use super::words::{Share, Verdict};
use crate::jobs::dataset::charts::{bar_table, clue_bars, page, stacked_bar};
use crate::report::text::{grouped, markup_text};
use lanedoku_core::Puzzle;
use lanedoku_pictures::svg_highlighting;

impl Validation {
    /// A self-contained page with the verdicts, charts, and the first faulty grids drawn.
    pub fn to_html(&self) -> String {
        let names = Vec::from_iter(self.files.iter().map(|file| file.0.as_str())).join(", ");
        let state = if self.passed() { "pass" } else { "fail" };
        let (conclusion, census) = (self.conclusion(), self.census());
        let verdicts: String = self.verdicts().map(|verdict| self.verdict_row(&verdict)).collect();
        let omissions =
            String::from_iter(self.omissions().map(|omission| format!("<p>Note: {}.</p>\n", markup_text(&omission))));
        let sections = [Some(omissions), self.clue_chart(), self.comparison_chart(), self.flaw_gallery()];
        let sections: String = sections.into_iter().flatten().collect();
        let banner = format!("<p class=\"banner {state}\"><strong>{conclusion}.</strong> {census}.</p>");
        page(
            &format!("Validation of {names}"),
            &format!("{banner}\n<h2>Checks</h2>\n<table>\n{verdicts}</table>\n{sections}"),
        )
    }

    fn verdict_row(&self, Verdict { check, word, sentence }: &Verdict) -> String {
        let (failed, state) = (self.failed(*check), word.to_lowercase());
        let bar = stacked_bar([("pass", self.checked(*check) - failed), ("fail", failed)]);
        let badge = format!(r#"<span class="badge {state}">{state}</span>"#);
        format!("<tr><td>{badge}<th scope=\"row\">{check}<td>{sentence}<td class=\"wide\">{bar}\n")
    }

    fn clue_chart(&self) -> Option<String> {
        let bars = clue_bars(&self.total.clues);
        (!bars.is_empty()).then(|| format!("<h2>Clue counts</h2>\n{}", bar_table(["clues", "puzzles"], &bars)))
    }

    fn comparison_chart(&self) -> Option<String> {
        let (files, shares) = self.shares()?;
        let bar = stacked_bar(shares.each_ref().map(|share| (share.name, share.classes)));
        let grids = grouped(self.overlap()?.solution_grids);
        let column = |Share { name, classes, examples }: &Share<'_>| {
            let mut items: String = examples.iter().map(|place| format!("<li>{}", markup_text(place))).collect();
            if *classes > examples.len() as u64 {
                items += &format!("<li>and {} more", grouped(classes - examples.len() as u64));
            }
            format!("<div><h3><i class=\"{name}\"></i>{} {name}</h3><ul>{items}</ul></div>\n", grouped(*classes))
        };
        let (files, columns) = (markup_text(&files), shares.iter().map(column).collect::<String>());
        Some(format!(
            "<h2>Classes against {files}</h2>\n{bar}\n<div class=\"shares\">\n{columns}</div>\n<p>Solution grids in both: {grids}.</p>\n"
        ))
    }

    fn flaw_gallery(&self) -> Option<String> {
        let cards: String = self.flaws.iter().map(card).collect();
        let further = match self.further_flaws() {
            0 => String::new(),
            further => format!("<p>And {} more; the report lists every record.</p>\n", grouped(further)),
        };
        (!cards.is_empty()).then(|| format!("<h2>First faults</h2>\n<div class=\"gallery\">\n{cards}</div>\n{further}"))
    }
}

fn card(flaw: &Flaw) -> String {
    let draw = |puzzle: &Puzzle| svg_highlighting(puzzle, None, &[&flaw.blamed[..], &clashing(puzzle)].concat(), false);
    let picture = flaw.puzzle.as_ref().map(draw).unwrap_or_default();
    let items: String =
        flaw.failures.iter().map(|(check, why)| format!("<li><b>{check}:</b> {}", markup_text(why))).collect();
    let (file, line) = (markup_text(&flaw.file), flaw.line);
    format!("<figure>{picture}<figcaption><code>{file}:{line}</code><ul>{items}</ul></figcaption></figure>\n")
}

/// The givens that share a unit with another of the same digit.
fn clashing(puzzle: &Puzzle) -> Vec<usize> {
    let cells = puzzle.cells();
    let mut found = Vec::new();
    for unit in puzzle.shape().units() {
        let has_twin = |cell: usize| unit.iter().any(|&other| other != cell && cells[other] == cells[cell]);
        found.extend(unit.iter().filter(|&&cell| cells[cell] != 0 && has_twin(cell)));
    }
    found
}
