//! The one ladder that rating and explaining climb: the first technique that applies gives the step.

use super::board::Board;
use super::chains::{self, Chains, Request};
use super::finding::Deduction;
use super::geometry::Geometry;
use super::scale::Score;
use super::technique::Technique::{self, *};
use super::techniques::{exclusion, fish, graves, intersections, loops, singles, subsets, turbots, wings};
use crate::crew::{Alone, Crew};
use crate::values::{Error, Stop};
use std::sync::Arc;

/// Finds step after step. It may keep work from one step for the next, but what it finds depends on the board alone.
/// It serves one shape, until it is told to forget.
#[derive(Clone, Debug)]
pub(super) struct Ladder {
    /// No step may rate higher.
    pub cap: Score,
    /// Whether the puzzle is known to have at most one solution, which unique loops and graves take for granted.
    pub is_unique: bool,
    /// Whether chain deductions come with their chains.
    pub wants_proofs: bool,
    /// Whether to use the techniques that do not count for ratings.
    pub knows_turbots: bool,
    /// Shares the longest searches for chains.
    pub crew: Option<Arc<dyn Crew>>,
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
        Self { cap, is_unique, wants_proofs: true, knows_turbots: false, crew: None, upper: None }
    }

    pub fn forget(&mut self) {
        self.upper = None;
    }

    /// The highest rating up to which every technique is tried on this board.
    pub fn reach<G: Geometry>(&self, board: &Board<G>) -> Score {
        if chains::can_hold(board) { self.cap } else { self.cap.min(Score(XCycle.lowest_score().0 - 1)) }
    }

    /// The next step on a board that is not at a dead end; `None` if there is none, or it is out of reach.
    #[inline]
    pub fn next<G: Geometry>(&mut self, board: &mut Board<G>, stop: &Stop) -> Result<Option<Deduction>, Error> {
        self.next_from(LastCell, board, stop)
    }

    /// As [`Ladder::next`], without the techniques before `first`. If that skips singles, there must be none.
    #[inline]
    pub fn next_from<G: Geometry>(
        &mut self,
        first: Technique,
        board: &mut Board<G>,
        stop: &Stop,
    ) -> Result<Option<Deduction>, Error> {
        // A later technique may rate lower than what an earlier one finds, but never starts lower.
        let cap = self.cap;
        for &technique in &Technique::ALL[first as usize..] {
            if technique.lowest_score() > cap || technique == XCycle && !chains::can_hold(board) {
                break;
            }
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
            Skyscraper | TurbotFish if self.knows_turbots => {
                let cap = if technique == Skyscraper { self.cap.min(TwoStringKite.lowest_score()) } else { self.cap };
                return board
                    .look(technique, |board, scope| turbots::find(board, scope, cap, stop).transpose())
                    .transpose();
            }
            UniqueRectangle if self.is_unique => return Ok(loops::find(board, self.cap)),
            Grave if self.is_unique => return Ok(graves::find(board)),
            AlignedPair => self.upper.get_or_insert_default().pairs.find(board),
            AlignedTriplet => self.upper.get_or_insert_default().triplets.find(board),
            XCycle | Nishio | MultipleChain | DynamicChain | NestedChain1 | NestedChain2 | NestedChain3
            | NestedChain4 | NestedChain5 => {
                let crew = self.crew.as_deref().unwrap_or(&Alone);
                let request = Request { rung: technique, wants_proof: self.wants_proofs, stop, crew };
                return self.upper.get_or_insert_default().chains.find(board, request);
            }
            Skyscraper | TurbotFish | UniqueRectangle | Grave => None,
            // These share the search of the first technique of their family.
            TwoStringKite | EmptyRectangle | GroupedTurbotFish => None,
            UniqueLoop | YCycle | XChain | MixedCycle | ForcingChain => None,
        };
        Ok(finding.map(|finding| Deduction::new(technique, 0, finding)))
    }
}
