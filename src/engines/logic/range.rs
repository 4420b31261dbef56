//! Bounds on ratings.

use super::ladder::{LADDER, TOP};
use super::rating::{Level, Rating};
use std::str::FromStr;

/// The ratings from `MIN` to `MAX`, both included: `2.6..3.4`, `..2.3`, `4.2..`, or one alone, as `2.0` or `>4.4`.
///
/// Ratings above 4.4 are not told apart, so a range holds all of them or none. Bounds that would have to tell them
/// apart are refused, as are bounds between which no technique lies.
///
/// ```
/// use lanedoku::logic::{RatingRange, rate};
/// let line = b"...456..9..6.......891..45.2.........7..9.....35......397...5.......4.72.....5361";
/// let rating = rate(&lanedoku::input::parse_grid(line).unwrap());
/// assert!("1.5..2.3".parse::<RatingRange>()?.contains(rating));
/// assert!("7..9".parse::<RatingRange>().is_err());
/// # Ok::<(), lanedoku::logic::RatingRangeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RatingRange {
    min: Level,
    max: Level,
}

/// Why some text is not a [`RatingRange`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct RatingRangeError(String);

impl RatingRange {
    /// Whether the rating is within the bounds. That of a puzzle without exactly one solution never is.
    pub fn contains(&self, rating: Rating) -> bool {
        (self.min..=self.max).contains(&rating.0)
    }
}

impl FromStr for RatingRange {
    type Err = RatingRangeError;

    fn from_str(text: &str) -> Result<Self, RatingRangeError> {
        let (min, max) = match text.split_once("..") {
            Some((min, max)) => (bound(min, Some(Level::Rated(0)))?, bound(max, Some(Level::Beyond))?),
            None => (bound(text, None)?, bound(text, None)?),
        };
        // "4.5 and up" is just what lies beyond the ladder.
        let min = if min == Level::Rated(TOP + 1) { Level::Beyond } else { min };
        let (top, beyond) = (Rating(Level::Rated(TOP)), Rating(Level::Beyond));
        if [min, max].iter().any(|level| matches!(level, Level::Rated(tenths) if *tenths > TOP)) {
            let advice = format!("leave MAX out to include them all, or write '{beyond}' for those alone");
            return Err(RatingRangeError(format!("ratings above {top} are not told apart; {advice}")));
        }
        let range = Self { min, max };
        let ratings = LADDER.iter().map(|technique| Rating(Level::Rated(technique.tenths))).chain([beyond]);
        if !ratings.clone().any(|rating| range.contains(rating)) {
            let scale = ratings.map(|rating| rating.to_string()).collect::<Vec<_>>().join(" ");
            return Err(RatingRangeError(format!("no rating lies in {text}; the scale is {scale}")));
        }
        Ok(range)
    }
}

fn bound(text: &str, if_absent: Option<Level>) -> Result<Level, RatingRangeError> {
    let text = text.trim();
    let level = match text {
        "" => if_absent,
        _ if text == Rating(Level::Beyond).to_string() => Some(Level::Beyond),
        _ => tenths(text).map(Level::Rated),
    };
    level.ok_or_else(|| RatingRangeError(format!("{text:?} is not a rating; write MIN..MAX, as in 2.6..3.4")))
}

/// A number with at most one decimal, times ten.
fn tenths(text: &str) -> Option<u8> {
    let (whole, decimal) = text.split_once('.').unwrap_or((text, "0"));
    let decimal: u8 = decimal.parse().ok().filter(|_| decimal.len() == 1)?;
    Some(whole.parse::<u8>().ok()?.saturating_mul(10).saturating_add(decimal))
}
