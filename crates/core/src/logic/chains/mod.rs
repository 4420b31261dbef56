//! Chains, for 9x9: from static cycles up to the five nested levels.
//!
//! The scale measures the proof that its own search order stumbles on, so the order of every step here matters.
//!
//! | file | its job |
//! | --- | --- |
//! | `set`, `web` | Candidates as numbers and bit sets, and the groups that bind them. |
//! | `links`, `tree`, `paths` | Which static chains exist; cycles and forcing chains. |
//! | `run`, `patterns` | All that follows from one assumption. |
//! | `leads`, `length` | The deductions that runs give, and their sizes. |
//! | `inquiry`, `nesting` | A technique's search, and the searches inside its runs. |
//! | `proof` | A deduction spelt out, for explanations. |

mod inquiry;
mod leads;
mod length;
mod links;
mod nesting;
mod paths;
mod patterns;
mod proof;
mod run;
mod set;
mod tree;
mod web;

use super::{board::Board, finding::Deduction, geometry::Geometry, technique::Technique};
use crate::values::{Error, Stop};
use inquiry::{Host, Inquiry};
use nesting::{Memory, Nest};
use set::Set;
use std::fmt;
use web::Web;

/// Finds chains, in the narrowest sets that hold the grid's candidates. Only pencilmarks need the widest.
#[derive(Default)]
pub(super) enum Chains {
    #[default]
    Unused,
    Narrow(Box<Searcher<4>>),
    Middle(Box<Searcher<6>>),
    Wide(Box<Searcher<12>>),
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
}

impl Chains {
    /// No earlier rung may apply, other than those that need uniqueness.
    pub fn find<G: Geometry>(&mut self, board: &Board<G>, request: Request) -> Result<Option<Deduction>, Error> {
        self.find_in_cells(&std::array::from_fn(|cell| board.candidates(cell) as u16), request)
    }

    fn find_in_cells(&mut self, cells: &[u16; 81], request: Request) -> Result<Option<Deduction>, Error> {
        request.stop.check()?;
        let count: usize = cells.iter().map(|digits| digits.count_ones() as usize).sum();
        let (fits_narrow, fits_middle) = (count <= Set::<4>::CAPACITY, count <= Set::<6>::CAPACITY);
        *self = match self {
            Self::Narrow(searcher) if fits_narrow => return searcher.find(cells, request),
            Self::Middle(searcher) if fits_middle && !fits_narrow => return searcher.find(cells, request),
            Self::Wide(searcher) if !fits_middle => return searcher.find(cells, request),
            _ if fits_narrow => Self::Narrow(Box::default()),
            _ if fits_middle => Self::Middle(Box::default()),
            _ => Self::Wide(Box::default()),
        };
        self.find_in_cells(cells, request)
    }
}

#[derive(Default)]
pub(super) struct Searcher<const W: usize> {
    web: Option<Web<W>>,
    memory: Memory<W>,
}

impl<const W: usize> Searcher<W> {
    fn find(&mut self, cells: &[u16; 81], request: Request) -> Result<Option<Deduction>, Error> {
        let Request { rung, wants_proof, stop } = request;
        if self.web.take_if(|web| !web.serves(cells)).is_some() {
            self.memory.forget();
        }
        let web = &*self.web.get_or_insert_with(|| Web::new(cells));
        let (marks, mut nest) = (web.marks_of_cells(cells), Nest { web, memory: &mut self.memory, stop });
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
    use crate::logic::{geometry::Classic, ladder::Ladder, scale::Score};

    /// Only a hard pencilmark puzzle needs the widest sets, and none has a published rating.
    #[test]
    fn steps_depend_neither_on_the_width_of_sets_nor_on_what_was_kept() {
        let line = b"..1.2.3.....4....56....7...1..2..8...2..8..9...8..5..3...6....47....2.....9.3.1..";
        let mut board = Board::new(Classic, &line.map(|cell| cell.saturating_sub(b'0')), None);
        let (mut ladder, mut rungs) = (Ladder::new(Score::MAX, true), Vec::new());
        while let Some(deduction) = ladder.next(&mut board, &Stop::NEVER).unwrap() {
            if deduction.technique >= Technique::Nishio {
                let cells = std::array::from_fn(|cell| board.candidates(cell) as u16);
                let request = Request { rung: deduction.technique, wants_proof: true, stop: &Stop::NEVER };
                assert_eq!(Searcher::<12>::default().find(&cells, request), Ok(Some(deduction.clone())));
                rungs.push(deduction.technique);
            }
            board.apply(&deduction.finding);
        }
        assert!(board.is_full() && rungs.contains(&Technique::NestedChain2));
    }
}
