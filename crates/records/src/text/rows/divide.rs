//! Dividing a block of rows into grids, so that no grid borrows a row from the next to make up for a missing one.
//!
//! Each way to divide the block has a cost, and the cheapest is taken. Where several are as cheap, the rows between the
//! places that they all share are not read.

use super::style::counts_up;
use lanedoku_core::solver::Solver;
use lanedoku_core::{Limits, Puzzle, Shape, Status};
use std::collections::BTreeSet;

/// Gaps in unusual places.
const UNEVEN: u32 = 1;
/// Givens that clash in a column or a box, as the rows of two grids mostly do.
const CLASH: u32 = 2;
/// A line that looks like a row is a title or the columns' labels.
const TITLE: u32 = 4;
/// A grid has too few or too many rows.
const MISCOUNT: u32 = 6;
/// A spreadsheet's grid lacks the usual empty rows after it.
const UNSPACED: u32 = 8;
/// A grid spans a wider gap than those around it, or takes the labels of the columns for a row.
const STRADDLE: u32 = 13;
const IMPOSSIBLE: u32 = u32::MAX / 2;
/// How many sure grids show whether the puzzles have one solution each.
const SOLVED_NEIGHBOURS: usize = 8;

/// What stands between two rows. Empty lines outweigh any number of rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gap {
    pub blanks: u8,
    pub rules: u8,
}

impl Gap {
    pub const NONE: Self = Self { blanks: 0, rules: 0 };
    pub const EDGE: Self = Self { blanks: u8::MAX, rules: u8::MAX };
}

#[derive(Clone, Copy)]
pub struct Row {
    /// The rank of each given, and 0 for any other cell.
    pub givens: [u8; Shape::MAX_SIDE],
    pub gap_above: Gap,
    pub is_empty: bool,
    pub is_doubtful: bool,
    pub is_compact: bool,
}

/// What some rows are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Grid,
    Miscounted,
    /// Among rows that can be divided in several ways. With how many of those come before it, and how many in all.
    Unsure(usize, usize),
    Title,
    Spacing,
}

#[derive(Clone, Copy)]
struct Piece {
    kind: Kind,
    rows: usize,
    /// The empty rows after it.
    spacing: usize,
    cost: u32,
}

/// Each piece, and its first row.
fn starts(path: &[Piece]) -> impl Iterator<Item = (&Piece, usize)> {
    path.iter().scan(0, |at, piece| Some((piece, std::mem::replace(at, *at + piece.rows + piece.spacing))))
}

pub struct Block<'a> {
    pub rows: &'a [Row],
    pub side: usize,
    pub shape: Option<&'a Shape>,
    /// The region of each cell.
    pub regions: &'a [u8],
    /// How many empty rows follow a spreadsheet's grid.
    pub spacing: usize,
    /// Whether the last row is the block's last.
    pub is_closed: bool,
}

impl Block<'_> {
    fn gap(&self, at: usize) -> Gap {
        self.rows.get(at).filter(|_| at > 0).map_or(Gap::EDGE, |row| row.gap_above)
    }

    /// Whether the rows from `first` to `end` clash, as rows of the grid that ends there.
    fn clashes(&self, first: usize, end: usize) -> bool {
        let (mut columns, mut boxes, mut clashes) = ([0u64; Shape::MAX_SIDE], [0u64; 64], 0);
        for (row, regions) in self.rows[first..end].iter().rev().zip(self.regions.rchunks(self.side)) {
            for ((column, &given), &region) in columns.iter_mut().zip(&row.givens).zip(regions) {
                let (digit, region) = (1 << (given & 63), &mut boxes[usize::from(region & 63)]);
                clashes |= (*column | *region) & digit;
                (*column, *region) = (*column | digit, *region | digit);
            }
        }
        clashes > 1
    }

    /// Whether the grid at `at` starts with what can only be the labels of its columns.
    pub fn is_under_labels(&self, at: usize) -> bool {
        let (side, end) = (self.side, at + self.side);
        let blanks =
            || self.rows[at + 1..end].iter().flat_map(|row| &row.givens[..side]).filter(|&&it| it == 0).count();
        counts_up(&self.rows[at].givens[..side])
            && 3 * blanks() >= side * side
            && self.clashes(at, end)
            && !self.clashes(at + 1, end)
    }

    fn may_be_title(&self, at: usize) -> bool {
        let row = &self.rows[at];
        let is_odd_one =
            || self.rows.get(at + 1..at + 3).is_some_and(|next| row.is_compact && next.iter().all(|it| !it.is_compact));
        row.is_doubtful || counts_up(&row.givens[..self.side]) || is_odd_one()
    }

    /// Whether the gaps inside a grid part it into equal bands.
    fn is_regular(&self, at: usize) -> bool {
        let inner = &self.rows[at + 1..at + self.side];
        let Some(band) = inner.iter().position(|row| row.gap_above != Gap::NONE).map(|index| index + 1) else {
            return true;
        };
        let is_in_place = |(row, number): (&Row, usize)| match number.is_multiple_of(band) {
            true => row.gap_above != Gap::NONE && row.gap_above.blanks == inner[band - 1].gap_above.blanks,
            false => row.gap_above == Gap::NONE,
        };
        self.side.is_multiple_of(band) && inner.iter().zip(1..).all(is_in_place)
    }

    fn piece(&self, at: usize, rows: usize) -> Option<Piece> {
        let (end, side) = (at + rows, self.side);
        let own = self.rows.get(at..end).filter(|own| !own.iter().all(|row| row.is_empty))?;
        let inner = own[1..].iter().map(|row| row.gap_above).max().unwrap_or(Gap::NONE);
        let outer = self.gap(at).min(self.gap(end));
        let (kind, mut cost) = match rows.abs_diff(side) {
            0 if self.is_under_labels(at) => (Kind::Miscounted, STRADDLE),
            0 => {
                let shape = if self.is_regular(at) {
                    0
                } else if inner > outer {
                    STRADDLE
                } else {
                    UNEVEN
                };
                (Kind::Grid, shape + if self.clashes(at, end) { CLASH } else { 0 })
            }
            _ if rows > side + 2 && outer > inner => (Kind::Miscounted, MISCOUNT),
            _ if rows > side + 2 => return None,
            off => (
                Kind::Miscounted,
                MISCOUNT + u32::from(off > 1) + if inner.blanks > outer.blanks { STRADDLE } else { 0 },
            ),
        };
        let spacing = self.rows[end..]
            .iter()
            .take(self.spacing)
            .take_while(|row| row.is_empty && row.gap_above == Gap::NONE)
            .count();
        if spacing < self.spacing && self.gap(end + spacing) <= inner {
            cost += UNSPACED;
        }
        Some(Piece { kind, rows, spacing, cost })
    }

    /// Everything that could start at a row, the likeliest first.
    fn pieces(&self, at: usize) -> impl Iterator<Item = Piece> {
        let empty = self.rows[at..].iter().take(self.side).take_while(|row| row.is_empty).count();
        let is_spacing = empty == self.side || empty > 0 && self.gap(at + empty) != Gap::NONE;
        let spacing = is_spacing.then_some(Piece { kind: Kind::Spacing, rows: empty, spacing: 0, cost: 0 });
        let title = self.may_be_title(at).then_some(Piece { kind: Kind::Title, rows: 1, spacing: 0, cost: TITLE });
        let miscounts = (1..=self.side * 3 / 2).rev().filter(|&rows| rows != self.side);
        let lengths = std::iter::once(self.side).chain(miscounts);
        spacing.into_iter().chain(lengths.filter_map(move |rows| self.piece(at, rows))).chain(title)
    }

    /// Whether no division need go beyond this row.
    fn is_end(&self, at: usize) -> bool {
        self.rows.len() - at < if self.is_closed { 1 } else { self.side }
    }

    /// Whether the first `side` rows stand apart as a grid, whatever follows them.
    #[inline]
    pub fn starts_with_grid(&self) -> bool {
        let Some(own) = self.rows.get(..self.side) else { return false };
        let inner = own[1..].iter().fold(Gap::NONE, |widest, row| widest.max(row.gap_above));
        let is_apart = self.rows.get(self.side).map_or(self.is_closed, |next| next.gap_above > inner);
        is_apart && !own.iter().all(|row| row.is_empty) && !self.is_under_labels(0)
    }

    /// The kinds and lengths of the pieces that start before the row `limit`.
    pub fn divide(&self, limit: usize) -> Vec<(Kind, usize)> {
        let path = self.flawless().unwrap_or_else(|| {
            let path = self.cheapest(|_| 0);
            if self.side <= 9 && path.iter().any(|piece| matches!(piece.kind, Kind::Unsure(..))) {
                self.by_solving(&path)
            } else {
                path
            }
        });
        // Rows that are not read are given up together.
        let is_due = |(piece, start): &(&Piece, usize)| *start < limit || matches!(piece.kind, Kind::Unsure(1.., _));
        let pieces =
            starts(&path).take_while(is_due).flat_map(|(it, _)| [(it.kind, it.rows), (Kind::Spacing, it.spacing)]);
        pieces.filter(|(_, rows)| *rows > 0).collect()
    }

    fn flawless(&self) -> Option<Vec<Piece>> {
        let (mut at, mut path) = (0, Vec::new());
        while !self.is_end(at) {
            let piece = self.piece(at, self.side).filter(|piece| piece.cost == 0)?;
            at += piece.rows + piece.spacing;
            path.push(piece);
        }
        Some(path)
    }

    /// Narrows down a `rough` division. Rows of two puzzles seldom have a solution, and hardly ever exactly one.
    fn by_solving(&self, rough: &[Piece]) -> Vec<Piece> {
        let mut solver = Solver::new();
        let mut status = |at: usize| {
            let cells = self.rows[at..at + self.side].iter().flat_map(|row| &row.givens[..self.side]).copied();
            let puzzle = Puzzle::new(self.shape?.clone(), Vec::from_iter(cells)).ok()?;
            Some(solver.solve(&puzzle, Limits::UNIQUE).status())
        };
        let sure = Vec::from_iter(
            starts(rough)
                .filter(|(piece, _)| piece.kind == Kind::Grid)
                .take(SOLVED_NEIGHBOURS)
                .map(|(_, at)| status(at)),
        );
        let are_unique = sure.len() > 1 && sure.iter().all(|status| *status == Some(Status::Unique));
        self.cheapest(|at| match status(at) {
            Some(Status::Unsolvable) => CLASH,
            Some(Status::Multiple) if are_unique => UNEVEN,
            _ => 0,
        })
    }

    /// `surcharge` is for the grid that starts at a row, if nothing else is wrong with it.
    fn cheapest(&self, mut surcharge: impl FnMut(usize) -> u32) -> Vec<Piece> {
        let count = self.rows.len();
        let next = |at: usize, piece: &Piece| at + piece.rows + piece.spacing;
        // The least cost from each row on, and the first pieces of the divisions that have it.
        let (mut costs, mut best) = (vec![0; count + 1], vec![Vec::new(); count + 1]);
        for at in (0..count).rev().filter(|&at| !self.is_end(at)) {
            best[at].extend(self.pieces(at));
            best[at]
                .iter_mut()
                .filter(|it| it.kind == Kind::Grid && it.cost == 0)
                .for_each(|grid| grid.cost = surcharge(at));
            costs[at] =
                best[at].iter().map(|it| it.cost + costs[next(at, it)]).min().unwrap_or(IMPOSSIBLE).min(IMPOSSIBLE);
            best[at].retain(|piece| (piece.cost + costs[next(at, piece)]).min(IMPOSSIBLE) == costs[at]);
        }
        let (mut at, mut path) = (0, Vec::new());
        while !best[at].is_empty() {
            // Follow every cheapest division until they meet.
            let (start, mut ahead) = (at, BTreeSet::from_iter(best[at].iter().map(|it| next(at, it))));
            let is_sure = ahead.len() == 1;
            while ahead.len() > 1
                && let Some(nearest) = ahead.pop_first()
            {
                ahead.extend(best[nearest].iter().map(|piece| next(nearest, piece)));
            }
            let meeting = ahead.pop_first().unwrap_or(count);
            while let Some(&piece) = best[at].first().filter(|_| at < meeting) {
                let is_read = is_sure || matches!(piece.kind, Kind::Title | Kind::Spacing);
                path.push(if is_read {
                    piece
                } else {
                    Piece { kind: Kind::Unsure(at - start, meeting - start), ..piece }
                });
                at = next(at, &piece);
            }
        }
        path
    }
}
