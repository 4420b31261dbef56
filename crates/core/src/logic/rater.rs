//! Rating a puzzle: prove its solution unique, then climb the ladder until the grid is full.

use super::geometry::{Classic, Geometry, Shaped};
use super::rating::{Level, Rating};
use super::scale::{Grade, Score};
use super::technique::Technique;
use super::{board::Board, grading, ladder::Ladder, sieve::Sieve, techniques::singles};
use crate::simd::Engine;
use crate::solver::Solver;
use crate::values::{Error, Grid, Limits, Puzzle, Shape, Status, Stop};

/// Fewer grids than this are quicker graded one by one.
const FEWEST_IN_LANES: usize = 6;
const GRIDS_PER_POLL: usize = 256;

/// Rates and grades puzzles of any shape on the whole scale of Sudoku Explainer 1.2.1, or up to a cap.
///
/// An ordinary 9x9 takes under a millisecond, and the hardest under a second; pencilmarks and larger shapes can take far
/// longer. Keep one rater for each thread.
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
    /// The latest shape, unless that is the 9x9.
    shaped: Option<(Shape, Shaped)>,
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
        Self { ladder, stop: Stop::NEVER, solver: None, shaped: None }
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

    /// Lets spare threads help with one hard puzzle, which changes no result.
    #[doc(hidden)]
    pub fn with_crew(mut self, crew: std::sync::Arc<dyn crate::crew::Crew>) -> Self {
        self.ladder.crew = Some(crew);
        self
    }

    /// Rates a puzzle with givens or pencilmarks.
    ///
    /// # Errors
    /// [`ErrorKind::Stopped`](crate::ErrorKind::Stopped), and [`Unsupported`](crate::ErrorKind::Unsupported) for
    /// further rules, which have only a [grade](Rater::grade_unique).
    pub fn rate(&mut self, puzzle: &Puzzle) -> Result<Rating, Error> {
        let status = self.solver().solve(puzzle, Limits::UNIQUE).status();
        self.rate_with_status(status, puzzle.shape(), puzzle.cells(), puzzle.pencilmarks())
    }

    /// As [`Rater::rate`]. A grid with a value above 9 is [`Status::Invalid`].
    pub fn rate_grid(&mut self, grid: &Grid) -> Result<Rating, Error> {
        let status = self.solver().solve_grid(grid, Limits::UNIQUE).status();
        self.rate_with_status(status, &Shape::CLASSIC, grid, None)
    }

    fn solver(&mut self) -> &mut Solver {
        self.solver.get_or_insert_with(|| Solver::new().with_stop(self.stop.clone()))
    }

    fn rate_with_status(
        &mut self,
        status: Status,
        shape: &Shape,
        cells: &[u8],
        marks: Option<&[u64]>,
    ) -> Result<Rating, Error> {
        self.stop.check()?;
        Ok(Rating::without_numbers(match status {
            Status::Unique => return self.rate_and_grade(shape, cells, marks),
            Status::Multiple => Level::Multiple,
            Status::Unsolvable => Level::Unsolvable,
            _ => Level::Invalid,
        }))
    }

    fn rate_and_grade(&mut self, shape: &Shape, cells: &[u8], marks: Option<&[u64]>) -> Result<Rating, Error> {
        let rating = self.rate_unique_to(Extent::Whole, shape, cells, marks)?;
        let grade = match rating.er() {
            Some(er) if er <= Grade::CAP => Some(Grade::of(er)),
            _ if self.ladder.cap >= Grade::CAP => Some(self.grade_unique(shape, cells, marks)?),
            _ => None,
        };
        Ok(Rating { grade, ..rating })
    }

    /// The grade of a puzzle that is known to have exactly one solution, whatever the cap. It is quicker than a rating.
    pub fn grade_unique(&mut self, shape: &Shape, cells: &[u8], marks: Option<&[u64]>) -> Result<Grade, Error> {
        self.stop.check()?;
        match self.tables_for(shape) {
            None => Ok(grading::grade(Board::new(Classic, cells, marks), Grade::Hard, true)),
            Some(shaped) if !shape.rules().is_empty() => {
                Ok(grading::grade_under_rules(shape, Board::new(shaped, cells, marks), Grade::Hard))
            }
            Some(shaped) => Ok(grading::grade(Board::new(shaped, cells, marks), Grade::Hard, true)),
        }
    }

    /// As [`Rater::grade_unique`] for each of many 9x9 grids, and quicker.
    #[doc(hidden)]
    pub fn grade_grids(&mut self, grids: &[Grid]) -> Result<Vec<Grade>, Error> {
        if grids.len() < FEWEST_IN_LANES {
            return grids.iter().map(|grid| self.grade_unique(&Shape::CLASSIC, grid, None)).collect();
        }
        let mut grades = Vec::with_capacity(grids.len());
        for grids in grids.chunks(GRIDS_PER_POLL) {
            self.stop.check()?;
            Engine::best().enter(Sieve { grids, grades: &mut grades });
        }
        Ok(grades)
    }

    /// Whether the techniques of a grade finish a puzzle that has a solution, and so prove it unique.
    pub(crate) fn is_solved_within(&mut self, grade: Grade, shape: &Shape, cells: &[u8]) -> bool {
        let shaped = self.tables_for(shape).unwrap_or_else(|| Shaped::new(shape));
        let board = Board::new(shaped, cells, None);
        match shape.rules() {
            [] => grading::grade(board, grade, false) <= grade,
            _ => grading::grade_under_rules(shape, board, grade) <= grade,
        }
    }

    /// For a puzzle that is known to have exactly one solution. Only the numbers that `extent` is enough for mean
    /// anything, and there is no grade.
    #[doc(hidden)]
    pub fn rate_unique_to(
        &mut self,
        extent: Extent,
        shape: &Shape,
        cells: &[u8],
        marks: Option<&[u64]>,
    ) -> Result<Rating, Error> {
        shape.require_no_rules("ratings")?;
        match self.tables_for(shape) {
            None => self.climb(extent, Board::new(Classic, cells, marks)),
            Some(shaped) => self.climb(extent, Board::new(shaped, cells, marks)),
        }
    }

    /// `None` for a 9x9, whose tables are constant.
    fn tables_for(&mut self, shape: &Shape) -> Option<Shaped> {
        if !self.shaped.as_ref().map_or(shape.is_classic(), |(latest, _)| latest == shape) {
            self.shaped = (!shape.is_classic()).then(|| (shape.clone(), Shaped::new(shape)));
            self.ladder.forget();
        }
        self.shaped.as_ref().map(|(_, shaped)| shaped.clone())
    }

    fn climb<G: Geometry>(&mut self, extent: Extent, mut board: Board<G>) -> Result<Rating, Error> {
        let (mut hardest, mut technique) = (Score::default(), None);
        let (mut ep, mut ed) = (None, None);
        while !board.is_full() {
            let Some(deduction) = self.ladder.next(&mut board, &self.stop)? else {
                let reach = self.ladder.reach(&board);
                if reach < Score::MAX {
                    return Ok(Rating { level: Level::Beyond(reach), ep, ed, grade: None });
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
        let [ep, ed] = [ep, ed].map(|score| score.or(Some(hardest)));
        Ok(Rating { level: Level::Rated(hardest, technique), ep, ed, grade: None })
    }
}
