//! The numbers of Sudoku Explainer's scale, and the grades that group them.

use crate::values::{Error, ErrorKind};
use std::{fmt, str::FromStr};

/// A number on the scale of Sudoku Explainer, exact to its one decimal. It prints and parses as `7.2`.
///
/// ```
/// # use lanedoku_core as lanedoku;
/// use lanedoku::logic::Score;
/// let score: Score = "7.2".parse()?;
/// assert_eq!((score.tenths(), score.value()), (72, 7.2));
/// # Ok::<(), lanedoku::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(pub(super) u8);

impl Score {
    /// 4.4, the XYZ-Wing: the last technique that needs neither a chain nor a unique solution.
    pub const BASIC: Score = Score(44);
    /// 8.5, the last chains in which each link rests on just one other. [`explain`](super::explain) goes this far.
    pub const READABLE: Score = Score(85);
    /// 20.0, for a puzzle that none of the techniques solves. As a cap, it allows the whole scale.
    pub const MAX: Score = Score(200);

    /// From ten times the number. Anything above [`Score::MAX`] becomes that.
    pub const fn from_tenths(tenths: u8) -> Self {
        if tenths < Self::MAX.0 { Self(tenths) } else { Self::MAX }
    }

    /// The highest score that does not exceed `value`, or 0 if there is none.
    pub fn at_most(value: f64) -> Self {
        (0..=Self::MAX.0).rev().map(Self).find(|score| score.value() <= value).unwrap_or_default()
    }

    /// Ten times the number.
    pub const fn tenths(self) -> u8 {
        self.0
    }

    /// The number.
    pub fn value(self) -> f64 {
        f64::from(self.0) / 10.0
    }
}

/// A number with at most one decimal, times ten. It may lie beyond the scale.
pub(super) fn parse_tenths(text: &str) -> Option<u8> {
    let (whole, decimal) = text.split_once('.').unwrap_or((text, "0"));
    let decimal: u8 = decimal.parse().ok().filter(|_| decimal.len() == 1)?;
    Some(whole.parse::<u8>().ok()?.saturating_mul(10).saturating_add(decimal))
}

impl FromStr for Score {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let refusal = || Error::new(ErrorKind::BadArgument, format!("{text:?} is not a rating, such as 7 or 8.5"));
        parse_tenths(text.trim()).map(Self::from_tenths).ok_or_else(refusal)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}.{}", self.0 / 10, self.0 % 10))
    }
}

/// How hard a puzzle is, as at Sudoku Exchange: the band of its hardest step, where the skyscraper, the two-string kite,
/// the turbot fish and their grouped forms count too. It prints and parses as its [name](Self::name).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Grade {
    /// Below 1.5.
    Easy,
    /// From 1.5 to 2.4.
    Medium,
    /// From 2.5 to 4.9.
    Hard,
    /// 5.0 and above.
    Diabolical,
}

impl Grade {
    /// Every grade, easiest first.
    pub const ALL: &[Grade] = &[Self::Easy, Self::Medium, Self::Hard, Self::Diabolical];
    /// The lowest cap under which every puzzle's grade is known.
    pub const CAP: Score = Score(Self::Diabolical.lowest().0 - 1);

    /// The band that a step's rating falls in. For a puzzle, see [`Rating::grade`](super::Rating::grade).
    pub fn of(score: Score) -> Self {
        Self::ALL.iter().copied().rfind(|grade| grade.lowest() <= score).unwrap_or(Self::Easy)
    }

    /// The lower-case word used in reports.
    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard", "diabolical"][self as usize]
    }

    pub(super) const fn lowest(self) -> Score {
        Score([0, 15, 25, 50][self as usize])
    }

    pub(super) fn highest(self) -> Score {
        Self::ALL.get(self as usize + 1).map_or(Score::MAX, |next| Score(next.lowest().0 - 1))
    }
}

impl FromStr for Grade {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL.iter().copied().find(|grade| grade.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names = Vec::from_iter(Self::ALL.iter().map(|grade| grade.name())).join(", ");
            Error::new(ErrorKind::UnknownName, format!("{name:?} is not a grade; the grades are {names}"))
        })
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
