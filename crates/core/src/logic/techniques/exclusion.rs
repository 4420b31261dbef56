//! Aligned pair and triplet exclusion. Two or three base cells cannot be filled so as to take all the
//! candidates of a cell that sees them all, an excluder. A candidate that is in no other combination goes.

use crate::logic::bits::{at_most, members};
use crate::logic::board::Board;
use crate::logic::cells::CellSet;
use crate::logic::finding::{Detail, Finding};
use crate::logic::geometry::{Geometry, KINDS};

/// Looks for exclusions with `SIZE` base cells, in grids of one shape.
#[derive(Clone, Debug, Default)]
pub struct Finder<const SIZE: usize> {
    /// The candidates when it last found nothing. Only bases that a change touches need another look.
    barren: Vec<u64>,
}

impl<const SIZE: usize> Finder<SIZE> {
    pub fn find<G: Geometry>(&mut self, board: &Board<G>) -> Option<Finding> {
        let (grid, count) = (Grid::new(board, SIZE), board.geometry.cell_count());
        self.barren.resize(count, 0);
        let changed = G::Cells::those(count, |cell| board.candidates(cell) != self.barren[cell]);
        let mut best = None;
        let mut consider = |base: &[usize], excluders: G::Cells| {
            let base = &base[..SIZE];
            if grid.is_tight(base, excluders)
                && let Some(removals) = grid.excluded(base, excluders)
                && let Some(rank) = grid.rank(base)
                && best.as_ref().is_none_or(|(best, _)| rank < *best)
            {
                best = Some((rank, grid.finding(base, excluders, removals)));
            }
        };
        let is_new = |cell: usize, excluders: G::Cells| changed.has(cell) || (excluders & changed).any();
        for first in grid.open.each() {
            let of_first = grid.peers(first) & grid.small;
            let seconds = grid.seeing_two(of_first).after(first);
            for second in seconds.each() {
                let of_both = of_first & grid.peers(second);
                let pair_is_new = changed.has(first) || changed.has(second);
                let is_untouched = !pair_is_new && !(of_both & changed).any();
                if SIZE == 2 {
                    if !is_untouched {
                        consider(&[first, second], of_both);
                    }
                    continue;
                }
                let thirds = if is_untouched { seconds & changed } else { seconds }.after(second);
                if !thirds.any() {
                    continue;
                }
                for third in (thirds & grid.seeing_two(of_both)).each() {
                    let of_all = of_both & grid.peers(third);
                    if pair_is_new || is_new(third, of_all) {
                        consider(&[first, second, third], of_all);
                    }
                }
            }
        }
        if best.is_none() {
            self.barren.iter_mut().enumerate().for_each(|(cell, barren)| *barren = board.candidates(cell));
        }
        best.map(|(_, finding)| finding)
    }
}

struct Grid<'a, G: Geometry> {
    board: &'a Board<G>,
    open: G::Cells,
    /// The cells with few enough candidates to be excluders.
    small: G::Cells,
}

impl<'a, G: Geometry> Grid<'a, G> {
    fn new(board: &'a Board<G>, size: usize) -> Self {
        let count = board.geometry.cell_count();
        let open = G::Cells::those(count, |cell| board.candidates(cell) != 0);
        Self { board, open, small: open & G::Cells::those(count, |cell| at_most(board.candidates(cell), size)) }
    }

    #[inline]
    fn peers(&self, cell: usize) -> G::Cells {
        self.board.geometry.peer_set(cell)
    }

    /// The open cells that see at least two of these. The scale asks for two excluders, even where one would do.
    #[inline]
    fn seeing_two(&self, cells: G::Cells) -> G::Cells {
        let count = |(once, twice): (G::Cells, G::Cells), peers: G::Cells| (once | peers, twice | once & peers);
        cells.each().map(|cell| self.peers(cell)).fold(Default::default(), count).1 & self.open
    }

    /// The excluders whose candidates the base cells have between them.
    #[inline]
    fn at_risk(&self, base: &[usize], excluders: G::Cells) -> impl Iterator<Item = usize> {
        let digits = base.iter().fold(0, |digits, &cell| digits | self.board.candidates(cell));
        excluders.each().filter(move |&cell| self.board.candidates(cell) & !digits == 0)
    }

    /// Whether at most one base cell has a candidate that hinders neither an excluder nor another base cell. Such a cell
    /// adds nothing against the others, which among boxes is then an easier technique.
    #[inline(always)]
    fn is_tight(&self, base: &[usize], excluders: G::Cells) -> bool {
        let candidates = |cell| self.board.candidates(cell);
        let (digits, mut risked, mut free) = (base.iter().fold(0, |digits, &cell| digits | candidates(cell)), 0, 0);
        for own in excluders.each().map(candidates) {
            risked |= own * u64::from(own & !digits == 0);
        }
        for &cell in base {
            let mut hindering = risked;
            for &other in base {
                hindering |= candidates(other) * u64::from(self.peers(cell).has(other));
            }
            free += usize::from(candidates(cell) & !hindering != 0);
        }
        free <= 1 || !self.board.geometry.is_classic()
    }

    /// The candidates of the base cells that are in no possible combination, if there are any.
    #[inline]
    fn excluded(&self, base: &[usize], excluders: G::Cells) -> Option<Vec<(usize, u64)>> {
        let (mut risks, mut count) = ([0; 20], 0);
        for cell in self.at_risk(base, excluders).take(risks.len()) {
            risks[count] = self.board.candidates(cell);
            count += 1;
        }
        // Without one, the base cells would be a naked pair.
        if count == 0 {
            return None;
        }
        // The digits that are left for a cell once others hold `taken`, of which it sees `seen`.
        let options = |cell: usize, taken: u64, seen: u64| {
            risks[..count].iter().fold(self.board.candidates(cell) & !seen, |options, risk| match risk & !taken {
                0 => 0,
                rest if at_most(rest, 1) => options & !rest,
                _ => options,
            })
        };
        let seen = |cell: usize, other: usize, digit: u64| digit * u64::from(self.peers(cell).has(other));
        let mut possible = [0; 3];
        for first in members(self.board.candidates(base[0])).map(|digit| 1 << digit) {
            for second in members(options(base[1], first, seen(base[1], base[0], first))).map(|digit| 1 << digit) {
                let thirds = base.get(2).map_or(!0, |&cell| {
                    options(cell, first | second, seen(cell, base[0], first) | seen(cell, base[1], second))
                });
                if thirds != 0 {
                    possible = [possible[0] | first, possible[1] | second, possible[2] | thirds];
                }
            }
        }
        let losses = base.iter().zip(possible).map(|(&cell, possible)| (cell, self.board.candidates(cell) & !possible));
        let losses = losses.filter(|&(_, lost)| lost != 0);
        losses.clone().next().map(|_| losses.collect())
    }

    /// When the scale comes to these base cells, which are in reading order. It takes pairs by their later cell, and
    /// then for a third the excluders of either, so it never comes to some triplets.
    fn rank(&self, base: &[usize]) -> Option<[usize; 4]> {
        let &[first, second, third] = base else { return Some([base[1], base[0], 0, 0]) };
        let geometry = &self.board.geometry;
        [(first, second, third), (first, third, second), (second, third, first)].into_iter().find_map(
            |(earlier, later, added)| {
                let shares = |cell, kind| geometry.unit_of(cell, kind) == geometry.unit_of(added, kind);
                let mut units = [earlier, later].into_iter().flat_map(|cell| KINDS.map(|kind| (cell, kind)));
                let turn = units.position(|(cell, kind)| shares(cell, kind))?;
                self.small.has(added).then_some([later, earlier, turn, added])
            },
        )
    }

    fn finding(&self, base: &[usize], excluders: G::Cells, removals: Vec<(usize, u64)>) -> Finding {
        let excluders = self.at_risk(base, excluders).map(|cell| (cell, self.board.candidates(cell))).collect();
        let detail = Some(Box::new(Detail::Exclusion { excluders }));
        Finding { removals, cells: base.into(), detail, ..Finding::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::{Technique, samples};

    #[test]
    fn only_tight_bases_exclude_anything() {
        for (size, technique) in [(2, Technique::AlignedPair), (3, Technique::AlignedTriplet)] {
            let mut found = 0;
            for board in samples::boards_for(technique, 800) {
                let grid = Grid::new(&board, size);
                let mut bases = vec![(Vec::new(), grid.small)];
                for _ in 0..size {
                    let longer = |(base, excluders): &(Vec<usize>, u128)| {
                        let later = base.last().map_or(grid.open, |&last| grid.open.after(last));
                        Vec::from_iter(
                            later.each().map(|cell| ([base, &[cell][..]].concat(), excluders & grid.peers(cell))),
                        )
                    };
                    bases = bases.iter().flat_map(longer).filter(|(_, excluders)| excluders.count_ones() > 1).collect();
                }
                for (base, excluders) in bases.iter().filter(|(base, all)| grid.excluded(base, *all).is_some()) {
                    assert!(grid.is_tight(base, *excluders));
                    found += 1;
                }
            }
            assert!(found > 3, "{found} of size {size}");
        }
    }
}
