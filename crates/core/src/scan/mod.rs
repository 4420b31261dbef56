//! Every puzzle of so many clues inside one full grid.
//!
//! A scan is cut into numbered pieces, which any thread may search in any order. What each piece holds, and in what
//! order, depends only on the grid and the count of clues. Files of progress rely on that: see [`LAYOUT`].

mod bands;
mod plain;
#[cfg(test)]
mod tests;

use crate::simd::Engine;
use crate::solver::Solver;
use crate::values::{Error, ErrorKind, Grid, Puzzle, Stop};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// Must change whenever a puzzle could move to another piece.
pub const LAYOUT: u32 = 1;
/// With more clues, a piece of the search by bands has too many puzzles to hold and sort.
const MOST_CLUES_BY_BANDS: usize = 21;

/// One bit for each cell that is a clue.
pub type Clues = u128;

/// Takes the next puzzles.
pub type Keep<'a> = &'a mut dyn FnMut(Vec<Clues>) -> Result<(), Error>;

/// The scan of one grid. Its tables are made by the first thread that needs them.
pub struct Scan {
    grid: Puzzle,
    clues: usize,
    /// The cells that may be clues.
    allowed: Clues,
    method: Method,
}

enum Method {
    Bands(Grid, OnceLock<Result<Box<bands::Plan>, Error>>),
    Plain(OnceLock<Result<Vec<Clues>, Error>>),
}

impl Scan {
    /// `grid` is full and valid.
    pub fn new(grid: Puzzle, clues: usize) -> Result<Self, Error> {
        grid.shape().require_no_rules("its grids scanned")?;
        let Some(unused) = (Clues::BITS as usize).checked_sub(grid.shape().cell_count()) else {
            let reason = format!("only grids up to 11x11 can be scanned, and this one is {}", grid.shape());
            return Err(Error::new(ErrorKind::Unsupported, reason));
        };
        let method = match grid.as_grid().filter(|_| clues <= MOST_CLUES_BY_BANDS) {
            Some(cells) => Method::Bands(*cells, OnceLock::new()),
            None => Method::Plain(OnceLock::new()),
        };
        Ok(Self { clues: clues.min(grid.cells().len() + 1), grid, allowed: Clues::MAX >> unused, method })
    }

    pub fn grid(&self) -> &Puzzle {
        &self.grid
    }

    pub fn pieces(&self) -> usize {
        match self.method {
            Method::Bands(..) => 3 * self.kindred_pieces(),
            Method::Plain(_) => 1 << plain::LEADING_CELLS,
        }
    }

    /// Each run of so many pieces shares what it learns, so it is quickest on one thread.
    pub fn kindred_pieces(&self) -> usize {
        match (&self.method, self.clues) {
            (Method::Plain(_), _) => self.pieces(),
            (_, ..=17) => 32,
            (_, 18) => 128,
            (_, 19) => 4096,
            _ => 65536,
        }
    }

    /// The rough time on one thread. Grids differ tenfold.
    pub fn seconds(&self) -> f64 {
        match self.method {
            Method::Bands(..) if self.clues <= 17 => 0.4 / 6f64.powi(17 - self.clues.max(15) as i32),
            Method::Bands(..) => 0.4 * 20f64.powi(self.clues as i32 - 17),
            Method::Plain(_) => {
                let cells = self.grid.cells().len() as f64;
                (0..self.clues).fold(1e-6, |seconds, taken| seconds * (cells - taken as f64) / (taken + 1) as f64)
            }
        }
    }

    /// The puzzle with those clues.
    pub fn puzzle(&self, clues: Clues) -> Puzzle {
        let puzzle = Puzzle::new(self.grid.shape().clone(), givens(&self.grid, clues));
        puzzle.and_then(|puzzle| puzzle.with_symbols(*self.grid.symbols())).expect("it has the grid's digits")
    }
}

fn givens(grid: &Puzzle, clues: Clues) -> Vec<u8> {
    grid.cells().iter().enumerate().map(|(cell, &digit)| if clues >> cell & 1 == 1 { digit } else { 0 }).collect()
}

/// Searches pieces. Keep one for each thread: it remembers the unavoidable sets that it has learnt.
pub struct Scanner {
    solver: Solver,
    stop: Stop,
    /// The last search by bands, with its scan and its third band.
    last: Option<(Arc<Scan>, usize, bands::Search)>,
}

impl Scanner {
    pub fn new(solver: Solver, stop: Stop) -> Self {
        Self { solver, stop, last: None }
    }

    /// Gives `keep` the puzzles of some pieces, in order. The pieces must be kindred.
    pub fn search(&mut self, scan: &Arc<Scan>, pieces: Range<usize>, keep: Keep<'_>) -> Result<(), Error> {
        let Self { solver, stop, last } = self;
        match &scan.method {
            Method::Plain(sets) => {
                let sets = sets.get_or_init(|| plain::small_sets(&scan.grid, stop)).as_ref().map_err(Error::clone)?;
                let mut search = plain::Search::new(&scan.grid, solver, stop, keep);
                pieces.into_iter().try_for_each(|piece| search.run(sets, scan.allowed, scan.clues, piece))
            }
            Method::Bands(grid, plan) => {
                let plan = plan.get_or_init(|| bands::Plan::new(grid, scan.clues, scan.allowed, stop).map(Box::new));
                let (plan, parts) = (plan.as_ref().map_err(Error::clone)?, scan.kindred_pieces());
                let (third, first) = (pieces.start / parts, pieces.start % parts);
                assert!(first + pieces.len() <= parts, "the pieces are kindred");
                last.take_if(|last| !Arc::ptr_eq(&last.0, scan) || last.1 != third);
                let engine = Engine::new(solver.backend())?;
                let last = last.get_or_insert_with(|| (scan.clone(), third, bands::Search::new(plan, third, engine)));
                let found = last.2.run(plan, first..first + pieces.len(), parts, stop)?;
                keep(found.into_iter().map(|(_, clues)| clues).collect())
            }
        }
    }
}
