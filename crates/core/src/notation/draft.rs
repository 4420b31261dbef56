//! A puzzle while its text is being read.

use crate::rules::{Kind, MAX_SIDE, Rule, RuleList, windows};
use crate::solver::Solver;
use crate::values::{Error, Limits, Puzzle, Shape, Status, refuse};

/// The search for a second solution of a puzzle with drawings ends here, after some seconds.
const GUESSES_FOR_DOUBT: u64 = 10_000_000;

pub struct Draft {
    pub side: usize,
    pub givens: Vec<u8>,
    pub rules: Vec<Rule>,
    /// Each cell's region, if it has one, unless they are the usual boxes.
    pub regions: Option<Vec<Option<u16>>>,
    pub solution: Option<Vec<u8>>,
    /// What may stand for a rule that is not among `rules`.
    pub doubt: Option<String>,
}

impl Draft {
    pub fn new(side: usize) -> Result<Self, Error> {
        if !(Shape::MIN_SIDE..=MAX_SIDE).contains(&side) {
            refuse!("a puzzle with rules has a side of {} to {MAX_SIDE}, not {side}", Shape::MIN_SIDE);
        }
        let (givens, rules) = (vec![0; side * side], Vec::with_capacity(32));
        Ok(Self { side, givens, rules, regions: None, solution: None, doubt: None })
    }

    pub fn add(&mut self, kind: Kind, cells: impl Into<Vec<u8>>) {
        self.rules.push(Rule::new(kind, cells));
    }

    pub fn has(&self, kind: &Kind) -> bool {
        self.rules.iter().any(|rule| rule.kind == *kind)
    }

    /// Confines a cell to some digits. One alone is a given.
    pub fn allow(&mut self, cell: u8, digits: u16) {
        match &mut self.givens[usize::from(cell)] {
            given @ 0 if digits.is_power_of_two() => *given = digits.ilog2() as u8 + 1,
            _ => self.add(Kind::Allowed(digits), [cell]),
        }
    }

    /// The set of one digit, which must be one of the grid's.
    pub fn digit(&self, digit: u16) -> Result<u16, Error> {
        if !(1..=self.side).contains(&digit.into()) {
            refuse!("{digit} is not one of the digits 1 to {}", self.side);
        }
        Ok(1 << (digit - 1))
    }

    pub fn finish(mut self, further: RuleList) -> Result<Puzzle, Error> {
        let plain = self.take_layout()?;
        if self.has(&Kind::Distinct) && plain.box_size().is_some() {
            self.name_windows();
        }
        self.rules.extend(further.rules());
        let shape =
            if self.rules.is_empty() && plain.box_size().is_some() { plain } else { plain.with_rules(self.rules)? };
        let puzzle = Puzzle::new(shape, self.givens)?;
        match self.doubt {
            Some(doubt) => cleared(puzzle, &doubt),
            None => Ok(puzzle),
        }
    }

    /// Regions that no shape can have become rules.
    fn take_layout(&mut self) -> Result<Shape, Error> {
        let Some(labels) = self.regions.take() else { return Shape::with_side(self.side) };
        let mut regions: Vec<(u16, Vec<u8>)> = Vec::new();
        let mut numbers = Vec::new();
        for (cell, label) in labels.iter().enumerate().filter_map(|(cell, label)| Some((cell as u8, (*label)?))) {
            let number = regions.iter().position(|region| region.0 == label).unwrap_or(regions.len());
            regions.resize(regions.len().max(number + 1), (label, Vec::new()));
            regions[number].1.push(cell);
            numbers.push(number as u8);
        }
        let is_whole = numbers.len() == labels.len();
        let is_alike =
            |boxes: &Shape| (0..labels.len()).all(|cell| boxes.region_of(cell) == usize::from(numbers[cell]));
        let boxes = Shape::with_side(self.side).ok().filter(|boxes| is_whole && is_alike(boxes));
        if let Some(shape) = boxes.or_else(|| Shape::with_regions(&numbers).ok().filter(|_| is_whole)) {
            return Ok(shape);
        }
        self.add(Kind::NoBoxes, []);
        regions.into_iter().for_each(|(_, cells)| self.add(Kind::Region, cells));
        Shape::with_regions(&Vec::from_iter((0..labels.len()).map(|cell| (cell / self.side) as u8)))
    }

    /// Windows imply further houses, which the solver knows of only by the rule's name.
    fn name_windows(&mut self) {
        let windows = windows(self.side);
        let is = |rule: &Rule, window: &Vec<u8>| {
            rule.kind == Kind::Distinct
                && rule.cells.len() == window.len()
                && window.iter().all(|cell| rule.cells.contains(cell))
        };
        if windows.len() > 1 && windows.iter().all(|window| self.rules.iter().any(|rule| is(rule, window))) {
            self.rules.retain(|rule| !windows.iter().any(|window| is(rule, window)));
            self.add(Kind::Windoku, []);
        }
    }
}

/// A puzzle that is unique as it stands lacks no rule. Any other verdict might be for want of one.
fn cleared(puzzle: Puzzle, doubt: &str) -> Result<Puzzle, Error> {
    let outcome = Solver::new().solve(&puzzle, Limits::UNIQUE.with_max_guesses(GUESSES_FOR_DOUBT));
    let verdict = match outcome.status() {
        Status::Unique => return Ok(puzzle.with_proof(outcome)),
        Status::Multiple => "has several solutions",
        Status::Unsolvable => "has no solution",
        _ => "could not be shown to have one solution",
    };
    refuse!(
        "{doubt} may stand for a rule that only prose states: by the rules that its keys state, the puzzle {verdict}"
    )
}
