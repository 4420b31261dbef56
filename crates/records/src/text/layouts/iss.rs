//! ISS text that runs over several lines, with an empty line between puzzles.

use crate::roles::Parts;
use crate::text::cut::{Content, Cut};
use crate::text::decoder::Decoder;
use crate::text::evidence::{Evidence, Strength};
use crate::text::faults::fault;
use crate::text::layout::{Framer, Layout, Scan};
use crate::text::lines;
use crate::text::normalise::Token;
use crate::text::sample::Sample;
use lanedoku_core::notation::{self, MAX_UNPACKED};
use lanedoku_core::{Error, Limits, Remedy, Status, solver::Solver};
use std::sync::Arc;

/// Enough to find two solutions of a part of a puzzle.
const GUESSES: u64 = 2000;

/// It offers nothing for a file with a puzzle on each line.
pub fn evidence(sample: &Sample) -> Vec<Evidence> {
    let texts = Vec::from_iter(sample.texts().map(<[u8]>::trim_ascii));
    let is_item = |line: &&[u8]| line.starts_with(b"~") || line.starts_with(b".") && notation::is_notation(line);
    if sample.is_stated() || texts.len() < 2 || !texts[..2].iter().all(is_item) {
        return Vec::new();
    }
    let is_lone_rule = |line: &&&[u8]| !line[1..].contains(&b'.') && !line.starts_with(b".~");
    let status = |text: &[u8]| {
        let puzzle = notation::read_under(text, sample.decoder.options.rules)?.ok()?;
        Some(Solver::new().solve(&puzzle, Limits::UNIQUE.with_max_guesses(GUESSES)).status())
    };
    let from_first = sample.lines().map(|span| sample.bytes(span)).skip_while(|line| !is_item(&line.trim_ascii()));
    let first = Vec::from_iter(from_first.take_while(|line| !lines::is_empty_row(line)));
    let is_sound = || status(&first.join(&b'\n')).is_some_and(|it| it != Status::Unsolvable);
    // Lines that are puzzles of their own contradict each other.
    let complete_each_other = || {
        first.iter().any(|line| *line != first[0])
            && first.iter().all(|line| status(line).is_none_or(|it| it == Status::Multiple))
            && is_sound()
    };
    if 3 * texts.iter().filter(is_lone_rule).count() < texts.len() && !complete_each_other() {
        return Vec::new();
    }
    let is_only_paragraph = first.iter().filter(|line| is_item(&line.trim_ascii())).count() == texts.len();
    let stands_alone = |line: &&[u8]| !line.starts_with(b"~") && status(line).is_some();
    if is_only_paragraph && texts.iter().all(stands_alone) && !is_sound() {
        let error =
            fault("these lines could be one puzzle without a solution, or a puzzle each; put one puzzle on one line")
                .with_remedy(Remedy::new("for a puzzle on each line, give {}", "layout").with_value("line"));
        return vec![Evidence::refusal(Strength::Parses, error.at_line(sample.content[0].line))];
    }
    vec![Evidence::untried(Ok(Arc::new(Paragraphs)), sample.start, Strength::Parses)]
}

#[derive(Clone)]
struct Paragraphs;

impl Layout for Paragraphs {
    fn describe(&self) -> String {
        "ISS text over several lines, with an empty line between puzzles".into()
    }

    fn framer(self: Arc<Self>) -> Box<dyn Framer> {
        Box::new(Self)
    }

    fn locate<'a>(&self, text: &'a [u8], _: &Decoder, _: &mut Vec<Token<'a>>) -> Result<Parts<'a>, Error> {
        let parts = notation::is_notation(text).then(|| Parts { has_rules: true, ..Parts::bare(text) });
        parts.ok_or_else(|| fault("this is not ISS text, unlike the lines above it"))
    }
}

impl Framer for Paragraphs {
    fn step(&mut self, Scan { window, cursor, decoder }: &mut Scan, cut: &mut Cut) -> Result<bool, Error> {
        let Some(mut span) = window.next_line(cursor) else { return Ok(false) };
        if let Some(why) = lines::filler(window.text(span), &decoder.options) {
            cut.skip(span.line, why);
            return Ok(true);
        }
        let mut ahead = **cursor;
        while let Some(line) = window.next_line(&mut ahead).filter(|&line| !lines::is_empty_row(window.text(line))) {
            (span.end, **cursor) = (line.end, ahead);
            if span.end - span.start > MAX_UNPACKED {
                return Err(fault("this ISS text is too long; leave an empty line between puzzles").at_line(span.line));
            }
        }
        cut.record(span, cursor.line - 1, Content::Unread);
        Ok(true)
    }
}
