//! Loose text in which a solution follows its puzzle, under a title that says so.

use crate::output::Format;
use crate::roles::{Parts, Roles};
use crate::text::cut::Cut;
use crate::text::decoder::Decoder;
use crate::text::evidence::Evidence;
use crate::text::layout::{Framer, Layout, Scan};
use crate::text::lines;
use crate::text::normalise::{Token, range_in, words};
use crate::text::sample::Sample;
use crate::text::window::{Cursor, Window};
use lanedoku_core::Error;
use std::sync::Arc;

/// How many empty lines and rules may stand around the title.
const MAX_GAP_LINES: usize = 8;

pub struct Paired(Arc<dyn Layout>, Roles);

impl Paired {
    /// The layout of `evidence`, which takes pairs if its first record is followed by a solution.
    pub fn if_shown(layout: Arc<dyn Layout>, evidence: &Evidence, sample: &Sample) -> Arc<dyn Layout> {
        let is_followed = |end: usize| solution_line(&mut sample.window(), Cursor::at(end, 1)).is_some();
        let is_shown = evidence.records.first().is_some_and(|first| first.is_open && is_followed(first.end));
        let has_solutions = layout.roles().is_some_and(|roles| roles.schema.solution.is_some());
        let roles = || Roles::of(&["puzzle".into(), "solution".into()], &[], sample.decoder).ok();
        match (is_shown && !has_solutions && layout.written_as().1.is_none()).then(roles).flatten() {
            Some(roles) => Arc::new(Self(layout, roles)),
            None => layout,
        }
    }
}

fn is_title(line: &[u8]) -> bool {
    let is = |word: &[u8]| word.eq_ignore_ascii_case(b"solution") || word.eq_ignore_ascii_case(b"answer");
    words(line).next().is_some_and(is)
}

/// The last line on which a solution may start, if its title comes next.
fn solution_line(window: &mut Window, mut cursor: Cursor) -> Option<u64> {
    let mut next_content = || {
        (0..MAX_GAP_LINES).find_map(|_| {
            let line = window.next_line(&mut cursor)?;
            let text = window.text(line);
            (!lines::is_rule(text)).then(|| (line.line, is_title(text), lines::is_attempt(text)))
        })
    };
    match next_content()? {
        (line, true, true) => Some(line),
        (_, true, _) => next_content().map(|(line, ..)| line),
        _ => None,
    }
}

/// A record's text before the title of its solution, and the solution.
fn title(text: &[u8]) -> (&[u8], &[u8]) {
    let Some(line) = text.split(|byte| b"\r\n".contains(byte)).skip(1).find(|line| is_title(line)) else {
        return (text, &text[..0]);
    };
    let place = range_in(text, line);
    (
        text[..place.start].trim_ascii_end(),
        text[if lines::is_attempt(line) { place.start } else { place.end }..].trim_ascii(),
    )
}

impl Layout for Paired {
    fn describe(&self) -> String {
        self.0.describe() + ", with solutions below the puzzles"
    }

    fn framer(self: Arc<Self>) -> Box<dyn Framer> {
        Box::new(Pairs(Arc::clone(&self.0).framer()))
    }

    fn locate<'a>(&self, text: &'a [u8], decoder: &Decoder, tokens: &mut Vec<Token<'a>>) -> Result<Parts<'a>, Error> {
        self.0.locate(title(text).0, decoder, tokens)
    }

    fn roles(&self) -> Option<&Roles> {
        Some(&self.1)
    }

    fn row<'a>(&self, text: &'a [u8], _: &Decoder) -> Vec<&'a [u8]> {
        <[_; 2]>::from(title(text)).into()
    }

    fn written_as(&self) -> (&'static str, Option<Format>) {
        self.0.written_as()
    }

    fn write(&self, text: &[u8], line_end: &[u8], out: &mut Vec<u8>) -> bool {
        self.0.write(text, line_end, out)
    }
}

#[derive(Clone)]
struct Pairs(Box<dyn Framer>);

impl Framer for Pairs {
    fn step(&mut self, text: &mut Scan, cut: &mut Cut) -> Result<bool, Error> {
        let (count, goes_on) = (cut.frames.len() + 1, self.0.step(text, cut)?);
        let Some(line) = (cut.frames.len() == count).then(|| solution_line(text.window, *text.cursor)).flatten() else {
            return Ok(goes_on);
        };
        while cut.frames.len() == count && text.cursor.line <= line && self.0.step(text, cut)? {}
        if let Some(solution) = cut.frames.split_off(count).pop() {
            cut.frames[count - 1].span.end = solution.span.end;
        }
        Ok(goes_on)
    }
}
