//! The quickest way through 9x9 grids, which mostly repeat the text of the one before in all but their digits.

use super::divide::Gap;
use super::queue::Queue;
use super::style::{Line, counts_up};
use crate::text::cut::{Content, Cut};
use crate::text::layout::Scan;
use crate::text::lines::reason;
use crate::text::plain::{could_be_map, read_grid};
use crate::text::window::{Cursor, Span};

/// The most lines of one period.
const MOST_LINES: usize = 32;
/// The most lines between two grids.
const MOST_GAP_LINES: usize = 6;

/// The lines between two grids, the second grid, and those lines again, which show that it stands apart.
#[derive(Clone)]
pub struct Period {
    text: Vec<u8>,
    /// 0 at each cell and at each digit of a title, and all ones where the text must be the same.
    mask: Vec<u8>,
    cells: [u16; 81],
    blank: u8,
    /// An unusual blank must be the only one.
    allows_zero: bool,
    title_digits: Vec<usize>,
    /// Why each line before the grid is skipped.
    gap: Vec<&'static str>,
    /// Where the grid lies, counted from the start of the period, and where the period ends.
    grid: Span,
    end: Cursor,
}

impl Period {
    /// From the lines ahead, which follow a grid.
    pub fn learn(queue: &mut Queue, text: &mut Scan) -> Option<Self> {
        let (start, mut cells, mut title_digits, mut gap) = (*text.cursor, Vec::new(), Vec::new(), Vec::new());
        let (mut outer, mut inner, mut present, mut first_row, mut index) = (Gap::NONE, Gap::NONE, Gap::NONE, None, 0);
        while cells.len() < 81 {
            let (line, entry) = (queue.line(index, text).filter(|_| index < MOST_LINES)?, queue.entries[index]);
            let (bytes, offset) = (text.window.text(entry.span), entry.span.start - start.offset);
            match (line, first_row) {
                (Line::Row, _) => {
                    cells.extend(queue.templates.places(bytes).filter(|_| entry.is_plain)?.map(|at| offset + at));
                    let above = std::mem::take(&mut present);
                    if first_row.is_none() {
                        outer = outer.max(above)
                    } else {
                        inner = inner.max(above)
                    }
                    first_row.get_or_insert(entry.span);
                }
                (Line::Blank, _) => present.blanks += 1,
                (Line::Rule, _) => present.rules += 1,
                (Line::Title, None) if queue.style.is_plain_title(bytes) => {
                    title_digits
                        .extend((0..bytes.len()).filter(|&at| bytes[at].is_ascii_digit()).map(|at| offset + at));
                    outer = Gap::EDGE;
                }
                _ => return None,
            }
            if first_row.is_none() {
                gap.push(match line {
                    Line::Blank => reason::EMPTY,
                    Line::Rule => reason::RULE,
                    _ => reason::TITLE,
                });
            }
            index += 1;
        }
        let (first, last) = (first_row?, queue.entries[index - 1]);
        let mut bytes = text.window.bytes(start.offset..last.after.offset).to_vec();
        let mut mask = vec![u8::MAX; bytes.len()];
        cells.iter().chain(&title_digits).for_each(|&at| mask[at] = 0);
        let (length, gap_length) = (bytes.len(), first.start - start.offset);
        bytes.extend_from_within(..gap_length);
        mask.extend_from_within(..gap_length);
        title_digits.extend(title_digits.clone().into_iter().map(|at| length + at));
        let is_blank = |byte: u8| queue.templates.digits[usize::from(byte)] == 0;
        // Where a stroke is a blank, a row of nothing else may be a rule.
        let has_strokes = b"-_*+".iter().any(|&stroke| is_blank(stroke));
        let is_apart = outer > inner && gap.len().max(index - gap.len() - 9) <= MOST_GAP_LINES;
        (is_apart && !has_strokes && u16::try_from(length).is_ok()).then(|| Self {
            text: bytes,
            mask,
            cells: std::array::from_fn(|cell| cells[cell] as u16),
            blank: b" ?xX.".iter().copied().find(|&byte| is_blank(byte)).unwrap_or(b'.'),
            allows_zero: is_blank(b'0'),
            title_digits,
            gap,
            grid: Span { start: gap_length, end: last.span.end - start.offset, line: first.line - start.line },
            end: Cursor::at(length, last.after.line - start.line),
        })
    }

    /// Takes one period, if the text at the cursor is one and its grid needs no closer look.
    #[inline]
    pub fn take(&self, Scan { window, cursor, .. }: &mut Scan, cut: &mut Cut) -> bool {
        let (Cursor { offset, line, .. }, length) = (**cursor, self.text.len());
        if window.fill_to(offset + length) < offset + length {
            return false;
        }
        let bytes = window.bytes(offset..offset + length);
        let differences = bytes.iter().zip(&self.text).zip(&self.mask).map(|((new, old), mask)| (new ^ old) & mask);
        let (cells, mut grid) = (self.cells.map(|at| bytes[usize::from(at)]), [0; 81]);
        let is_alike = differences.fold(0, |any, difference| any | difference) == 0
            && read_grid(&cells, self.blank, &mut grid)
            && (self.allows_zero || !cells.contains(&b'0'))
            && self.title_digits.iter().all(|&at| bytes[at].is_ascii_digit());
        if !is_alike || counts_up(&grid[..9]) || could_be_map(&grid) {
            return false;
        }
        for (line, why) in (line..).zip(&self.gap) {
            cut.skip(line, why);
        }
        **cursor = Cursor::at(offset + self.end.offset, line + self.end.line);
        let span = Span { start: offset + self.grid.start, end: offset + self.grid.end, line: line + self.grid.line };
        cut.grids.push(grid);
        cut.record(span, cursor.line - 1, Content::Grid(cut.grids.len() - 1));
        true
    }
}
