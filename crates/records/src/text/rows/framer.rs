//! Walking from grid to grid.

use super::divide::{Block, Kind};
use super::period::Period;
use super::queue::{Entry, Queue, Rows};
use super::style::{Line, Style};
use crate::text::cut::{Content, Cut};
use crate::text::faults::{fault, give};
use crate::text::layout::{Framer, Scan};
use crate::text::lines::reason;
use crate::text::plain::could_be_map;
use crate::text::regions::region_map;
use crate::text::window::Span;
use lanedoku_core::{Error, Remedy, Shape};
use std::collections::VecDeque;

/// How many grids are divided at once where no gap parts them, and how many of those wait for the next round.
const GRIDS_AHEAD: usize = 64;
const GRIDS_HELD_BACK: usize = 16;
/// A period is learnt anew after so many grids that no period has taken.
const GRIDS_PER_LESSON: u32 = 16;
/// So many faint lines together are too many for a title.
const FAINT_LINES: usize = 4;

pub const EMPTY_ROWS: &str =
    "an empty row could be part of a grid or spacing between grids; write 0 or . in each blank cell";

#[derive(Clone)]
pub struct GridFramer {
    queue: Queue,
    block: Rows,
    /// What the next rows are, and how many.
    plan: VecDeque<(Kind, usize)>,
    side: usize,
    shape: Option<Shape>,
    regions: Vec<u8>,
    /// How many empty rows may be spacing here.
    lead: usize,
    /// The lines that the present unsure rows span.
    unsure: (u64, u64),
    /// Whether the lines belong to a saved game's state of play, once a puzzle's section has been seen.
    in_state: Option<bool>,
    period: Option<Box<Period>>,
    /// Whether the last step took an ordinary 9x9 grid, and how many of those no period has taken.
    is_after_grid: bool,
    odd_grids: u32,
}

impl Framer for GridFramer {
    fn step(&mut self, text: &mut Scan, cut: &mut Cut) -> Result<bool, Error> {
        self.is_after_grid = self.is_after_grid && self.take_period(text, cut);
        if self.is_after_grid {
            return Ok(true);
        }
        let Some(line) = self.queue.line(0, text) else { return Ok(false) };
        let is_in_state = self.is_in_state(line, text);
        match line {
            _ if is_in_state => self.skip(1, "state of play in a saved game", text, cut),
            Line::Blank => self.skip(1, reason::EMPTY, text, cut),
            Line::Comment => self.skip(1, reason::COMMENT, text, cut),
            Line::Rule => self.skip(1, reason::RULE, text, cut),
            Line::Title => {
                self.lead = self.queue.style.sheet.map_or(0, |sheet| sheet.lead);
                self.skip(1, reason::TITLE, text, cut);
            }
            Line::Whole => self.record(1, Content::Unread, text, cut),
            Line::Faint | Line::Narrow => self.faint_lines(text, cut),
            Line::Empty if self.lead > 0 => {
                self.lead -= 1;
                self.skip(1, reason::EMPTY, text, cut);
            }
            Line::Row | Line::Empty | Line::Damaged | Line::Doubtful => {
                self.lead = 0;
                let Some((kind, rows)) = self.plan.pop_front().or_else(|| self.plan(text)) else {
                    cut.ran_out = true;
                    return Ok(false);
                };
                self.take(kind, rows, text, cut);
            }
        }
        Ok(true)
    }
}

impl GridFramer {
    pub fn new(style: &Style) -> Self {
        let (lead, (block, plan, regions)) = (style.sheet.map_or(0, |sheet| sheet.lead), Default::default());
        Self {
            queue: Queue::new(style),
            block,
            plan,
            side: 0,
            shape: None,
            regions,
            lead,
            unsure: (0, 0),
            in_state: None,
            period: None,
            is_after_grid: false,
            odd_grids: 0,
        }
    }

    #[inline]
    fn take_period(&mut self, text: &mut Scan, cut: &mut Cut) -> bool {
        if self.period.as_ref().is_some_and(|period| period.take(text, cut)) {
            self.queue.entries.clear();
            return true;
        }
        self.odd_grids += 1;
        if self.odd_grids == GRIDS_PER_LESSON {
            (self.period, self.odd_grids) = (Period::learn(&mut self.queue, text).map(Box::new), 0);
        }
        false
    }

    #[inline]
    fn is_in_state(&mut self, line: Line, text: &Scan) -> bool {
        if line != Line::Row
            && let [b'[', name @ .., b']'] = text.window.text(self.queue.entries[0].span).trim_ascii()
        {
            let is_any = |names: &[&str]| names.iter().any(|known| name.eq_ignore_ascii_case(known.as_bytes()));
            let is_state = is_any(&["State", "PencilMarks", "Colours", "Colors"]);
            self.in_state = if is_any(&["Puzzle"]) { Some(false) } else { self.in_state.map(|_| is_state) };
        }
        self.in_state == Some(true)
    }

    /// Takes `count` entries off the queue, and returns their span and last line.
    #[inline]
    fn pass(&mut self, count: usize, text: &mut Scan) -> (Span, u64) {
        let (first, last) = (self.queue.entries[0].span, &self.queue.entries[count - 1]);
        let passed = (Span { end: last.span.end, ..first }, last.span.line);
        *text.cursor = last.after;
        self.queue.entries.drain(..count);
        passed
    }

    #[inline]
    fn skip(&mut self, count: usize, why: &'static str, text: &mut Scan, cut: &mut Cut) {
        cut.skip(self.pass(count, text).1, why);
    }

    fn record(&mut self, count: usize, content: Content, text: &mut Scan, cut: &mut Cut) {
        let (span, last_line) = self.pass(count, text);
        cut.record(span, last_line, content);
    }

    /// Alone, a few digits number a grid. Together they are a grid that cannot be read.
    fn faint_lines(&mut self, text: &mut Scan, cut: &mut Cut) {
        let (mut end, mut faint, mut narrow, mut next) = (0, 0, 0, None);
        for index in 0..2 * Shape::MAX_SIDE {
            next = self.queue.line(index, text);
            match next {
                Some(Line::Rule) => {}
                Some(line) if line.is_faint() => {
                    (end, faint, narrow) = (index + 1, faint + 1, narrow + usize::from(line == Line::Narrow))
                }
                _ => break,
            }
        }
        let side = self.queue.style.side.unwrap_or(9);
        let mut are_one_grid = || {
            let lines = (0..=side).map_while(|index| self.queue.line(index, text));
            lines.take_while(|line| line.is_row() || line.is_faint()).count() == side
        };
        if next == Some(Line::Damaged) || next == Some(Line::Row) && are_one_grid() {
            self.queue.entries[0].line = Line::Doubtful;
        } else if narrow > 1 {
            let error = fault("this grid is smaller than the first")
                .with_remedy(Remedy::new("to read both sizes, give {}", "mixed"));
            self.record(end, Content::Fault(error), text, cut);
        } else if faint >= FAINT_LINES {
            let error =
                fault("these lines may be a grid, but its cells cannot be told; write 0 or . in each blank cell");
            self.record(end, Content::Fault(error), text, cut);
        } else {
            self.lead = self.queue.style.sheet.map_or(0, |sheet| sheet.lead);
            self.skip(end, reason::TITLE, text, cut);
        }
    }

    /// Divides the rows ahead, and returns the first piece unless a partial window ends within it.
    fn plan(&mut self, text: &mut Scan) -> Option<(Kind, usize)> {
        let (first, eager) = (&self.queue.entries[0], text.window.eager);
        let side = self.queue.style.side.unwrap_or(if first.line == Line::Row { first.width.into() } else { 9 });
        if side != self.side {
            let shape = text.decoder.shape(side).ok();
            let region = |cell: usize| shape.as_ref().map_or(cell / side, |shape| shape.region_of(cell)) as u8;
            (self.side, self.regions) = (side, (0..side * side).map(region).collect());
            self.shape = shape;
        }
        self.block.clear();
        self.queue.extend(&mut self.block, side + usize::from(!eager), side, text);
        let count = self.block.rows.len();
        if eager && count == side {
            return Some(if self.view().is_under_labels(0) { (Kind::Title, 1) } else { (Kind::Grid, side) });
        } else if self.view().starts_with_grid() {
            return Some((Kind::Grid, side));
        }
        self.queue.extend(&mut self.block, if eager { side } else { GRIDS_AHEAD * side }, side, text);
        let is_all = self.block.is_closed || self.block.ran_out;
        self.plan = self.view().divide(if is_all { usize::MAX } else { (GRIDS_AHEAD - GRIDS_HELD_BACK) * side }).into();
        self.plan.pop_front().or((!self.block.ran_out).then_some((Kind::Miscounted, count.min(side))))
    }

    fn view(&self) -> Block<'_> {
        let spacing = self.queue.style.sheet.map_or(0, |sheet| sheet.gap);
        Block {
            rows: &self.block.rows,
            side: self.side,
            shape: self.shape.as_ref(),
            regions: &self.regions,
            spacing,
            is_closed: self.block.is_closed,
        }
    }

    /// The entries of the next `count` rows, with their places in the queue.
    fn rows(&self, count: usize) -> impl Iterator<Item = (usize, &Entry)> {
        self.queue.entries.iter().enumerate().filter(|(_, entry)| entry.line.is_row()).take(count)
    }

    fn take(&mut self, kind: Kind, rows: usize, text: &mut Scan, cut: &mut Cut) {
        let (mut grid, mut count, mut is_plain, mut is_empty) = ([0; 81], 1, true, true);
        for ((index, entry), number) in self.rows(rows).zip(0..) {
            grid[number % 9 * 9..][..9].copy_from_slice(&entry.row.givens[..9]);
            (count, is_plain, is_empty) =
                (index + 1, is_plain & entry.is_plain, is_empty & (entry.line == Line::Empty));
        }
        let (side, first) = (self.side, self.queue.entries[0]);
        let content = match kind {
            Kind::Title => return self.skip(count, reason::TITLE, text, cut),
            _ if kind == Kind::Spacing || is_empty => return self.skip(count, reason::EMPTY, text, cut),
            Kind::Grid if text.window.eager && first.line == Line::Empty => Content::Fault(fault(EMPTY_ROWS)),
            Kind::Grid if is_plain && !could_be_map(&grid) => {
                let is_alone = self.plan.is_empty() && self.in_state.is_none();
                self.is_after_grid = is_alone && !text.window.eager && self.queue.style.sheet.is_none();
                cut.grids.push(grid);
                Content::Grid(cut.grids.len() - 1)
            }
            Kind::Grid => match self.map(text.window.bytes(first.span.start..self.queue.entries[count - 1].span.end)) {
                Some(map) if Some(&map) == text.decoder.options.shape.as_ref() => {
                    return self.skip(count, "the stated region map", text, cut);
                }
                Some(map) => {
                    let remedy = give("regions").with_value(map.region_map().unwrap_or_default());
                    Content::Omen(fault("this grid is a region map").with_remedy(remedy))
                }
                None => Content::Unread,
            },
            Kind::Unsure(before, all) => {
                if before == 0 || self.unsure.1 < first.span.line {
                    self.unsure =
                        (first.span.line, self.rows(all - before).last().map_or(0, |(_, last)| last.span.line));
                }
                let (from, to) = self.unsure;
                Content::Fault(fault(format!(
                    "a row is missing or extra between lines {from} and {to}, and no gap shows where; correct it, and leave a line between grids"
                )))
            }
            _ if 2 * rows == side && side > 9 => {
                Content::Fault(fault("the grid lacks half its rows, or is in a layout of two characters to a cell"))
            }
            _ => {
                let rows = rows - usize::from(rows == side);
                Content::Fault(fault(format!(
                    "the grid needs {side} rows, not {rows}; add or remove rows, and leave a line between grids"
                )))
            }
        };
        self.record(count, content, text, cut);
    }

    /// The regions that the next grid draws, if it is a map of them. A map repeats its labels along its rows.
    fn map(&self, text: &[u8]) -> Option<Shape> {
        let repeats = |entry: &Entry| {
            entry.line != Line::Row || entry.row.givens[..self.side].windows(2).any(|it| it[0] > 0 && it[0] == it[1])
        };
        self.rows(self.side).any(|(_, entry)| repeats(entry)).then(|| region_map(text, self.side).ok())?
    }
}
