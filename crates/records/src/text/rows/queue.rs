//! The lines ahead of a framer, each classified once.

use super::divide::{Gap, Row};
use super::style::{Line, Style};
use super::templates::Templates;
use crate::text::decoder::Decoder;
use crate::text::faults::{fault, give};
use crate::text::layout::Scan;
use crate::text::normalise::{Token, characters, is_bar, range_in, words};
use crate::text::window::{CHUNK_BYTES, Cursor, Span};
use lanedoku_core::{Error, Remedy, Shape};
use std::collections::VecDeque;

/// How many blank lines, rules and comments may stand together inside a grid.
const MAX_GAP_LINES: usize = 8;

#[derive(Clone, Copy)]
pub struct Entry {
    pub span: Span,
    pub after: Cursor,
    pub line: Line,
    pub row: Row,
    /// A row's number of cells.
    pub width: u8,
    /// Whether a row's givens are all that there is to know of it.
    pub is_plain: bool,
}

#[derive(Clone)]
pub struct Queue {
    pub style: Style,
    pub entries: VecDeque<Entry>,
    pub templates: Templates,
}

/// Rows that follow each other with no title between them.
#[derive(Clone, Default)]
pub struct Rows {
    pub rows: Vec<Row>,
    /// How many entries have been looked at.
    seen: usize,
    gap: Gap,
    gap_lines: usize,
    /// The number of rows above the first gap.
    band: Option<usize>,
    pub is_closed: bool,
    /// Whether a partial window ended first.
    pub ran_out: bool,
}

impl Rows {
    pub fn clear(&mut self) {
        self.rows.clear();
        *self = Self { rows: std::mem::take(&mut self.rows), ..Self::default() };
    }
}

impl Queue {
    pub fn new(style: &Style) -> Self {
        Self { style: style.clone(), entries: VecDeque::new(), templates: Templates::new(style) }
    }

    #[inline]
    pub fn line(&mut self, index: usize, text: &mut Scan) -> Option<Line> {
        while self.entries.len() <= index {
            self.read(text)?;
        }
        Some(self.entries[index].line)
    }

    #[inline]
    fn read(&mut self, Scan { window, cursor, decoder }: &mut Scan) -> Option<()> {
        let mut after = self.entries.back().map_or(**cursor, |last| last.after);
        let span = window.next_line(&mut after)?;
        let (text, givens) = (window.text(span), [0; Shape::MAX_SIDE]);
        let row =
            Row { givens, gap_above: Gap::NONE, is_empty: false, is_doubtful: false, is_compact: text.len() == 9 };
        self.entries.push_back(Entry { span, after, line: Line::Blank, row, width: 9, is_plain: true });
        let entry = self.entries.back_mut()?;
        if let Some(line) = self.templates.recall(text, &mut entry.row.givens[..9]) {
            entry.line = line;
            return Some(());
        }
        let mut tokens = Vec::new();
        (entry.line, entry.row.givens) = (self.style.classify(text, decoder, &mut tokens), givens);
        if matches!(entry.line, Line::Row | Line::Empty) {
            entry.row.givens.iter_mut().zip(&tokens).for_each(|(given, token)| *given = token.given());
            (entry.width, entry.row.is_compact) =
                (tokens.len() as u8, words(text).filter(|it| it.len() >= tokens.len()).count() == 1);
            entry.is_plain = !self.style.labelled
                && !self.style.has_odd_width(text)
                && self.templates.knows(&tokens)
                && check_walls(text, &tokens, decoder).is_ok();
        } else {
            (entry.is_plain, entry.row.is_compact) = (false, false);
        }
        if entry.line == Line::Rule && text.len() < 256 || entry.line == Line::Row && entry.is_plain {
            self.templates.learn(text, entry.line, &tokens);
        }
        Some(())
    }

    /// Adds rows to `block` until it has `wanted` or ends.
    #[inline]
    pub fn extend(&mut self, block: &mut Rows, wanted: usize, side: usize, text: &mut Scan) {
        while block.rows.len() < wanted && !block.is_closed && !block.ran_out {
            let (index, count) = (block.seen, block.rows.len());
            let Some(mut line) = self.line(index, text) else {
                (block.is_closed, block.ran_out) = (!text.window.is_partial, text.window.is_partial);
                break;
            };
            let is_within_grid = !count.is_multiple_of(side);
            if line == Line::Row && usize::from(self.entries[index].width) != side {
                line = if is_within_grid && block.gap_lines == 0 { Line::Damaged } else { Line::Whole };
            } else if line.is_faint() && is_within_grid && block.gap.blanks == 0 {
                line = Line::Doubtful;
            } else if line == Line::Title && is_within_grid && self.completes(index + 1, side - count % side, text) {
                line = Line::Damaged;
            }
            let entry = &mut self.entries[index];
            match line {
                Line::Blank => block.gap.blanks += 1,
                Line::Rule | Line::Comment => block.gap.rules += 1,
                _ if line.is_row() => {
                    (entry.line, entry.is_plain) = (line, entry.is_plain && line == entry.line);
                    let (gap_above, is_empty) = (std::mem::take(&mut block.gap), line == Line::Empty);
                    block.rows.push(Row { gap_above, is_empty, is_doubtful: line == Line::Doubtful, ..entry.row });
                }
                _ => block.is_closed = true,
            }
            (block.seen, block.gap_lines) = (index + 1, if line.is_row() { 0 } else { block.gap_lines + 1 });
            if block.gap_lines > 0 {
                // A writer that waits is answered as soon as its grid breaks off between bands.
                let band = *block.band.get_or_insert(count);
                let breaks_off = text.window.eager && !(side.is_multiple_of(band) && count.is_multiple_of(band));
                block.is_closed |= breaks_off || block.gap_lines > MAX_GAP_LINES;
            }
            block.is_closed |= entry.after.offset - text.cursor.offset > CHUNK_BYTES;
        }
    }

    /// Whether the rows from the entry `index` on would complete a grid that lacks so many, if the line before them
    /// were one of its rows or a stray line.
    fn completes(&mut self, index: usize, lacking: usize, text: &mut Scan) -> bool {
        let entries = (index..index + 2 * Shape::MAX_SIDE).take_while(|_| !text.window.eager).collect::<Vec<_>>();
        let lines =
            entries.into_iter().map_while(|index| self.line(index, text).filter(|it| it.is_row() || *it == Line::Rule));
        let rows = lines.filter(|line| line.is_row()).take(lacking + 1).count();
        rows > 0 && (lacking - 1..=lacking).contains(&rows)
    }
}

/// Refuses a row whose bars draw other regions than the default boxes, unless an option has stated them.
pub fn check_walls(line: &[u8], row: &[Token], decoder: &Decoder) -> Result<(), Error> {
    let side = row.len();
    let has_wall = |cell: &usize| {
        let between = line.get(range_in(line, row[cell - 1].text).end..range_in(line, row[*cell].text).start);
        characters(between.unwrap_or_default()).any(|(character, _)| is_bar(character))
    };
    let is_stated = decoder.options.shape.as_ref().is_some_and(|shape| shape.side() == side);
    let Some((_, width)) = Shape::with_side(side).ok().and_then(|shape| shape.box_size()).filter(|_| !is_stated) else {
        return Ok(());
    };
    let walls = || (1..side).filter(has_wall);
    if walls().all(|cell| cell % width == 0) || walls().count() == side - 1 {
        return Ok(());
    }
    let error = fault(format!("the bars draw other regions than boxes {width} cells wide"));
    Err(error.with_remedy(give("shape")).with_remedy(Remedy::new("{}", "regions")))
}
