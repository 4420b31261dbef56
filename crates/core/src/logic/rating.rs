//! How hard a puzzle is, on the scale of Sudoku Explainer.

use super::scale::{Grade, Score};
use super::technique::Technique;
use crate::values::Status;
use std::fmt;

/// All that a [`Rater`](super::Rater) says of a puzzle. It prints as ER: `2.6`, or `>4.4` beyond a cap of 4.4. The
/// alternate form, `{:#}`, is that of the forums: `7.2/1.2/1.2` is ER/EP/ED.
///
/// A number above the cap is `None`. A puzzle without exactly one solution has no numbers. It prints as its
/// [`status`](Self::status), and sorts after all those that have one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating {
    pub(super) level: Level,
    pub(super) ep: Option<Score>,
    pub(super) ed: Option<Score>,
    pub(super) grade: Option<Grade>,
}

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
    pub(super) fn without_numbers(level: Level) -> Self {
        Self { level, ep: None, ed: None, grade: None }
    }

    /// [`Status::Unique`] for a puzzle that has a difficulty, and otherwise why it has none.
    pub fn status(self) -> Status {
        match self.level {
            Level::Rated(..) | Level::Beyond(_) => Status::Unique,
            Level::Multiple => Status::Multiple,
            Level::Unsolvable => Status::Unsolvable,
            Level::Invalid => Status::Invalid,
        }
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

    /// The puzzle's grade, which may be hard although [`er`](Self::er) is 5.0 or more. Above a cap, it is known if the
    /// cap is [`Grade::CAP`] or more.
    pub fn grade(self) -> Option<Grade> {
        self.grade
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let er = match self.level {
            Level::Rated(score, _) => score.to_string(),
            Level::Beyond(cap) => format!(">{cap}"),
            _ => return self.status().fmt(f),
        };
        if !f.alternate() {
            return f.pad(&er);
        }
        // A number is missing only where ER is above the cap too.
        let [ep, ed] = [self.ep, self.ed].map(|score| score.map_or(er.clone(), |score| score.to_string()));
        f.pad(&format!("{er}/{ep}/{ed}"))
    }
}
