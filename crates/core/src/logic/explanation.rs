//! The course of an explanation: deduce, guess when stuck, and go back until every case is settled.

use super::board::{Board, DeadEnd};
use super::finding::{Deduction, Detail, Finding, Placement};
use super::further::{self, Look, Ruling};
use super::guess::{self, Guess};
use super::step::{Step, StepKind};
use super::technique::Technique;
use super::{bits::members, geometry::Shaped, ladder::Ladder, lookahead::Lookahead, scale::Score, words::Words};
use crate::solver::find_clash;
use crate::values::{Error, Puzzle, Status, Stop};
use std::iter::FusedIterator;

/// Above this side, one step with chains, or the proof of uniqueness before it, can take minutes.
const LARGEST_WITH_CHAINS: usize = 16;

/// Solves a puzzle of any shape as a person would, easiest technique first.
///
/// Under further rules, a step may rest on one of them, and no technique above [`Score::BASIC`] is used.
///
/// When no technique applies, it guesses, and later tries the other cases too, so that the steps prove whether the
/// solution is unique. Each step is worked out only when it is asked for, and memory does not grow with the number of
/// steps. A hard puzzle can take very many: stop iterating, or set [`Explanation::with_max_guesses`].
///
/// ```
/// # use lanedoku_core as lanedoku;
/// use lanedoku::{Puzzle, Shape, Status, logic};
/// let puzzle = Puzzle::new(Shape::with_side(4)?, [1, 0, 0, 0, 0, 0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 4])?;
/// let mut explanation = logic::explain(&puzzle).with_max_guesses(1_000);
/// for step in &mut explanation {
///     println!("{step}");
/// }
/// assert_eq!(explanation.status(), Status::Unique);
/// assert_eq!(puzzle.symbols().spell(&explanation.solutions()[0]), "1243342143122134");
/// # Ok::<(), lanedoku::Error>(())
/// ```
pub fn explain(puzzle: &Puzzle) -> Explanation {
    let mut ladder = Ladder::new(Score::BASIC, false);
    ladder.knows_turbots = true;
    Explanation {
        puzzle: puzzle.clone(),
        board: Board::new(Shaped::new(puzzle.shape()), puzzle.cells(), puzzle.pencilmarks()),
        ladder,
        lookahead: Lookahead::default(),
        cap: if puzzle.shape().side() <= LARGEST_WITH_CHAINS { Score::READABLE } else { Score::BASIC },
        route: Route::EveryCase,
        max_guesses: u64::MAX,
        guesses: 0,
        open_guesses: Vec::new(),
        solutions: Vec::new(),
        rests_on_uniqueness: false,
        phase: Phase::CheckGivens,
    }
}

/// The steps that [`explain`] takes, as an iterator. The last one is a [`StepKind::Conclusion`], unless it is a
/// [hint](Self::until_next_cell). Choose the settings before taking a step.
#[derive(Clone, Debug)]
pub struct Explanation {
    puzzle: Puzzle,
    board: Board,
    ladder: Ladder,
    lookahead: Lookahead,
    cap: Score,
    route: Route,
    max_guesses: u64,
    guesses: u64,
    open_guesses: Vec<OpenGuess>,
    solutions: Vec<Vec<u8>>,
    /// Whether a step took for granted that the solution is unique, so that the steps do not prove it.
    rests_on_uniqueness: bool,
    phase: Phase,
}

/// Which steps are taken. Each is a part of the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Route {
    EveryCase,
    Path,
    Hint,
}

#[derive(Clone, Debug)]
struct OpenGuess {
    guess: Guess,
    board_before: Board,
    solutions_before: usize,
}

#[derive(Clone, Copy, Debug)]
enum Phase {
    CheckGivens,
    Advance,
    /// The case in hand has ended, in a solution or a contradiction.
    Retreat,
    Done(Status),
}

impl Explanation {
    /// Conclude with [`Status::Undecided`] rather than guess more often than this.
    pub fn with_max_guesses(self, guesses: u64) -> Self {
        Self { max_guesses: guesses, ..self }
    }

    /// Takes no step that rates above `cap`, and guesses instead. The default is [`Score::READABLE`], or
    /// [`Score::BASIC`] above side 16. [`Score::MAX`] allows every technique.
    ///
    /// ```
    /// # use lanedoku_core as lanedoku;
    /// use lanedoku::logic::{Score, StepKind, explain};
    /// let puzzle = ".3.....6.....42..56.2.5...17...8..4.......7.2.....5.....6.....85...17...1.3....7.".parse()?;
    /// for step in explain(&puzzle).with_cap(Score::MAX) {
    ///     assert_ne!(step.kind(), StepKind::Guess);
    ///     println!("{step:#}");
    /// }
    /// # Ok::<(), lanedoku::Error>(())
    /// ```
    pub fn with_cap(self, cap: Score) -> Self {
        Self { cap, ..self }
    }

    /// Uses only the techniques that [count for ratings](super::Technique::counts_for_ratings), so that the hardest
    /// step is the one that gives a puzzle its ER.
    pub fn rated_techniques_only(mut self) -> Self {
        self.ladder.knows_turbots = false;
        self
    }

    /// Asks `stop` every few milliseconds, and concludes with [`Status::Undecided`] once it says so.
    pub fn with_stop(self, stop: Stop) -> Self {
        Self { lookahead: Lookahead::new(stop), ..self }
    }

    /// Takes only steps that lead to a solution. The solver makes every guess a right one, and gives the verdict.
    pub fn path_only(self) -> Self {
        Self { route: self.route.max(Route::Path), ..self }
    }

    /// One hint: the [path](Self::path_only) up to the next filled cell, with no conclusion. A grid that is full or
    /// has no solution gets the conclusion instead.
    pub fn until_next_cell(self) -> Self {
        Self { route: Route::Hint, ..self }
    }

    /// The puzzle that is being explained.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The verdict, which is [`Status::Undecided`] until the last step.
    pub fn status(&self) -> Status {
        if let Phase::Done(status) = self.phase { status } else { Status::Undecided }
    }

    /// The solutions reached so far: at most two.
    pub fn solutions(&self) -> &[Vec<u8>] {
        &self.solutions
    }

    fn step(&self, kind: StepKind, finding: &Finding, reason: impl Into<String>) -> Step {
        Step::new(kind, &self.puzzle, finding, reason.into())
    }

    fn take_step(&mut self) -> Result<Step, Error> {
        self.lookahead.stop().check()?;
        let step = match self.phase {
            Phase::CheckGivens => self.check_givens()?,
            Phase::Advance => self.advance()?,
            _ => self.retreat()?,
        };
        if self.route == Route::Hint && step.placement().is_some() {
            self.phase = Phase::Done(self.lookahead.status(&self.puzzle)?);
        }
        Ok(step)
    }

    fn check_givens(&mut self) -> Result<Step, Error> {
        if let Some(clash) = find_clash(self.puzzle.shape(), self.puzzle.symbols(), self.puzzle.cells()) {
            self.phase = Phase::Retreat;
            return Ok(self.step(StepKind::Contradiction, &Finding::default(), clash.to_string()));
        }
        // A player who has made a mistake needs to hear that, and not what follows from it.
        if self.route == Route::Hint && self.lookahead.status(&self.puzzle)? == Status::Unsolvable {
            return Ok(self.conclude(Status::Unsolvable, "the puzzle has no solution, so no hint would help"));
        }
        self.phase = Phase::Advance;
        self.advance()
    }

    fn advance(&mut self) -> Result<Step, Error> {
        if let Some(dead_end) = self.board.dead_end() {
            return Ok(self.contradict(dead_end));
        }
        if let Some(step) = self.follow_further_rules()? {
            return Ok(step);
        }
        if self.board.is_full() {
            return Ok(self.record_solution());
        }
        if let Some(deduction) = self.deduce()? {
            let step = Step::of_deduction(&deduction, &self.puzzle, &self.board);
            self.rests_on_uniqueness |= matches!(deduction.finding.detail.as_deref(), Some(Detail::Deadly { .. }));
            self.board.apply(&deduction.finding);
            return Ok(step);
        }
        if self.guesses >= self.max_guesses {
            let goal =
                if self.solutions.is_empty() { "a solution was found" } else { "the solution was proved unique" };
            return Ok(self.conclude(Status::Undecided, &format!("undecided, since the guesses ran out before {goal}")));
        }
        let guess = guess::choose(&self.board).expect("short of a dead end, an open cell has candidates");
        if self.route == Route::EveryCase { Ok(self.try_guess(guess)) } else { self.guess_right(guess) }
    }

    /// What filled cells forbid comes before singles, and all else that one rule says comes straight after them.
    fn follow_further_rules(&mut self) -> Result<Option<Step>, Error> {
        if self.puzzle.rules().is_empty() {
            return Ok(None);
        }
        let shape = self.puzzle.shape().clone();
        let mut ruling = further::by_one_rule(&shape, &self.board, Look::Filled);
        self.ladder.cap = Technique::NakedSingle.lowest_score();
        if ruling.is_none() && self.ladder.next(&mut self.board, self.lookahead.stop())?.is_none() {
            ruling = further::by_one_rule(&shape, &self.board, Look::Candidates);
            self.ladder.cap = self.cap.min(Technique::NakedPair.lowest_score());
            if ruling.is_none() && self.ladder.next(&mut self.board, self.lookahead.stop())?.is_none() {
                ruling = further::by_houses(&shape, &self.board);
            }
        }
        Ok(ruling.map(|ruling| self.obey(&ruling)))
    }

    fn obey(&mut self, ruling: &Ruling<'_>) -> Step {
        let reason = ruling.reason(&Words(&self.puzzle), &self.board);
        if ruling.is_broken {
            self.phase = Phase::Retreat;
            return self.step(StepKind::Contradiction, &ruling.finding, reason);
        }
        self.board.apply(&ruling.finding);
        let mut step = self.step(StepKind::Deduction, &ruling.finding, reason);
        step.rule = Some(ruling.name());
        step
    }

    /// The solver is consulted only once the basic techniques are stuck.
    fn deduce(&mut self) -> Result<Option<Deduction>, Error> {
        self.ladder.cap = self.cap.min(Score::BASIC);
        let basic = self.ladder.next(&mut self.board, self.lookahead.stop())?;
        // The harder techniques see only rows, columns and regions, and some are wrong under further rules.
        if basic.is_some() || self.cap <= Score::BASIC || !self.puzzle.rules().is_empty() {
            return Ok(basic);
        }
        self.ladder.is_unique = self.lookahead.status(&self.puzzle)? == Status::Unique;
        if !self.ladder.is_unique && !self.lookahead.has_false_candidate(self.puzzle.shape(), &self.board)? {
            return Ok(None);
        }
        self.ladder.cap = self.cap;
        self.ladder.next(&mut self.board, self.lookahead.stop())
    }

    fn record_solution(&mut self) -> Step {
        self.solutions.push(self.board.cells());
        self.phase = Phase::Retreat;
        let remark = match (self.solutions.len(), self.open_guesses.len()) {
            (1, 0) => "",
            (1, _) => ", but it rests on a guess, so there may be another",
            _ => " for the second time",
        };
        self.step(StepKind::Solution, &Finding::default(), format!("the grid is full{remark}"))
    }

    fn contradict(&mut self, dead_end: DeadEnd) -> Step {
        self.phase = Phase::Retreat;
        let (words, mut finding) = (Words(&self.puzzle), Finding::default());
        let reason = match dead_end {
            DeadEnd::NoValue { cell } => {
                finding.cells.push(cell);
                format!("no value is possible in {}", words.cell(cell))
            }
            DeadEnd::NoPlace { unit, digit } => {
                finding.units.push(unit);
                format!("no cell in {} can take {}", words.units([unit]), words.digit(digit))
            }
        };
        self.step(StepKind::Contradiction, &finding, reason)
    }

    fn try_guess(&mut self, guess: Guess) -> Step {
        let board_before = self.board.clone();
        self.open_guesses.push(OpenGuess { guess, board_before, solutions_before: self.solutions.len() });
        self.place_guess(guess.cell, guess.digit, &format!("this leads to the most deductions ({})", guess.deductions))
    }

    /// The guess if it leads to a solution, or else the first value of its cell that does.
    fn guess_right(&mut self, Guess { cell, digit: favourite, .. }: Guess) -> Result<Step, Error> {
        let goal = match self.lookahead.status(&self.puzzle)? {
            Status::Unsolvable => {
                return Ok(self.conclude(Status::Unsolvable, "the puzzle has no solution, as a search shows"));
            }
            Status::Unique => "the solution",
            _ => "a solution",
        };
        for digit in [favourite].into_iter().chain(members(self.board.candidates(cell) & !(1 << favourite))) {
            if self.lookahead.allows(self.puzzle.shape(), &self.board, cell, digit)? {
                return Ok(self.place_guess(cell, digit, &format!("a search shows that this leads to {goal}")));
            }
        }
        unreachable!("every step so far has kept a solution")
    }

    fn place_guess(&mut self, cell: usize, digit: usize, merit: &str) -> Step {
        let options = Words(&self.puzzle).options(self.board.candidates(cell));
        let finding = Finding { placement: Some(Placement { cell, digit, unit: None }), ..Finding::default() };
        self.guesses += 1;
        self.board.apply(&finding);
        self.step(StepKind::Guess, &finding, format!("no technique applies; the cell is {options}, and {merit}"))
    }

    fn retreat(&mut self) -> Result<Step, Error> {
        let next_case = self.open_guesses.pop_if(|_| self.solutions.len() < 2);
        let Some(OpenGuess { guess, board_before, solutions_before }) = next_case else {
            let (status, reason) = self.verdict()?;
            return Ok(self.conclude(status, &reason));
        };
        let finding = Finding { removals: vec![(guess.cell, 1 << guess.digit)], ..Finding::default() };
        self.board = board_before;
        self.board.apply(&finding);
        self.phase = Phase::Advance;
        let reason = if self.solutions.len() == solutions_before {
            "that guess led to a contradiction"
        } else {
            "that guess allows only the solution already found, so any other must do without it"
        };
        Ok(self.step(StepKind::Backtrack, &finding, reason))
    }

    /// What is known once no case is left to try.
    fn verdict(&mut self) -> Result<(Status, String), Error> {
        let skipped_cases = self.route != Route::EveryCase && self.guesses > 0;
        let proof = match self.solutions.len() {
            0 => return Ok((Status::Unsolvable, "the puzzle has no solution".into())),
            2 => {
                let cells = Words(&self.puzzle).cells(&differences(&self.solutions));
                return Ok((Status::Multiple, format!("the solution is not unique; two differ in {cells}")));
            }
            _ if skipped_cases && self.lookahead.status(&self.puzzle)? == Status::Multiple => {
                return Ok((Status::Multiple, "the solution is not unique, as a search shows".into()));
            }
            _ if self.rests_on_uniqueness => "as a search showed before any step relied on that",
            _ if skipped_cases => "as a search shows",
            _ if self.guesses == 0 => "since every step was forced",
            _ => "since every other case led to a contradiction",
        };
        Ok((Status::Unique, format!("the solution is unique, {proof}")))
    }

    fn conclude(&mut self, status: Status, reason: &str) -> Step {
        self.phase = Phase::Done(status);
        self.open_guesses.clear();
        self.step(StepKind::Conclusion, &Finding { cells: differences(&self.solutions), ..Finding::default() }, reason)
    }
}

impl Iterator for Explanation {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        if matches!(self.phase, Phase::Done(_)) {
            return None;
        }
        let mut step =
            self.take_step().unwrap_or_else(|_| self.conclude(Status::Undecided, "undecided, since it was stopped"));
        let is_on_path = self.route != Route::EveryCase && step.kind() != StepKind::Conclusion;
        step.depth = if is_on_path { self.guesses as usize } else { self.open_guesses.len() };
        Some(step)
    }
}

impl FusedIterator for Explanation {}

/// The indexes of the cells in which two solutions differ; none unless there are two.
pub fn differences(solutions: &[Vec<u8>]) -> Vec<usize> {
    let [first, second] = solutions else { return Vec::new() };
    (0..first.len()).filter(|&cell| first[cell] != second[cell]).collect()
}
