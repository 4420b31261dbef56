//! Reading one grid of rows.

pub use super::framer::EMPTY_ROWS;
use super::framer::GridFramer;
use super::queue::check_walls;
use super::style::{Line, Style};
use crate::output::Format;
use crate::roles::Parts;
use crate::text::cells;
use crate::text::decoder::Decoder;
use crate::text::faults::{excerpt, fault};
use crate::text::layout::{Framer, Layout};
use crate::text::normalise::{Token, Value, is_next_label, without_comment, without_label, without_wrapper, words};
use crate::text::window::BOM;
use lanedoku_core::{Error, Remedy};
use std::sync::Arc;

impl Layout for Style {
    fn describe(&self) -> String {
        let size = self.side.map_or(String::new(), |side| format!("{side}x{side} "));
        let labels = if self.labelled { " after its label" } else { "" };
        let source = self
            .sheet
            .map_or(String::new(), |sheet| format!(", from a spreadsheet with {} empty rows between them", sheet.gap));
        format!("{size}grids with a row on each line{labels}{source}")
    }

    fn framer(self: Arc<Self>) -> Box<dyn Framer> {
        Box::new(GridFramer::new(&self))
    }

    fn locate<'a>(&self, text: &'a [u8], decoder: &Decoder, tokens: &mut Vec<Token<'a>>) -> Result<Parts<'a>, Error> {
        let (mut style, mut row, mut number, mut label) = (self.clone(), Vec::new(), 0, None);
        let mut odd_rows = Vec::new();
        tokens.clear();
        for line in text.split(|byte| b"\r\n".contains(byte)).map(|line| line.strip_prefix(BOM).unwrap_or(line)) {
            match style.classify(line, decoder, &mut row) {
                Line::Blank | Line::Comment | Line::Rule => continue,
                Line::Row | Line::Empty => style.side = Some(row.len()),
                Line::Whole if line.len() == text.len() => return whole(line, &style, decoder, tokens),
                _ => return Err(explain(&style, without_comment(line), number + 1, decoder)),
            }
            number += 1;
            let next = without_label(line).filter(|_| self.labelled).map(|(label, _)| label);
            if std::mem::replace(&mut label, next).zip(next).is_some_and(|(before, next)| !is_next_label(before, next))
            {
                return Err(fault(format!("the label of row {number} does not follow the one above it; correct it")));
            }
            odd_rows.extend(self.has_odd_width(without_comment(line)).then_some(number));
            check_walls(line, &row, decoder)?;
            tokens.append(&mut row);
        }
        // Some programs leave out or add empty fields at the ends of rows, but only in a block of them.
        match odd_rows[..] {
            [first, ..] if odd_rows.len() == 1 || odd_rows.windows(2).any(|pair| pair[1] > pair[0] + 1) => {
                Err(fault(format!("row {first} has other fields than most; check that its cells are in place")))
            }
            _ => Ok(Parts::bare(text)),
        }
    }

    fn written_as(&self) -> (&'static str, Option<Format>) {
        ("grids", None)
    }

    fn write(&self, text: &[u8], line_end: &[u8], out: &mut Vec<u8>) -> bool {
        out.extend(text.iter().chain(line_end));
        true
    }
}

fn whole<'a>(
    line: &'a [u8],
    style: &Style,
    decoder: &Decoder,
    tokens: &mut Vec<Token<'a>>,
) -> Result<Parts<'a>, Error> {
    let puzzle = style.whole_puzzle(line, decoder).unwrap_or(line);
    let size = decoder.cells(puzzle, tokens)?;
    let puzzles = words(without_comment(line)).filter(|word| decoder.probe(word) == Some((size, true))).count();
    if puzzles > 1 {
        Err(fault("the line holds a second puzzle; give each its own line"))
    } else {
        Ok(Parts::bare(puzzle))
    }
}

fn explain(style: &Style, line: &[u8], number: usize, decoder: &Decoder) -> Error {
    let side = style.side.unwrap_or(9);
    if side <= 9 && is_candidate_row(line, side) {
        return fault(
            "this grid lists candidates, where a given looks like a lone candidate; give the puzzle's givens, or \
             pencilmarks as one line of 729 characters",
        );
    }
    let line = without_label(line).filter(|_| style.labelled).map_or(without_wrapper(line), |(_, rest)| rest);
    let mut tokens = Vec::new();
    cells::split_anyhow(line, &mut tokens);
    let is_stray = |token: &&Token| {
        let is_odd_mark = token.value == Value::Mark && token.text != style.blank;
        is_odd_mark || !(style.letters || token.is_numeric()) || !decoder.can_spell(&[**token], side)
    };
    match tokens.iter().find(is_stray) {
        Some(stray) => {
            fault(format!("row {number} holds {}, which is no symbol of this grid; correct it", excerpt(stray.text)))
        }
        None if tokens.len() == side => {
            fault(format!("row {number} is unevenly spaced or mixes alphabets; correct it"))
        }
        None => fault(format!("row {number} has {} cells, but needs {side}; write each blank", tokens.len()))
            .with_remedy(Remedy::new("for grids of several sizes, give {}", "mixed")),
    }
}

/// Whether a line has a group of digits for each cell, as Simple Sudoku, SudoCue and HoDoKu show candidates.
pub fn is_candidate_row(line: &[u8], side: usize) -> bool {
    let is_group = |word: &[u8]| word.strip_prefix(b"u").unwrap_or(word).iter().all(|byte| matches!(byte, b'1'..=b'9'));
    let is_several = |word: &[u8]| word.len() > 1 && word.is_sorted_by(|a, b| a < b);
    words(line).take(side + 1).count() == side && words(line).all(is_group) && words(line).any(is_several)
}
