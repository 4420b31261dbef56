//! What to make, and the effort that it is worth.

use super::layout::{Pattern, Symmetry};
use crate::logic::{Extent, Grade, Rater, RatingRange, Score};
use crate::rules::RuleList;
use crate::values::random::Random;
use crate::values::{Error, Shape, Stop};
use std::ops::RangeInclusive;

/// Beyond this side, proving one puzzle minimal can take hours.
pub(super) const LARGEST_MINIMAL: usize = 16;

/// What to make. The same recipe gives the same puzzles at any thread count and on any back end.
#[derive(Clone, Debug)]
pub struct Recipe {
    pub(super) shape: Shape,
    pub(super) seed: u64,
    pub(super) symmetry: Symmetry,
    pub(super) pattern: Option<Pattern>,
    pub(super) clues: RangeInclusive<usize>,
    pub(super) rating: Option<RatingRange>,
    pub(super) grade: Option<Grade>,
    minimal: bool,
    pub(super) is_killer: bool,
    pub(super) is_jigsaw: bool,
    pub(super) max_attempts: Option<u64>,
}

impl Recipe {
    /// Any minimal puzzle of this shape, from seed 0.
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            seed: 0,
            symmetry: Symmetry::None,
            pattern: None,
            clues: 0..=usize::MAX,
            rating: None,
            grade: None,
            minimal: true,
            is_killer: false,
            is_jigsaw: false,
            max_attempts: None,
        }
    }

    /// Another sequence of puzzles.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Puzzles under these rules, such as `killer,diagonal`: those of a [`RuleList`], `killer` and `jigsaw`. The last two
    /// give each puzzle cages or regions of its own, so that it prints as ISS text.
    pub fn with_rules(mut self, names: &str) -> Result<Self, Error> {
        for name in names.split(',') {
            match name.trim().to_ascii_lowercase().as_str() {
                "killer" => self.is_killer = true,
                "jigsaw" => self.is_jigsaw = true,
                _ => {
                    let list = name.parse().map_err(|it: Error| it.reworded(|why| format!("{why}, killer and jigsaw")));
                    self.shape = self.shape.under(list?)?;
                }
            }
        }
        Ok(self)
    }

    /// The names that [`Recipe::with_rules`] took, with commas between.
    pub fn rule_names(&self) -> String {
        let (listed, named) =
            (RuleList::among(self.shape.rules()).to_string(), |name, is: bool| if is { name } else { "" });
        let names = [named("killer", self.is_killer), named("jigsaw", self.is_jigsaw), &listed];
        Vec::from_iter(names.into_iter().filter(|name| !name.is_empty())).join(",")
    }

    pub(super) fn has_own_designs(&self) -> bool {
        self.is_killer || self.is_jigsaw
    }

    /// Only puzzles whose clues have this symmetry. Minimal ones are still minimal clue by clue.
    pub fn with_symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Only puzzles with clues in exactly these cells. They need not be minimal.
    pub fn with_pattern(self, pattern: Pattern) -> Self {
        Self { pattern: Some(pattern), ..self }
    }

    /// Only puzzles with this many clues.
    pub fn with_clues(self, clues: RangeInclusive<usize>) -> Self {
        Self { clues, ..self }
    }

    /// Only puzzles with such a rating.
    pub fn with_rating(self, rating: RatingRange) -> Self {
        Self { rating: Some(rating), grade: None, ..self }
    }

    /// Only puzzles of this grade. It takes the place of a rating.
    pub fn with_grade(self, grade: Grade) -> Self {
        Self { rating: Some(grade.into()), grade: Some(grade), ..self }
    }

    /// With `false`, puzzles may keep spare clues. That reaches any higher number of clues quickly, and sides up to 25.
    pub fn with_minimal(self, minimal: bool) -> Self {
        Self { minimal, ..self }
    }

    /// Give up after this many attempts in a row that miss, and not before, however unlikely the wish. The default is
    /// 500,000 up to side 9, 10,000 up to side 12, and 200 beyond; a pattern has at most 1,000. By default, a run
    /// also ends as soon as its first attempts show that the wish is hopeless.
    pub fn with_max_attempts(self, max_attempts: u64) -> Self {
        Self { max_attempts: Some(max_attempts), ..self }
    }

    /// The seed, mixed with each wish, so that different wishes do not thin out the same grids. With no wish, it is the
    /// seed itself.
    pub(super) fn own_seed(&self) -> u64 {
        let (clues, rating) = (&self.clues, self.rating.map(|rating| rating.bounds()));
        let wishes = [
            self.symmetry as u64,
            self.pattern.iter().flat_map(Pattern::clues).fold(0, |mixed, cell| Random::new(mixed, cell as u64).next()),
            *clues.start() as u64,
            if *clues.end() == usize::MAX { 0 } else { *clues.end() as u64 },
            rating.map_or(0, |(min, max)| u64::from_le_bytes([1, min.tenths(), max.tenths(), 0, 0, 0, 0, 0])),
            u64::from(!self.minimal),
        ];
        if wishes == [0; 6] { self.seed } else { Random::of_bytes(self.seed, wishes, &[]).next() }
    }

    pub(super) fn is_minimal(&self) -> bool {
        self.minimal && self.pattern.is_none()
    }

    pub(super) fn is_easy(&self) -> bool {
        self.grade == Some(Grade::Easy)
    }

    /// From side 9 up, chance does not bring a puzzle twice unless a pattern or regions leave it little room.
    pub(super) fn may_repeat(&self) -> bool {
        self.shape.side() < 9 || self.shape.box_size().is_none() || self.has_own_designs() || self.pattern.is_some()
    }

    pub(super) fn rater(&self, stop: &Stop) -> Rater {
        Rater::new().with_cap(self.rating.map_or(Score::MAX, |range| range.cap())).with_stop(stop.clone())
    }

    /// For the cells of a puzzle with one solution, and this recipe's rater.
    pub(super) fn is_as_hard_as_asked(&self, rater: &mut Rater, cells: &[u8]) -> Result<bool, Error> {
        Ok(match (self.grade, self.rating) {
            (Some(grade), _) => rater.grade_unique(&self.shape, cells, None)? == grade,
            (None, Some(range)) => range.contains(rater.rate_unique_to(Extent::Whole, &self.shape, cells, None)?),
            (None, None) => true,
        })
    }

    pub(super) fn most_misses(&self) -> u64 {
        let usual = match self.shape.side() {
            ..=9 if self.has_own_designs() || self.shape.is_variant() => 10_000,
            ..=9 => 500_000,
            10..=12 => 10_000,
            _ => 200,
        };
        self.max_attempts.unwrap_or(if self.pattern.is_some() { usual.min(1000) } else { usual }).max(1)
    }

    /// Enough attempts to fill the lanes, and no more than are quickly done.
    pub(super) fn attempts_per_job(&self) -> u64 {
        match self.shape.side() {
            _ if self.pattern.is_some() || self.has_own_designs() || !self.shape.is_blind_to_digits() => 1,
            ..=9 if self.shape.is_variant() => 16,
            ..=9 => 256,
            10..=12 => 16,
            _ => 1,
        }
    }

    /// The number of clues at which one attempt stops taking them away.
    pub(super) fn floor(&self, random: &mut Random) -> usize {
        if self.minimal {
            return 0;
        }
        // As in newspapers, where the wish leaves it open. Hard puzzles are rare with many clues.
        let (fewest, most) = match self.shape.side() {
            _ if self.is_killer => (5, 15),
            ..=9 if self.rating.is_some() && !self.is_easy() => (32, 38),
            ..=9 => (36, 45),
            10..=LARGEST_MINIMAL if self.rating.is_some() && !self.is_easy() => (38, 44),
            10..=LARGEST_MINIMAL => (44, 50),
            _ if self.rating.is_some() && !self.is_easy() => (46, 50),
            _ => (50, 55),
        };
        let (cells, start, end) = (self.shape.cell_count(), *self.clues.start(), *self.clues.end());
        let start = if start == 0 { end.min(cells * fewest / 100) } else { start };
        let end = if end >= cells { start.max(cells * most / 100) } else { end };
        start + random.below(end - start + 1)
    }
}
