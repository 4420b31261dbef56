//! Runs puzzles of any shape through the lane search that suits them, and keeps its memory between calls.

use super::lanes::{Classic, General, Geometry, MAX_SIDE, Request, Scout, Starts, Visitor, Workspace};
use crate::simd::Engine;
use crate::values::{Grid, Limits, Outcome, Shape};

/// How long the lanes keep at one puzzle.
#[derive(Clone, Copy, PartialEq)]
pub struct Patience {
    /// A puzzle is left undecided after this many guesses,
    pub guesses: u64,
    /// unless it has this many solutions by then.
    pub fruitful: u64,
}

impl Patience {
    pub const ENDLESS: Self = Self { guesses: u64::MAX, fruitful: 0 };
}

/// What is asked of the lanes.
pub struct Order<'a, 'v> {
    pub limits: Limits,
    pub patience: Patience,
    pub visitor: Option<Visitor<'v>>,
    /// Asked at fixed intervals of work, a few milliseconds apart, whether to stop.
    pub poll: Option<&'a dyn Fn() -> bool>,
}

impl<'a, 'v> Order<'a, 'v> {
    fn request(self, workspace: &'a mut Workspace) -> Request<'a, 'v> {
        let Self { limits, patience: Patience { guesses, fruitful }, visitor, poll } = self;
        Request { workspace, limits, patience: guesses, fruitful, visitor, stop: poll }
    }
}

/// Room for the outcomes of one search.
#[derive(Default)]
pub struct Outcomes {
    classic: Vec<Outcome>,
    general: Vec<Outcome<[u8; MAX_SIDE * MAX_SIDE]>>,
}

impl Outcomes {
    /// `shape` is that of the search.
    pub fn get(&self, shape: &Shape, index: usize) -> Outcome<&[u8]> {
        if shape.is_classic() {
            self.classic[index].with_cells(&self.classic[index].cells[..])
        } else {
            self.general[index].with_cells(&self.general[index].cells[..shape.cell_count()])
        }
    }
}

/// The lane searches of one back end. Each returns whether the poll or the visitor ended it.
pub struct InLanes {
    pub engine: Engine,
    workspace: Workspace,
    scout: Box<Scout>,
    /// The tables of the last shape that needed any.
    geometry: Option<(Shape, Geometry)>,
}

impl InLanes {
    pub fn new(engine: Engine) -> Self {
        Self { engine, workspace: Workspace::default(), scout: Box::default(), geometry: None }
    }

    pub fn search_grids(&mut self, grids: &[Grid], order: Order<'_, '_>, outcomes: &mut [Outcome]) -> bool {
        let are_short = order.limits.max_solutions <= 2;
        let engine = if are_short { self.engine.for_searches(grids.len()) } else { self.engine };
        engine.enter(Classic {
            starts: Starts::Grids(grids),
            request: order.request(&mut self.workspace),
            scout: &mut self.scout,
            outcomes,
        })
    }

    /// `sets` holds each cell's candidates, puzzle after puzzle.
    pub fn search(&mut self, shape: &Shape, sets: &[u16], order: Order<'_, '_>, outcomes: &mut Outcomes) -> bool {
        let (count, request) = (sets.len() / shape.cell_count(), order.request(&mut self.workspace));
        if shape.is_classic() {
            outcomes.classic.resize(count, Outcome::default());
            let outcomes = &mut outcomes.classic;
            return self.engine.enter(Classic {
                starts: Starts::Candidates(sets),
                request,
                scout: &mut self.scout,
                outcomes,
            });
        }
        self.geometry.take_if(|(known, _)| known != shape);
        let (_, geometry) = self.geometry.get_or_insert_with(|| (shape.clone(), Geometry::new(shape)));
        outcomes.general.resize(count, Outcome::undecided([0; _]));
        self.engine.enter(General { geometry, starts: sets, request, outcomes: &mut outcomes.general })
    }
}
