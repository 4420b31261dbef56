//! The one ladder that rating and explaining climb: the first technique that applies gives the step.

use super::board::Board;
use super::chains::{Chains, Request};
use super::finding::Deduction;
use super::geometry::Geometry;
use super::scale::Score;
use super::technique::Technique::{self, *};
use super::techniques::{exclusion, fish, graves, intersections, loops, singles, subsets, wings};
use crate::values::{Error, Stop};

/// Finds step after step. It may keep work from one step for the next, but what it finds depends on the board alone.
#[derive(Clone, Debug)]
pub(super) struct Ladder {
    /// No step may rate higher.
    pub cap: Score,
    /// Whether the puzzle is known to have at most one solution, which unique loops and graves take for granted.
    pub is_unique: bool,
    /// Whether chain deductions come with their chains.
    pub wants_proofs: bool,
    /// Made when first needed, which for most puzzles is never.
    upper: Option<Box<UpperRungs>>,
}

#[derive(Clone, Debug, Default)]
struct UpperRungs {
    pairs: exclusion::Finder<2>,
    triplets: exclusion::Finder<3>,
    chains: Chains,
}

impl Ladder {
    pub fn new(cap: Score, is_unique: bool) -> Self {
        Self { cap, is_unique, wants_proofs: true, upper: None }
    }

    /// The next step on a board that is not at a dead end; `None` if there is none, or it rates above the cap.
    ///
    /// Other shapes than 9x9 have no techniques above the XYZ-Wing but quads and the Jellyfish.
    #[inline]
    pub fn next<G: Geometry>(&mut self, board: &mut Board<G>, stop: &Stop) -> Result<Option<Deduction>, Error> {
        // A later technique may rate lower than what an earlier one finds, but never starts lower.
        let cap = self.cap;
        for &technique in Technique::ALL.iter().take_while(|technique| technique.lowest_score() <= cap) {
            if let Some(deduction) = self.try_rung(technique, board, stop)? {
                return Ok(Some(deduction).filter(|deduction| deduction.score <= cap));
            }
        }
        Ok(None)
    }

    /// Each finder takes for granted that no earlier one applies.
    #[inline]
    fn try_rung<G: Geometry>(
        &mut self,
        technique: Technique,
        board: &mut Board<G>,
        stop: &Stop,
    ) -> Result<Option<Deduction>, Error> {
        let finding = match technique {
            LastCell => singles::last_cell(board),
            HiddenSingleInBox => singles::hidden_in_region(board),
            HiddenSingleInLine => singles::hidden_in_line(board),
            DirectPointing => board.look(technique, intersections::direct_pointing),
            DirectClaiming => board.look(technique, intersections::direct_claiming),
            DirectHiddenPair => board.look(technique, subsets::direct_hidden::<2, G>),
            NakedSingle => singles::naked(board),
            DirectHiddenTriple => board.look(technique, subsets::direct_hidden::<3, G>),
            Pointing => board.look(technique, intersections::pointing),
            Claiming => board.look(technique, intersections::claiming),
            NakedPair => board.look(technique, subsets::naked::<2, G>),
            XWing => board.look(technique, fish::find::<2, G>),
            HiddenPair => board.look(technique, subsets::hidden::<2, G>),
            NakedTriple => board.look(technique, subsets::naked::<3, G>),
            Swordfish => board.look(technique, fish::find::<3, G>),
            HiddenTriple => board.look(technique, subsets::hidden::<3, G>),
            XyWing => wings::find::<2, G>(board),
            XyzWing => wings::find::<3, G>(board),
            NakedQuad => board.look(technique, subsets::naked::<4, G>),
            Jellyfish => board.look(technique, fish::jellyfish),
            HiddenQuad => board.look(technique, subsets::hidden::<4, G>),
            _ if !board.geometry.is_classic() => None,
            UniqueRectangle if self.is_unique => return Ok(loops::find(board)),
            Grave if self.is_unique => return Ok(graves::find(board)),
            AlignedPair => self.upper.get_or_insert_default().pairs.find(board),
            AlignedTriplet => self.upper.get_or_insert_default().triplets.find(board),
            XCycle | Nishio | MultipleChain | DynamicChain | NestedChain1 | NestedChain2 | NestedChain3
            | NestedChain4 | NestedChain5 => {
                let request = Request { rung: technique, wants_proof: self.wants_proofs, stop };
                return self.upper.get_or_insert_default().chains.find(board, request);
            }
            UniqueRectangle | Grave => None,
            // These share the search of the first technique of their family.
            UniqueLoop | YCycle | XChain | MixedCycle | ForcingChain => None,
        };
        Ok(finding.map(|finding| Deduction::new(technique, 0, finding)))
    }
}
