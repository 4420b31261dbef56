//! Rating a puzzle: prove its solution unique, then climb the ladder until the grid is full.

use super::rating::{Level, Rating};
use super::technique::Technique;
use super::{board::Board, geometry::Classic, ladder::Ladder, scale::Score, techniques::singles};
use crate::solver::Solver;
use crate::values::{Error, Grid, Limits, Puzzle, Status, Stop};

/// Rates 9x9 puzzles on the whole scale of Sudoku Explainer 1.2.1, or up to a cap.
///
/// An ordinary puzzle takes under a millisecond, and the hardest under a second; pencilmarks can take far longer.
/// Keep one rater for each thread.
///
/// ```
/// # use lanedoku_core as lanedoku;
/// use lanedoku::logic::{Grade, Rater};
/// let puzzle = "...456..9..6.......891..45.2.........7..9.....35......397...5.......4.72.....5361".parse()?;
/// let rating = Rater::new().rate(&puzzle)?;
/// assert_eq!((format!("{rating:#}").as_str(), rating.grade()), ("2.0/1.2/1.2", Some(Grade::Medium)));
/// assert_eq!(Rater::new().with_cap("1.5".parse()?).rate(&puzzle)?.to_string(), ">1.5");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Rater {
    ladder: Ladder,
    stop: Stop,
    /// Made when first needed: callers that have proved uniqueness never pay for one.
    solver: Option<Solver>,
}

/// How far a puzzle is followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Extent {
    /// Enough for ED.
    FirstStep,
    /// Enough for EP and ED.
    FirstCell,
    Whole,
}

impl Default for Rater {
    fn default() -> Self {
        Self::new()
    }
}

impl Rater {
    /// A rater for the whole scale.
    pub fn new() -> Self {
        let mut ladder = Ladder::new(Score::MAX, true);
        ladder.wants_proofs = false;
        Self { ladder, stop: Stop::NEVER, solver: None }
    }

    /// Gives a puzzle up as soon as it is known to rate above `cap`, which saves the work of the harder techniques.
    pub fn with_cap(mut self, cap: Score) -> Self {
        self.ladder.cap = cap;
        self
    }

    /// Asks `stop` every few milliseconds.
    pub fn with_stop(self, stop: Stop) -> Self {
        Self { stop, solver: None, ..self }
    }

    /// Rates a puzzle with givens or pencilmarks. Any shape but 9x9 with 3x3 boxes is [`Status::Invalid`].
    ///
    /// # Errors
    /// Only [`ErrorKind::Stopped`](crate::ErrorKind::Stopped).
    pub fn rate(&mut self, puzzle: &Puzzle) -> Result<Rating, Error> {
        if !puzzle.shape().is_classic() {
            return Ok(Rating::without_numbers(Level::Invalid));
        }
        let status = self.solver().solve(puzzle, Limits::UNIQUE).status();
        self.rate_with_status(status, puzzle.cells(), puzzle.pencilmarks())
    }

    /// As [`Rater::rate`]. A grid with a value above 9 is [`Status::Invalid`].
    pub fn rate_grid(&mut self, grid: &Grid) -> Result<Rating, Error> {
        let status = self.solver().solve_grid(grid, Limits::UNIQUE).status();
        self.rate_with_status(status, grid, None)
    }

    fn solver(&mut self) -> &mut Solver {
        self.solver.get_or_insert_with(|| Solver::new().with_stop(self.stop.clone()))
    }

    fn rate_with_status(&mut self, status: Status, cells: &[u8], marks: Option<&[u64]>) -> Result<Rating, Error> {
        self.stop.check()?;
        Ok(Rating::without_numbers(match status {
            Status::Unique => return self.rate_unique(cells, marks),
            Status::Multiple => Level::Multiple,
            Status::Unsolvable => Level::Unsolvable,
            _ => Level::Invalid,
        }))
    }

    /// For the 81 cells, and any pencilmarks, of a puzzle that is known to have exactly one solution.
    pub fn rate_unique(&mut self, cells: &[u8], pencilmarks: Option<&[u64]>) -> Result<Rating, Error> {
        self.rate_unique_to(Extent::Whole, cells, pencilmarks)
    }

    /// As [`Rater::rate_unique`], but only the numbers that `extent` is enough for mean anything.
    pub fn rate_unique_to(
        &mut self,
        extent: Extent,
        cells: &[u8],
        pencilmarks: Option<&[u64]>,
    ) -> Result<Rating, Error> {
        let mut board = Board::new(Classic, cells, pencilmarks);
        let (mut hardest, mut technique) = (Score::default(), None);
        let (mut ep, mut ed) = (None, None);
        while !board.is_full() {
            let Some(deduction) = self.ladder.next(&mut board, &self.stop)? else {
                if self.ladder.cap < Score::MAX {
                    return Ok(Rating { level: Level::Beyond(self.ladder.cap), ep, ed });
                }
                (hardest, technique) = (Score::MAX, None);
                break;
            };
            board.apply(&deduction.finding);
            if deduction.score > hardest {
                (hardest, technique) = (deduction.score, Some(deduction.technique));
            }
            ed = ed.or(Some(hardest));
            ep = ep.or(deduction.finding.placement.map(|_| hardest));
            if extent == Extent::FirstStep || extent == Extent::FirstCell && ep.is_some() {
                break;
            }
            // Singles lead to the same grid in any order, and from here on they change none of the numbers.
            if ep.is_some() && hardest >= Technique::HiddenSingleInBox.lowest_score() {
                singles::fill_all(&mut board, hardest);
            }
        }
        Ok(Rating { level: Level::Rated(hardest, technique), ep: ep.or(Some(hardest)), ed: ed.or(Some(hardest)) })
    }
}
