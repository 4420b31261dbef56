//! Chains: from static cycles up to the five nested levels.
//!
//! The scale measures the proof that its own search order stumbles on, so the order of every step here matters.
//!
//! | file | its job |
//! | --- | --- |
//! | `frame`, `web` | Candidates as numbers and bit sets, and the groups that bind them. |
//! | `links`, `tree`, `paths` | Which static chains exist; cycles and forcing chains. |
//! | `run`, `patterns` | All that follows from one assumption. |
//! | `leads`, `length` | The deductions that runs give, and their sizes. |
//! | `inquiry`, `nesting` | A technique's search, and the searches inside its runs. |
//! | `proof` | A deduction spelt out, for explanations. |

mod frame;
mod inquiry;
mod leads;
mod length;
mod links;
mod nesting;
mod paths;
mod patterns;
mod proof;
mod run;
mod tree;
mod web;

use super::geometry::{Classic, Geometry, Shaped};
use super::{board::Board, finding::Deduction, set, technique::Technique};
use crate::crew::Crew;
use crate::values::{Error, Stop};
use frame::Frame;
use inquiry::{Host, Inquiry};
use nesting::{Memory, Nest};
use set::Set;
use std::fmt;
use web::Web;

/// Finds chains, in the narrowest sets that hold the grid's candidates. On a 9x9, only pencilmarks need the widest.
#[derive(Default)]
pub(super) enum Chains {
    #[default]
    Unused,
    Narrow(Box<Searcher<Classic, 4>>),
    Middle(Box<Searcher<Classic, 6>>),
    Wide(Box<Searcher<Classic, 12>>),
    OtherNarrow(Box<Searcher<Shaped, 12>>),
    OtherWide(Box<Searcher<Shaped, 64>>),
}

/// Whether chains can be sought. Only a grid above side 16 can have too many candidates.
#[inline]
pub(super) fn can_hold<G: Geometry>(board: &Board<G>) -> bool {
    let counts = (0..board.geometry.cell_count()).map(|cell| board.candidates(cell).count_ones() as usize);
    board.geometry.side().pow(3) <= Set::<64>::CAPACITY || counts.sum::<usize>() <= Set::<64>::CAPACITY
}

/// It holds nothing that cannot be worked out again.
impl Clone for Chains {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl fmt::Debug for Chains {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Chains").finish_non_exhaustive()
    }
}

/// One rung's search. [`Technique::XCycle`] stands for all the static cycles and forcing chains.
#[derive(Clone, Copy)]
pub(super) struct Request<'a> {
    pub rung: Technique,
    pub wants_proof: bool,
    pub stop: &'a Stop,
    pub crew: &'a dyn Crew,
}

impl Chains {
    /// No earlier rung may apply, other than those that need uniqueness.
    pub fn find<G: Geometry>(&mut self, board: &Board<G>, request: Request) -> Result<Option<Deduction>, Error> {
        request.stop.check()?;
        let cells = Vec::from_iter((0..board.geometry.cell_count()).map(|cell| board.candidates(cell)));
        let count = cells.iter().map(|digits| digits.count_ones() as usize).sum();
        match board.geometry.unless_classic() {
            None => self.find_in_classic(&cells, count, request),
            Some(shaped) => self.find_in_other(shaped, &cells, count, request),
        }
    }

    fn find_in_other(
        &mut self,
        shaped: &Shaped,
        cells: &[u64],
        count: usize,
        request: Request,
    ) -> Result<Option<Deduction>, Error> {
        let fits_narrow = count <= Set::<12>::CAPACITY;
        *self = match self {
            Self::OtherNarrow(searcher) if fits_narrow => return searcher.find(shaped, cells, request),
            Self::OtherWide(searcher) if !fits_narrow => return searcher.find(shaped, cells, request),
            _ if fits_narrow => Self::OtherNarrow(Box::default()),
            _ => Self::OtherWide(Box::default()),
        };
        self.find_in_other(shaped, cells, count, request)
    }

    fn find_in_classic(&mut self, cells: &[u64], count: usize, request: Request) -> Result<Option<Deduction>, Error> {
        let (fits_narrow, fits_middle) = (count <= Set::<4>::CAPACITY, count <= Set::<6>::CAPACITY);
        *self = match self {
            Self::Narrow(searcher) if fits_narrow => return searcher.find(&Classic, cells, request),
            Self::Middle(searcher) if fits_middle && !fits_narrow => return searcher.find(&Classic, cells, request),
            Self::Wide(searcher) if !fits_middle => return searcher.find(&Classic, cells, request),
            _ if fits_narrow => Self::Narrow(Box::default()),
            _ if fits_middle => Self::Middle(Box::default()),
            _ => Self::Wide(Box::default()),
        };
        self.find_in_classic(cells, count, request)
    }
}

pub(super) struct Searcher<G: Frame, const W: usize> {
    web: Option<Web<G, W>>,
    memory: Memory<G, W>,
}

impl<G: Frame, const W: usize> Default for Searcher<G, W> {
    fn default() -> Self {
        Self { web: None, memory: Memory::new() }
    }
}

impl<G: Frame, const W: usize> Searcher<G, W> {
    fn find(&mut self, frame: &G, cells: &[u64], request: Request) -> Result<Option<Deduction>, Error> {
        let Request { rung, wants_proof, stop, crew } = request;
        if self.web.take_if(|web| !web.serves(cells)).is_some() {
            self.memory.forget();
        }
        let web = &*self.web.get_or_insert_with(|| Web::new(frame.clone(), cells));
        let (marks, mut nest) = (web.marks_of_cells(cells), Nest { web, memory: &mut self.memory, stop, crew });
        if rung == Technique::XCycle {
            let spell = |path| if wants_proof { proof::of_path(web, path).0 } else { proof::path_effect(web, path) };
            return Ok(paths::search(web, &marks, nest.links(), false).first().map(spell));
        }
        let Some(&lead) = Inquiry::new(&mut nest, rung, &marks).leads(false)?.first() else { return Ok(None) };
        Ok(Some(match wants_proof {
            true => proof::of_lead(&mut nest, rung, &marks, &lead)?.0,
            false => proof::lead_effect(web, rung, &lead),
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::crew::Alone;
    use crate::logic::{ladder::Ladder, scale::Score};

    /// No published rating needs the widest sets or another shape, so the narrowest search vouches for theirs.
    #[test]
    fn steps_depend_neither_on_the_frame_nor_on_the_width_of_sets_nor_on_what_was_kept() {
        let line = b"..1.2.3.....4....56....7...1..2..8...2..8..9...8..5..3...6....47....2.....9.3.1..";
        let mut board = Board::new(Classic, &line.map(|cell| cell.saturating_sub(b'0')), None);
        let (mut ladder, mut rungs) = (Ladder::new(Score::MAX, true), Vec::new());
        while let Some(deduction) = ladder.next(&mut board, &Stop::NEVER).unwrap() {
            if deduction.technique >= Technique::Nishio {
                let cells = Vec::from_iter((0..81).map(|cell| board.candidates(cell)));
                let request =
                    Request { rung: deduction.technique, wants_proof: true, stop: &Stop::NEVER, crew: &Alone };
                let (shaped, same) = (Shaped::new(&crate::Shape::CLASSIC), Ok(Some(deduction.clone())));
                assert_eq!(Searcher::<_, 12>::default().find(&Classic, &cells, request), same);
                assert_eq!(Searcher::<_, 12>::default().find(&shaped, &cells, request), same);
                if deduction.technique < Technique::NestedChain2 {
                    assert_eq!(Searcher::<_, 64>::default().find(&shaped, &cells, request), same);
                }
                rungs.push(deduction.technique);
            }
            board.apply(&deduction.finding);
        }
        assert!(board.is_full() && rungs.contains(&Technique::NestedChain2));
    }
}
