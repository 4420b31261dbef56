//! Classes that must share a part because a record belongs to both: its own, and that of its stored solution.

use super::census::Census;
use std::collections::HashMap;

/// A record's classes, each known by the random number that it draws. Two that drew alike would only stay together.
#[derive(Clone, Copy)]
pub(super) struct Draws {
    pub own: u64,
    /// Whether its own class is that of its solution, and not of its puzzle.
    pub is_solved: bool,
    /// The class of its stored solution, unless that is its only solution.
    pub stored: Option<u64>,
}

/// Which class of a group decides where it goes, first to last. The order keeps most records where they would be
/// without any ties.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    /// Records of this class may have been written already.
    Written,
    Solution,
    StoredSolution,
    Puzzle,
}

/// Groups of tied classes, each under one of them.
#[derive(Default)]
pub(super) struct Ties {
    nodes: HashMap<u64, (Claim, u64)>,
}

impl Ties {
    /// It fails with the place of a record that ties classes which `part_of` has already put in different parts.
    pub fn of(records: &[Draws], written: &Census, part_of: impl Fn(u64) -> usize) -> Result<Self, usize> {
        let mut ties = Self::default();
        let tied = || records.iter().enumerate().filter_map(|(place, it)| Some((place, it.own, it.stored?)));
        ties.nodes.extend(tied().flat_map(|(_, own, stored)| [own, stored]).map(|draw| (draw, (Claim::Puzzle, draw))));
        let mut stake = |draw: u64, claim: Claim| {
            let claim = if written.may_have(draw, claim != Claim::Puzzle) { Claim::Written } else { claim };
            ties.nodes.entry(draw).and_modify(|node| node.0 = node.0.min(claim));
        };
        for record in records {
            stake(record.own, if record.is_solved { Claim::Solution } else { Claim::Puzzle });
            record.stored.inspect(|&stored| stake(stored, Claim::StoredSolution));
        }
        for (place, own, stored) in tied() {
            let [one, other] = [own, stored].map(|draw| ties.leader(draw)).map(|leader| ties.nodes[&leader]);
            // The lower draw would favour the first part.
            let rank = |(claim, draw): (Claim, u64)| (claim, draw.swap_bytes());
            let (leader, follower) = if rank(one) <= rank(other) { (one, other) } else { (other, one) };
            if follower.0 == Claim::Written && part_of(leader.1) != part_of(follower.1) {
                return Err(place);
            }
            ties.nodes.insert(follower.1, leader);
        }
        Ok(ties)
    }

    /// The class that decides for this one.
    pub fn leader(&mut self, draw: u64) -> u64 {
        let mut at = draw;
        while let Some(&(_, parent)) = self.nodes.get(&at).filter(|node| node.1 != at) {
            // Halving the path keeps later searches short.
            let above = self.nodes[&parent];
            self.nodes.insert(at, above);
            at = above.1;
        }
        at
    }
}
