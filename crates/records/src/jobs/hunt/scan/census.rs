//! What a list lacks of the puzzles in its own solution grids.

use super::sweep::{sweep, warn_if_long};
use crate::pipeline::Pipeline;
use foldhash::HashSet;
use lanedoku_core::scan::Scan;
use lanedoku_core::symmetry::{Canonizer, Class, ClassSet};
use lanedoku_core::{Error, Grid, Puzzle, count_clues};

const STEPS_PER_GRID: usize = 96;

/// The classes of a list. `Place` says where a record stands.
pub(crate) struct Census<Place> {
    canonizer: Canonizer,
    listed: ClassSet,
    seen: HashSet<(Class, usize)>,
    /// Each class of solutions, for each count of clues, with its first record.
    grids: Vec<(Grid, usize, Place)>,
}

impl<Place: Sync> Census<Place> {
    pub fn new() -> Self {
        Self { canonizer: Canonizer::new(), listed: ClassSet::new(), seen: HashSet::default(), grids: Vec::new() }
    }

    pub fn add(&mut self, puzzle: &Grid, solution: &Grid, place: Place) {
        if self.listed.insert(&self.canonizer.canon(puzzle)) {
            let clues = count_clues(puzzle);
            if self.seen.insert((Class::from(&self.canonizer.canon(solution)), clues)) {
                self.grids.push((*solution, clues, place));
            }
        }
    }

    /// The first record of each grid that [`Census::each_missing`] scans.
    pub fn places(&self) -> impl Iterator<Item = &Place> {
        self.grids.iter().map(|grid| &grid.2)
    }

    /// Shows `missing` one puzzle of each class that is not listed, as it lies in the solution of the record at `Place`.
    pub fn each_missing(
        &mut self,
        pipeline: &Pipeline,
        mut missing: impl FnMut(&Place, Puzzle) + Send,
    ) -> Result<(), Error> {
        let Self { canonizer, listed, grids, .. } = self;
        let scan_of = |(grid, clues, _): &(Grid, usize, Place)| {
            Puzzle::try_from(grid).and_then(|grid| Scan::new(grid, *clues)).expect("any full 9x9 can be scanned")
        };
        let seconds = grids.iter().map(|grid| scan_of(grid).seconds()).sum();
        warn_if_long(pipeline, seconds, None);
        pipeline.observer().started("scanning the solution grids", Some((STEPS_PER_GRID * grids.len()) as u64));
        let scans = grids.iter().enumerate().map(|(number, grid)| (number, scan_of(grid), 0));
        let ended = sweep(pipeline, scans, seconds, |swept| {
            for puzzle in swept.puzzles.iter().map(|&clues| swept.scan.puzzle(clues)) {
                if listed.insert(&canonizer.canon(puzzle.as_grid().expect("it lies in a 9x9"))) {
                    missing(&grids[swept.number].2, puzzle);
                }
            }
            let (pieces, all) = (swept.pieces, swept.scan.pieces());
            let steps = STEPS_PER_GRID * pieces.end / all - STEPS_PER_GRID * pieces.start / all;
            pipeline.observer().advanced(steps as u64, (pieces.end == all).into());
            Ok(())
        });
        pipeline.observer().finished();
        ended
    }
}
