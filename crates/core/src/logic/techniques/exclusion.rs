//! Aligned pair and triplet exclusion, for 9x9. Two or three base cells cannot be filled so as to take all the
//! candidates of a cell that sees them all, an excluder. A candidate that is in no other combination goes.

use crate::logic::bits::{at_most, cells_of, members};
use crate::logic::board::Board;
use crate::logic::finding::{Detail, Finding};
use crate::logic::geometry::{Classic, Geometry};

/// Looks for exclusions with `SIZE` base cells.
#[derive(Clone, Debug)]
pub struct Finder<const SIZE: usize> {
    /// The candidates when it last found nothing. Only bases that a change touches need another look.
    barren: [u64; 81],
}

impl<const SIZE: usize> Default for Finder<SIZE> {
    fn default() -> Self {
        Self { barren: [0; 81] }
    }
}

impl<const SIZE: usize> Finder<SIZE> {
    pub fn find<G: Geometry>(&mut self, board: &Board<G>) -> Option<Finding> {
        let grid = Grid::new(std::array::from_fn(|cell| board.candidates(cell)), SIZE);
        let changed = (0..81).fold(0, |set, cell| set | u128::from(grid.candidates[cell] != self.barren[cell]) << cell);
        let mut best = None;
        let mut consider = |base: &[usize], excluders: u128| {
            if let Some(removals) = grid.excluded(base, excluders)
                && let Some(rank) = grid.rank(base)
                && best.as_ref().is_none_or(|(best, _)| rank < *best)
            {
                best = Some((rank, grid.finding(base, excluders, removals)));
            }
        };
        let is_new = |cell: usize, excluders: u128| (1 << cell | excluders) & changed != 0;
        for first in cells_of(grid.open) {
            let of_first = grid.peers[first] & grid.small;
            let seconds = grid.seeing_two(of_first) & !0 << first << 1;
            for second in cells_of(seconds) {
                let of_both = of_first & grid.peers[second];
                let pair_is_new = is_new(first, 1 << second);
                if SIZE == 2 {
                    if pair_is_new || of_both & changed != 0 {
                        consider(&[first, second], of_both);
                    }
                    continue;
                }
                let mut thirds = seconds & !0 << second << 1;
                if !pair_is_new && of_both & changed == 0 {
                    thirds &= changed;
                }
                if thirds == 0 {
                    continue;
                }
                for third in cells_of(thirds & grid.seeing_two(of_both)) {
                    let of_all = of_both & grid.peers[third];
                    if pair_is_new || is_new(third, of_all) {
                        consider(&[first, second, third], of_all);
                    }
                }
            }
        }
        if best.is_none() {
            self.barren = grid.candidates;
        }
        best.map(|(_, finding)| finding)
    }
}

struct Grid {
    candidates: [u64; 81],
    peers: [u128; 81],
    open: u128,
    /// The cells with few enough candidates to be excluders.
    small: u128,
}

impl Grid {
    fn new(candidates: [u64; 81], size: usize) -> Self {
        let up_to = |size| (0..81).fold(0, |set, cell| set | u128::from(at_most(candidates[cell], size)) << cell);
        let filled = up_to(0);
        let (open, small) = (((1 << 81) - 1) & !filled, up_to(size) & !filled);
        Self { candidates, peers: std::array::from_fn(Classic::peer_set), open, small }
    }

    /// The open cells that see at least two of these. The scale asks for two excluders, even where one would do.
    #[inline]
    fn seeing_two(&self, cells: u128) -> u128 {
        let count =
            |(once, twice): (u128, u128), cell: usize| (once | self.peers[cell], twice | once & self.peers[cell]);
        cells_of(cells).fold((0, 0), count).1 & self.open
    }

    /// The excluders whose candidates the base cells have between them.
    #[inline]
    fn at_risk(&self, base: &[usize], excluders: u128) -> impl Iterator<Item = usize> {
        let digits = base.iter().fold(0, |digits, &cell| digits | self.candidates[cell]);
        cells_of(excluders).filter(move |&cell| self.candidates[cell] & !digits == 0)
    }

    /// The candidates of the base cells that are in no possible combination, if there are any.
    #[inline]
    fn excluded(&self, base: &[usize], excluders: u128) -> Option<Vec<(usize, u64)>> {
        let (mut risks, mut count) = ([0; 20], 0);
        for cell in self.at_risk(base, excluders) {
            risks[count] = self.candidates[cell];
            count += 1;
        }
        // Without one, the base cells would be a naked pair.
        if count == 0 {
            return None;
        }
        // The digits that are left for a cell once others hold `taken`, of which it sees `seen`.
        let options = |cell: usize, taken: u64, seen: u64| {
            risks[..count].iter().fold(self.candidates[cell] & !seen, |options, risk| match risk & !taken {
                0 => 0,
                rest if at_most(rest, 1) => options & !rest,
                _ => options,
            })
        };
        let seen = |cell: usize, other: usize, digit: u64| digit * (self.peers[cell] >> other & 1) as u64;
        let mut possible = [0; 3];
        for first in members(self.candidates[base[0]]).map(|digit| 1 << digit) {
            for second in members(options(base[1], first, seen(base[1], base[0], first))).map(|digit| 1 << digit) {
                let thirds = base.get(2).map_or(!0, |&cell| {
                    options(cell, first | second, seen(cell, base[0], first) | seen(cell, base[1], second))
                });
                if thirds != 0 {
                    possible = [possible[0] | first, possible[1] | second, possible[2] | thirds];
                }
            }
        }
        let losses = base.iter().zip(possible).map(|(&cell, possible)| (cell, self.candidates[cell] & !possible));
        let losses = losses.filter(|&(_, lost)| lost != 0);
        losses.clone().next().map(|_| losses.collect())
    }

    /// When the scale comes to these base cells, which are in reading order. It takes pairs by their later cell, and
    /// then for a third the excluders of either, so it never comes to some triplets.
    fn rank(&self, base: &[usize]) -> Option<[usize; 4]> {
        let &[first, second, third] = base else { return Some([base[1], base[0], 0, 0]) };
        [(first, second, third), (first, third, second), (second, third, first)].into_iter().find_map(
            |(earlier, later, added)| {
                let shares = |cell, kind| Classic.unit_of(cell, kind) == Classic.unit_of(added, kind);
                let mut units = [earlier, later].into_iter().flat_map(|cell| Classic::KINDS.map(|kind| (cell, kind)));
                let turn = units.position(|(cell, kind)| shares(cell, kind))?;
                (self.small >> added & 1 == 1).then_some([later, earlier, turn, added])
            },
        )
    }

    fn finding(&self, base: &[usize], excluders: u128, removals: Vec<(usize, u64)>) -> Finding {
        let excluders = self.at_risk(base, excluders).map(|cell| (cell, self.candidates[cell])).collect();
        let detail = Some(Box::new(Detail::Exclusion { excluders }));
        Finding { removals, cells: base.into(), detail, ..Finding::default() }
    }
}
