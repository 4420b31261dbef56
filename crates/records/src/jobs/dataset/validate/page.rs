//! A validation as one HTML page, with no script and nothing to fetch.

use super::findings::{Flaw, Validation};
use super::words::{Share, Verdict};
use crate::report::text::{grouped, markup_text};
use lanedoku_core::Puzzle;
use lanedoku_pictures::svg_highlighting;

/// The most bars in the chart of clue counts. A wider spread shares bars.
const MOST_BARS: usize = 40;

impl Validation {
    /// A self-contained page with the verdicts, charts, and the first faulty grids drawn.
    pub fn to_html(&self) -> String {
        let names = markup_text(&self.files.iter().map(|file| file.0.as_str()).collect::<Vec<_>>().join(", "));
        let (style, state) = (include_str!("page.css"), if self.passed() { "pass" } else { "fail" });
        let (conclusion, census) = (self.conclusion(), self.census());
        let verdicts: String = self.verdicts().map(|verdict| self.verdict_row(&verdict)).collect();
        let omissions =
            String::from_iter(self.omissions().map(|omission| format!("<p>Note: {}.</p>\n", markup_text(&omission))));
        let sections = [Some(omissions), self.clue_chart(), self.comparison_chart(), self.flaw_gallery()];
        let sections: String = sections.into_iter().flatten().collect();
        let version = env!("CARGO_PKG_VERSION");
        format!(
            r#"<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Validation of {names}</title>
<style>
{style}</style>
<h1>Validation of {names}</h1>
<p class="banner {state}"><strong>{conclusion}.</strong> {census}.</p>
<h2>Checks</h2>
<table>
{verdicts}</table>
{sections}<footer>lanedoku {version}</footer>
</html>
"#
        )
    }

    fn verdict_row(&self, Verdict { check, word, sentence }: &Verdict) -> String {
        let (failed, state) = (self.failed(*check), word.to_lowercase());
        let bar = stacked_bar([("pass", self.checked(*check) - failed), ("fail", failed)]);
        let badge = format!(r#"<span class="badge {state}">{state}</span>"#);
        format!("<tr><td>{badge}<th scope=\"row\">{check}<td>{sentence}<td class=\"wide\">{bar}\n")
    }

    fn clue_chart(&self) -> Option<String> {
        let (&fewest, &most) = self.total.clues.keys().next().zip(self.total.clues.keys().next_back())?;
        let step = (most - fewest + 1).div_ceil(MOST_BARS);
        let bars = (fewest..=most).step_by(step).map(|first| {
            let label = if step == 1 { first.to_string() } else { format!("{first}–{}", first + step - 1) };
            (label, self.total.clues.range(first..first + step).map(|(_, puzzles)| puzzles).sum())
        });
        let bars: Vec<(String, u64)> = bars.collect();
        let tallest = bars.iter().map(|bar| bar.1).max()?;
        let row = |(label, puzzles): &(String, u64)| {
            let bar = stacked_bar([("shared", *puzzles), ("rest", tallest - puzzles)]);
            format!("<tr><th scope=\"row\">{label}<td>{}<td class=\"wide\">{bar}\n", grouped(*puzzles))
        };
        let rows: String = bars.iter().map(row).collect();
        Some(format!("<h2>Clue counts</h2>\n<table class=\"spread\">\n<tr><th>clues<th>puzzles<td>\n{rows}</table>\n"))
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
    let draw = |puzzle: &Puzzle| svg_highlighting(puzzle, None, &[&flaw.blamed[..], &clashing(puzzle)].concat());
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

/// One bar, divided in proportion among the classes of the style sheet that are named.
fn stacked_bar<const N: usize>(parts: [(&str, u64); N]) -> String {
    let part = |&(class, size): &(&str, u64)| format!(r#"<i class="{class}" style="flex-grow:{size}"></i>"#);
    format!(r#"<div class="bar">{}</div>"#, parts.iter().filter(|part| part.1 > 0).map(part).collect::<String>())
}
