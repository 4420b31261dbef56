//! Each given as its row, column and digit: `115`, `1 1 5`, `r1c1=5`, the fact `given(1,1,5).` or the clause `115 0`.

use crate::roles::Parts;
use crate::text::cells::MAX_PUZZLE_BYTES;
use crate::text::cut::{Content, Cut};
use crate::text::decoder::Decoder;
use crate::text::evidence::{Evidence, Strength};
use crate::text::faults::{excerpt, fault};
use crate::text::layout::{Framer, Layout, Scan};
use crate::text::lines;
use crate::text::normalise::{Token, Value, integer, without_comment};
use crate::text::sample::Sample;
use lanedoku_core::{Error, Shape};
use std::sync::Arc;

/// A line with this many givens can be a puzzle by itself.
const FEWEST_CLUES: usize = 17;
const SIDES: [usize; 6] = [4, 6, 9, 16, 25, 36];

pub fn evidence(sample: &Sample) -> Vec<Evidence> {
    let lines = sample.texts().take(64).filter(|line| line.iter().any(u8::is_ascii_digit) && !is_remark(line));
    let (all, fitting) =
        lines.fold((0, 0), |(all, fitting), line| (all + 1, fitting + usize::from(triples(line).is_some())));
    let evidence = (2 * fitting > all).then(|| Evidence::of_trial(Triples, sample, sample.start, Strength::Resembles));
    Vec::from_iter(evidence.filter(|it| {
        it.puzzles().any(|it| it.is_likely()) || it.is_unfinished && it.records.is_empty() || fitting >= FEWEST_CLUES
    }))
}

/// A comment or a header in DIMACS or in a logic program.
fn is_remark(line: &[u8]) -> bool {
    matches!(line.trim_ascii_start(), [b'%', ..] | [b'c'] | [b'c' | b'p', b' ', ..])
}

type Triple = [u8; 3];

/// The triples of a line that has nothing else.
fn triples(line: &[u8]) -> Option<Vec<Triple>> {
    let line =
        without_comment(line).split(|&byte| byte == b'%').next().filter(|line| line.len() <= MAX_PUZZLE_BYTES)?;
    let numbers = Vec::from_iter(line.split(|byte| !byte.is_ascii_digit()).filter(|number| !number.is_empty()));
    let is_packed = |number: &&[u8]| matches!(number, [b'1'..=b'9', b'1'..=b'9', b'1'..=b'9']);
    let is_within = |allowed: &dyn Fn(u8) -> bool| {
        line.iter().all(|&it| it.is_ascii_digit() || b" \t,;\"[]".contains(&it) || allowed(it))
    };
    if numbers.first().is_some_and(is_packed) {
        let clauses = numbers.chunks(2).all(|clause| clause.get(1) == Some(&&b"0"[..]));
        let packed = numbers
            .iter()
            .step_by(1 + usize::from(clauses))
            .map(|it| is_packed(it).then(|| [0, 1, 2].map(|at| it[at] - b'0')));
        return packed.collect::<Option<_>>().filter(|_| is_within(&|_| false));
    }
    // Several on a line must each be set apart, or any row of digits would pass.
    let count = |mark: &[u8]| line.iter().filter(|byte| mark.contains(byte)).count();
    let is_parted = numbers.len() == 3 && is_within(&|_| false)
        || [count(b"("), count(b"=")].contains(&(numbers.len() / 3)) && count(b"-") == 0;
    let number =
        |text: &&[u8]| integer(text).filter(|&it| text.len() <= 2 && it <= Shape::MAX_SIDE as u64).map(|it| it as u8);
    let triple = |three: &[&[u8]]| Some([number(three.first()?)?, number(three.get(1)?)?, number(three.get(2)?)?]);
    numbers.chunks(3).map(triple).collect::<Option<Vec<_>>>().filter(|triples| is_parted && !triples.is_empty())
}

#[derive(Clone)]
struct Triples;

impl Layout for Triples {
    fn describe(&self) -> String {
        "givens as row, column and digit".into()
    }

    fn framer(self: Arc<Self>) -> Box<dyn Framer> {
        Box::new(Self)
    }

    fn locate<'a>(&self, text: &'a [u8], decoder: &Decoder, tokens: &mut Vec<Token<'a>>) -> Result<Parts<'a>, Error> {
        let mut all = Vec::new();
        for line in text
            .split(|byte| b"\r\n".contains(byte))
            .filter(|it| !is_remark(it) && lines::filler(it, &decoder.options).is_none())
        {
            all.extend(
                triples(line).ok_or_else(|| {
                    fault(format!("{} is not a row, a column and a digit; correct it", excerpt(line)))
                })?,
            );
        }
        let first = u8::from(all.iter().all(|[row, column, _]| *row > 0 && *column > 0));
        let mut sizes = Vec::from_iter(all.iter().map(|&[row, column, digit]| digit.max(row).max(column)));
        sizes.sort_unstable();
        // One stray number must not make a larger puzzle, and nor must a stray 0.
        let usual = sizes.get(sizes.len() * 4 / 5).map_or(0, |&it| usize::from(it));
        let needed = all.iter().map(|&[row, column, digit]| digit.max(row.max(column) + 1 - first));
        let largest = needed.max().map_or(0, usize::from);
        let side =
            decoder.required_side().or(SIDES.into_iter().find(|&side| side >= usual)).filter(|&side| side >= largest);
        let side = side.ok_or_else(|| match first {
            0 => fault("a row or a column is outside the grid, if they count from 0 as one does here; correct it"),
            _ => fault(format!("a row, a column or a digit of {largest} is outside the grid; correct it")),
        })?;
        if all.len() < side || all.len() < side * side && all.iter().any(|[.., digit]| *digit == 0) {
            return Err(fault(
                "there are too few givens for a puzzle, or a digit is 0; list every given, with digits from 1",
            ));
        }
        tokens.clear();
        tokens.resize(side * side, Token { text: &text[..0], value: Value::Blank });
        for [row, column, digit] in all {
            let cell = &mut tokens[usize::from(row - first) * side + usize::from(column - first)].value;
            if std::mem::replace(cell, Value::Number(digit)) != Value::Blank {
                return Err(fault(format!(
                    "row {row}, column {column} is given twice; leave an empty line between puzzles"
                )));
            }
        }
        Ok(Parts::bare(text))
    }
}

impl Framer for Triples {
    /// A puzzle ends at an empty line or a title, or with a long line that the next does not continue.
    fn step(&mut self, Scan { window, cursor, decoder }: &mut Scan, cut: &mut Cut) -> Result<bool, Error> {
        let is_title = |text: &[u8]| {
            triples(text).is_none()
                && !lines::is_attempt(text)
                && text.iter().filter(|it| it.is_ascii_digit()).count() < 3
        };
        let (before, Some(mut span)) = (**cursor, window.next_line(cursor)) else { return Ok(false) };
        let text = window.text(span);
        if is_remark(text)
            || lines::is_comment(text, &decoder.options)
            || is_title(text) && text.iter().all(|it| !it.is_ascii_digit() || !text[0].is_ascii_digit())
        {
            cut.skip(span.line, lines::why_skipped(text, &decoder.options));
            return Ok(true);
        }
        let (mut seen, mut last_line, mut ahead) = (triples(text).unwrap_or_default(), span.line, **cursor);
        let is_long = seen.len() >= FEWEST_CLUES;
        while !(is_long && window.eager) && ahead.offset - span.start < MAX_PUZZLE_BYTES {
            let Some(line) = window.next_line(&mut ahead) else {
                cut.ran_out = window.is_partial;
                break;
            };
            let (text, next) = (window.text(line), triples(window.text(line)));
            let goes_on = |next: &Vec<Triple>| next.len() < FEWEST_CLUES || next.first() > seen.iter().max();
            if is_remark(text) || lines::is_comment(text, &decoder.options) {
                continue;
            } else if lines::is_empty_row(text)
                || is_long && !next.as_ref().is_some_and(goes_on)
                || next.is_none() && starts_a_puzzle(text)
            {
                break;
            }
            seen.extend(next.into_iter().flatten());
            (span.end, last_line, **cursor) = (line.end, line.line, ahead);
        }
        if cut.ran_out {
            **cursor = before;
            return Ok(false);
        }
        cut.record(span, last_line, Content::Unread);
        Ok(true)
    }
}

/// Whether a line among triples is a title, rather than a damaged one of them.
fn starts_a_puzzle(line: &[u8]) -> bool {
    let is_piece = line.iter().all(u8::is_ascii_lowercase) || line.iter().any(|byte| b"(),=".contains(byte));
    lines::is_rule(line) || line.iter().take(4).all(u8::is_ascii_alphabetic) && !is_piece
}
