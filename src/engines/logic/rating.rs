//! How hard a 9x9 puzzle is, on the scale of Sudoku Explainer.

use super::scale::{Grade, Score};
use super::technique::Technique;
use crate::values::Status;
use std::fmt;

/// The hardest step that a puzzle needs. It prints as `2.6`, or as `>4.4` beyond a cap of 4.4.
///
/// Only a puzzle with exactly one solution has a difficulty. Any other prints as its [`status`](Self::status), and
/// sorts after all those that have one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating(pub(super) Level);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Level {
    /// A full grid has 0 and no technique.
    Rated(Score, Option<Technique>),
    /// Above this cap.
    Beyond(Score),
    Multiple,
    Unsolvable,
    Invalid,
}

impl Rating {
    /// The number, unless it is above the cap. A full grid has 0.
    pub fn value(self) -> Option<f64> {
        if let Level::Rated(score, _) = self.0 { Some(score.value()) } else { None }
    }

    /// The name of the hardest technique, if those within the cap solve the puzzle and it needs any.
    pub fn technique(self) -> Option<&'static str> {
        if let Level::Rated(_, technique) = self.0 { technique.map(Technique::name) } else { None }
    }

    /// [`Status::Unique`] for a puzzle that has a difficulty, and otherwise why it has none.
    pub fn status(self) -> Status {
        match self.0 {
            Level::Rated(..) | Level::Beyond(_) => Status::Unique,
            Level::Multiple => Status::Multiple,
            Level::Unsolvable => Status::Unsolvable,
            Level::Invalid => Status::Invalid,
        }
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Level::Rated(score, _) => score.fmt(f),
            Level::Beyond(cap) => f.pad(&format!(">{cap}")),
            _ => self.status().fmt(f),
        }
    }
}

/// All that a [`Rater`](super::Rater) says of a puzzle. It prints as the forums write it: `7.2/1.2/1.2` is ER/EP/ED.
///
/// A number above the cap is `None`, and prints as `>9.0`. A puzzle without exactly one solution has no numbers, and
/// prints as its status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Assessment {
    pub(super) level: Level,
    pub(super) ep: Option<Score>,
    pub(super) ed: Option<Score>,
}

impl Assessment {
    pub(super) fn without_numbers(level: Level) -> Self {
        Self { level, ep: None, ed: None }
    }

    /// ER, as something to print, to sort by, or to test against a [`RatingRange`](super::RatingRange).
    pub fn rating(self) -> Rating {
        Rating(self.level)
    }

    /// [`Status::Unique`] for a puzzle that has a difficulty, and otherwise why it has none.
    pub fn status(self) -> Status {
        self.rating().status()
    }

    /// The rating of the hardest step.
    pub fn er(self) -> Option<Score> {
        if let Level::Rated(score, _) = self.level { Some(score) } else { None }
    }

    /// The rating of the hardest step up to the first that fills a cell.
    pub fn ep(self) -> Option<Score> {
        self.ep
    }

    /// The rating of the first step.
    pub fn ed(self) -> Option<Score> {
        self.ed
    }

    /// The technique of the first step that rates [`er`](Self::er).
    pub fn technique(self) -> Option<Technique> {
        if let Level::Rated(_, technique) = self.level { technique } else { None }
    }

    /// The grade of [`er`](Self::er). Above a cap, it is known if the cap is [`Grade::CAP`] or more.
    pub fn grade(self) -> Option<Grade> {
        match self.level {
            Level::Rated(score, _) => Some(Grade::of(score)),
            Level::Beyond(cap) if cap >= Grade::CAP => Some(Grade::Diabolical),
            _ => None,
        }
    }
}

impl fmt::Display for Assessment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let er = self.rating();
        if er.status() != Status::Unique {
            return er.fmt(f);
        }
        // A number is missing only where ER is above the cap too.
        let [ep, ed] = [self.ep, self.ed].map(|score| score.map_or(er, |score| Rating(Level::Rated(score, None))));
        f.pad(&format!("{er}/{ep}/{ed}"))
    }
}
