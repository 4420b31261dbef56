//! Bounds on ratings.

use super::rating::{Level, Rating};
use super::scale::{Grade, Score, parse_tenths};
use super::technique::Technique;
use crate::values::Error;
use std::str::FromStr;

/// The ratings from `MIN` to `MAX`, both included: `2.6..3.4`, `..2.3`, `8..`, or one alone, as `2.0`.
///
/// `>4.4` stands for all the ratings above 4.4. Bounds between which no step can rate are refused.
///
/// ```
/// # use lanedoku_core as lanedoku;
/// use lanedoku::logic::{Rater, RatingRange};
/// let puzzle = "...456..9..6.......891..45.2.........7..9.....35......397...5.......4.72.....5361".parse()?;
/// let range: RatingRange = "1.5..2.3".parse()?;
/// assert!(range.contains(Rater::new().with_cap(range.cap()).rate(&puzzle)?));
/// assert!("1.3..1.4".parse::<RatingRange>().is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RatingRange {
    min: Score,
    max: Score,
}

/// The ratings above the basic techniques, in tenths. Givens are known to reach 11.9, and pencilmarks go higher.
const STRETCHES: [(u8, u8); 3] = [(45, 54), (56, 62), (65, Score::MAX.0)];

impl RatingRange {
    /// Whether the rating is known to be within the bounds. That of a puzzle without exactly one solution never is.
    pub fn contains(&self, rating: Rating) -> bool {
        match rating.level {
            Level::Rated(score, _) => (self.min..=self.max).contains(&score),
            Level::Beyond(cap) => self.max == Score::MAX && self.min.0 <= cap.0 + 1,
            _ => false,
        }
    }

    /// The lowest and the highest rating in the range.
    pub(crate) fn bounds(&self) -> (Score, Score) {
        (self.min, self.max)
    }

    /// The lowest cap with which a [`Rater`](super::Rater) tells every puzzle inside the range from those outside.
    pub fn cap(&self) -> Score {
        if self.max == Score::MAX { Score(self.min.0.saturating_sub(1)) } else { self.max }
    }
}

/// The band of ratings that a grade is named after. Some puzzles that rate as diabolical have the grade hard.
impl From<Grade> for RatingRange {
    fn from(grade: Grade) -> Self {
        Self { min: grade.lowest(), max: grade.highest() }
    }
}

impl FromStr for RatingRange {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let everything = (0, Score::MAX.0);
        let (min, max) = match text.split_once("..") {
            Some((min, max)) => (bound(min, Some(everything))?.0, bound(max, Some(everything))?.1),
            None => bound(text, None)?,
        };
        let basic = Technique::ALL.iter().filter(|technique| technique.counts_for_ratings());
        let basic = basic.map(|technique| technique.lowest_score().0);
        let basic = basic.filter(|&tenths| tenths <= Score::BASIC.0).map(|tenths| (tenths, tenths));
        let scale = basic.chain(STRETCHES);
        if !scale.clone().any(|(from, to)| from.max(min) <= to.min(max)) {
            let spell = |(from, to)| match (Score(from), Score(to)) {
                (from, to) if from == to => from.to_string(),
                (from, to) => format!("{from}..{to}"),
            };
            let scale = Vec::from_iter(scale.map(spell)).join(" ");
            return Err(Error::bad_argument(format!("no rating lies in {text}; the scale is {scale}")));
        }
        Ok(Self { min: Score::from_tenths(min), max: Score::from_tenths(max) })
    }
}

/// The lowest and the highest rating that the text stands for, in tenths.
fn bound(text: &str, if_absent: Option<(u8, u8)>) -> Result<(u8, u8), Error> {
    let text = text.trim();
    let span = match text.strip_prefix('>') {
        Some(cap) => parse_tenths(cap).map(|cap| (cap.saturating_add(1), Score::MAX.0)),
        None if text.is_empty() => if_absent,
        None => parse_tenths(text).map(|tenths| (tenths, tenths)),
    };
    span.ok_or_else(|| Error::bad_argument(format!("{text:?} is not a rating; write MIN..MAX, as in 2.6..3.4")))
}
