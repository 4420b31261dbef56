//! The work that measures share: each batch is solved, put in canonical form and rated at most once.

use super::column::Column;
use crate::batches::answers::{Answer, Answers, undecided};
use crate::batches::{Batch, Content, Record, Value};
use crate::jobs::{ExplainOptions, dataset::solution_form};
use lanedoku_core::counting::{CountOptions, Counter};
use lanedoku_core::hunt::{Minimality, Prober, Verdict};
use lanedoku_core::logic::{Extent, Grade, Rater, Rating, Score};
use lanedoku_core::solver::Solver;
use lanedoku_core::symmetry::{Canonizer, Form, GridPlacer};
use lanedoku_core::{Error, ErrorKind, Limits, Puzzle, Shape, Status, Stop};
use std::num::{NonZeroU64, NonZeroU128};

/// How far measures go.
#[derive(Clone, Debug, Default)]
pub struct MeasureOptions {
    /// Count `solutions` only up to this. A count that reaches it is the text `N+`.
    pub limit: Option<NonZeroU64>,
    /// Follow a rating only up to this. One above it is text, such as `>7.0`, and has no technique.
    pub max: Option<Score>,
    /// Give a puzzle up as `undecided` rather than guess more often than this in one search.
    pub max_guesses: Option<u64>,
}

/// One thread's engines. Those that take long to make are made on first use.
pub(super) struct Tools {
    pub options: MeasureOptions,
    pub stop: Stop,
    pub answers: Answers,
    canonizer: Option<Canonizer>,
    placer: GridPlacer,
    prober: Option<Prober>,
    counter: Option<Counter>,
    minimality: Minimality,
}

impl Tools {
    pub fn new(options: &MeasureOptions, solver: Solver, stop: Stop) -> Self {
        let (options, answers) = (options.clone(), Answers::new(solver));
        let (placer, minimality) = Default::default();
        Self { options, stop, answers, canonizer: None, placer, prober: None, counter: None, minimality }
    }

    /// The form of a record's cells after `change`. It is `None` for a record that has none, and once it is time to
    /// stop, which the measurer then reports.
    fn form(&mut self, record: Record<'_>, change: Option<fn(u8) -> u8>) -> Option<Form> {
        let (shape, cells) = match record.content() {
            Content::Grid(grid) => (&Shape::CLASSIC, &grid[..]),
            Content::Puzzle(puzzle) if puzzle.pencilmarks().is_none() => (puzzle.shape(), puzzle.cells()),
            _ => return None,
        };
        let changed = change.map(|change| Vec::from_iter(cells.iter().copied().map(change)));
        self.canonizer
            .get_or_insert_with(Canonizer::new)
            .form(shape, changed.as_deref().unwrap_or(cells), &self.stop)
            .ok()
    }

    fn max_guesses(&self) -> u64 {
        self.options.max_guesses.unwrap_or(u64::MAX)
    }
}

/// What has been found out about one batch so far.
pub(super) struct Work<'a> {
    tools: &'a mut Tools,
    pub batch: &'a Batch,
    /// Ratings above this need not be told apart.
    pub cap: Score,
    pub undecided: Vec<Error>,
    /// Whether values are to be shown, and not only compared with the numbers that set their limits.
    pub marks_bounds: bool,
    is_solved: bool,
    forms: Option<Vec<Option<Form>>>,
    solution_forms: Option<Vec<Option<Form>>>,
    ratings: Option<(Extent, Score, Vec<Option<Rating>>)>,
}

impl<'a> Work<'a> {
    pub fn new(tools: &'a mut Tools, batch: &'a Batch, cap: Score) -> Self {
        let (undecided, forms, solution_forms, ratings) = Default::default();
        Self { tools, batch, cap, undecided, marks_bounds: false, is_solved: false, forms, solution_forms, ratings }
    }

    /// The batch, solved far enough to prove uniqueness.
    pub fn answers(&mut self) -> &Answers {
        if !std::mem::replace(&mut self.is_solved, true) {
            let limits = Limits::UNIQUE.with_max_guesses(self.tools.max_guesses());
            self.tools.answers.solve(self.batch, limits);
            if self.tools.options.max_guesses.is_some() {
                self.undecided.extend(self.tools.answers.of(self.batch).filter_map(|answer| answer.undecided()));
            }
        }
        &self.tools.answers
    }

    pub fn count_solutions(&mut self, column: &mut Column) -> Result<(), Error> {
        let (batch, limit) = (self.batch, self.tools.options.limit.map_or(i128::MAX as u128, |it| it.get().into()));
        let goes_on = |answer: &Answer<'_>| answer.status() == Status::Multiple && limit > 2;
        let open = self.answers().of(batch).filter(goes_on).filter_map(|answer| answer.record.to_puzzle().ok());
        let open = Vec::from_iter(open);
        let options = CountOptions { limit: NonZeroU128::new(limit), max_guesses: self.tools.options.max_guesses };
        let Tools { answers, counter, stop, .. } = &mut *self.tools;
        let counter = counter.get_or_insert_with(|| Counter::new().with_stop(stop.clone()));
        let mut counts = counter.count_puzzles(&open, &options)?.into_iter();
        for answer in answers.of(batch) {
            let further = goes_on(&answer).then(|| counts.next()).flatten();
            if let Some(count) = further.filter(|count| count.status() == Status::Undecided) {
                self.undecided.push(undecided(count.guesses()).at_line(answer.record.line()));
            }
            let (status, count) = further
                .map_or((answer.status(), answer.outcome.count.into()), |count| (count.status(), count.solutions()));
            // The first search proves a count of one, whatever the limit.
            let is_capped = status == Status::Multiple && count >= limit;
            column.push(match status {
                Status::Invalid | Status::Undecided => Value::Null,
                _ if is_capped && self.marks_bounds => Value::Text(format!("{limit}+").into()),
                _ => Value::Integer(count.min(limit) as i128),
            });
        }
        Ok(())
    }

    pub fn judge_minimality(&mut self, column: &mut Column) {
        self.answers();
        let (max_guesses, Tools { answers, minimality, .. }) = (self.tools.max_guesses(), &mut *self.tools);
        let is_tried = Vec::from_iter(answers.of(self.batch).map(|answer| {
            match (answer.record.content(), answer.solution()) {
                (Content::Grid(grid), Some(solution)) => minimality.add_givens(&Shape::CLASSIC, grid, solution),
                (Content::Puzzle(puzzle), Some(solution)) => minimality.add(puzzle, solution),
                _ => return false,
            }
            true
        }));
        let mut verdicts = minimality.judge(&mut answers.solver, max_guesses);
        for (record, is_tried) in self.batch.iter().zip(is_tried) {
            column.push(match is_tried.then(|| verdicts.next()).flatten() {
                Some(Verdict::Undecided(_)) => {
                    self.undecided.push(undecided(max_guesses).at_line(record.line()));
                    None
                }
                verdict => verdict.map(|verdict| matches!(verdict, Verdict::Minimal)),
            });
        }
    }

    /// The form of each plain puzzle with boxes.
    pub fn forms(&mut self) -> &[Option<Form>] {
        self.forms.get_or_insert_with(|| self.batch.iter().map(|record| self.tools.form(record, None)).collect())
    }

    /// The form of the solution of each unique puzzle with boxes.
    pub fn solution_forms(&mut self) -> &[Option<Form>] {
        self.answers();
        let Tools { answers, canonizer, stop, .. } = &mut *self.tools;
        self.solution_forms.get_or_insert_with(|| {
            let canonizer = canonizer.get_or_insert_with(Canonizer::new);
            answers.of(self.batch).map(|answer| solution_form(&answer, canonizer, stop).ok().flatten()).collect()
        })
    }

    pub fn place_in_solutions(&mut self, column: &mut Column) {
        self.solution_forms();
        for (record, form) in self.batch.iter().zip(self.solution_forms.iter().flatten()) {
            let both = record.grid().zip(form.as_ref().and_then(Form::classic));
            let placed = both.map(|(grid, form)| self.tools.placer.place(grid, form));
            column.push_grid(placed.as_ref().map(|grid| &grid[..]), None);
        }
    }

    pub fn pattern_of(&mut self, record: Record<'_>) -> Option<Form> {
        self.tools.form(record, Some(|cell| cell.min(1)))
    }

    /// The ratings of each unique puzzle, followed at least as far as `extent` and `cap`.
    pub fn ratings(&mut self, extent: Extent, cap: Score) -> Result<&[Option<Rating>], Error> {
        if !self.ratings.as_ref().is_some_and(|known| known.0 >= extent && known.1 >= cap) {
            let (batch, mut rater) = (self.batch, Rater::new().with_cap(cap).with_stop(self.tools.stop.clone()));
            let puzzles = self.answers().of(batch).map(|answer| answer.unique_puzzle());
            let puzzles = puzzles.map(|puzzle| puzzle.filter(|(shape, ..)| shape.rules().is_empty()));
            let mut rate = |(shape, cells, marks)| rater.rate_unique_to(extent, shape, cells, marks);
            let ratings = puzzles.map(|puzzle| puzzle.map(&mut rate).transpose()).collect::<Result<_, _>>()?;
            self.ratings = Some((extent, cap, ratings));
        }
        Ok(self.ratings.as_ref().map_or(&[], |known| &known.2))
    }

    /// The grade of each unique puzzle.
    pub fn grades(&mut self) -> Result<Vec<Option<Grade>>, Error> {
        let (batch, mut rater) = (self.batch, Rater::new().with_stop(self.tools.stop.clone()));
        self.answers().grades(batch, &mut rater)
    }

    /// The steps that lead to a solution, a line each.
    pub fn steps(&mut self, column: &mut Column) {
        let max_guesses = self.tools.options.max_guesses;
        let options = ExplainOptions { path: true, max: self.tools.options.max, max_guesses, ..Default::default() };
        for record in self.batch.iter() {
            let Ok(puzzle) = record.to_puzzle() else {
                column.push(Value::Null);
                continue;
            };
            let mut explanation = options.explanation(&puzzle, &self.tools.stop);
            column.push_text(&Vec::from_iter(explanation.by_ref().map(|step| step.to_string())).join("\n"));
            let gave_up = max_guesses.filter(|_| explanation.status() == Status::Undecided);
            self.undecided.extend(gave_up.map(|guesses| undecided(guesses).at_line(record.line())));
        }
    }

    /// Fills `column` with what `probe` finds for each unique puzzle and its solution.
    pub fn probe_unique(
        &mut self,
        column: &mut Column,
        probe: impl Fn(&mut Prober, &Puzzle, &[u8], &Stop) -> Result<Option<u32>, Error>,
    ) -> Result<(), Error> {
        self.answers();
        self.prober();
        let Tools { answers, prober, stop, .. } = &mut *self.tools;
        let prober = prober.as_mut().expect("it was just made");
        for answer in answers.of(self.batch) {
            let unique = answer.solution().zip(answer.record.to_puzzle().ok().filter(|it| it.rules().is_empty()));
            column.push(match unique.map_or(Ok(None), |(solution, puzzle)| probe(prober, &puzzle, solution, stop)) {
                Err(error) if error.kind() == ErrorKind::Limit => {
                    self.undecided.push(error.at_line(answer.record.line()));
                    None
                }
                found => found?.map(u64::from),
            });
        }
        Ok(())
    }

    /// Braid ratings above this need not be told apart. Only a test can do without them.
    pub fn longest_braid(&self) -> u32 {
        if self.marks_bounds || self.cap == Score::MAX { u32::MAX } else { self.cap.value() as u32 }
    }

    pub fn prober(&mut self) -> &mut Prober {
        let max_guesses = self.tools.max_guesses();
        self.tools
            .prober
            .get_or_insert_with(|| Prober::beside(&self.tools.answers.solver).with_max_guesses(max_guesses))
    }
}
