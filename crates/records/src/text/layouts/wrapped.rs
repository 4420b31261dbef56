//! A flat list of cells in brackets, wrapped over lines of any length, as in MiniZinc data or a printed array.

use crate::text::cut::{Content, Cut};
use crate::text::evidence::{Evidence, Strength};
use crate::text::faults::fault;
use crate::text::layout::{Framer, Layout, Scan};
use crate::text::normalise::{word_token, words};
use crate::text::sample::Sample;
use crate::text::window::{Cursor, Span};
use crate::text::{cells, lines};
use lanedoku_core::{Error, Shape};
use memchr::{memchr3, memrchr3};
use std::sync::Arc;

pub fn evidence(sample: &Sample) -> Vec<Evidence> {
    let has_list = sample.texts().any(|line| opening(line).is_some());
    let evidence = has_list.then(|| Evidence::of_trial(Wrapped, sample, sample.start, Strength::Resembles));
    Vec::from_iter(evidence.filter(|it| it.has_puzzles() || it.is_unfinished && it.records.is_empty()))
}

fn is_cells(text: &[u8]) -> bool {
    words(text).all(|word| word.len() == 1 || word_token(word).is_some())
}

fn closing(line: &[u8]) -> Option<usize> {
    memchr3(b']', b'}', b')', line)
}

/// The place of a bracket that this line leaves open, with nothing but cells after it.
fn opening(line: &[u8]) -> Option<usize> {
    memrchr3(b'[', b'{', b'(', line).filter(|&at| closing(&line[at..]).is_none() && is_cells(&line[at + 1..]))
}

#[derive(Clone)]
struct Wrapped;

impl Layout for Wrapped {
    fn describe(&self) -> String {
        "lists of cells in brackets, over several lines".into()
    }

    fn framer(self: Arc<Self>) -> Box<dyn Framer> {
        Box::new(Self)
    }
}

impl Framer for Wrapped {
    fn step(&mut self, Scan { window, cursor, decoder }: &mut Scan, cut: &mut Cut) -> Result<bool, Error> {
        let before = **cursor;
        let Some(first) = window.next_line(cursor) else { return Ok(false) };
        let is_comment = lines::is_comment(window.text(first), &decoder.options);
        if let Some(start) = opening(window.text(first)).filter(|_| !is_comment).map(|at| first.start + at) {
            let mut ahead = **cursor;
            while ahead.offset - start < cells::MAX_PUZZLE_BYTES {
                let Some(line) = window.next_line(&mut ahead) else {
                    cut.ran_out = window.is_partial;
                    break;
                };
                let (text, end) = (window.text(line), closing(window.text(line)));
                if memchr3(b'[', b'{', b'(', &text[..end.unwrap_or(text.len())]).is_some() {
                    break;
                } else if let Some(end) = end.map(|end| line.start + end + 1) {
                    if words(window.bytes(start..end)).filter_map(word_token).nth(Shape::MIN_SIDE.pow(2) - 1).is_none()
                    {
                        break;
                    }
                    // Another list may start on the same line.
                    **cursor =
                        if opening(&text[end - line.start..]).is_some() { Cursor::at(end, line.line) } else { ahead };
                    cut.record(Span { start, end, line: first.line }, line.line, Content::Unread);
                    return Ok(true);
                }
            }
        }
        if cut.ran_out {
            **cursor = before;
            return Ok(false);
        }
        let text = window.text(first);
        match !is_comment && words(text).count() >= Shape::MIN_SIDE && lines::is_attempt(text)
            || words(text).any(lines::is_puzzle_word)
        {
            true if words(text).count() >= Shape::MIN_SIDE.pow(2) && closing(text).is_some() => {
                cut.record(first, first.line, Content::Unread)
            }
            true if !is_comment => {
                cut.record(first, first.line, Content::Fault(fault("these cells are in no pair of brackets; add them")))
            }
            _ => cut.skip(first.line, lines::why_skipped(text, &decoder.options)),
        }
        Ok(true)
    }
}
