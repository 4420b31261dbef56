//! Solving as a person would: explanations and ratings.
//!
//! Both climb one ladder of techniques, always taking the first that applies.

mod bits;
mod board;
mod cells;
mod chain;
mod chains;
mod explanation;
mod finding;
mod further;
mod geometry;
mod grading;
mod guess;
mod ladder;
mod lookahead;
mod range;
mod rater;
mod rating;
#[cfg(test)]
mod samples;
mod scale;
mod set;
mod sieve;
mod step;
mod technique;
mod techniques;
mod wording;
mod words;

pub(crate) use bits::members;
pub use chain::{Cause, Chain, ChainKind, Link};
#[doc(hidden)]
pub use explanation::differences;
pub use explanation::{Explanation, explain};
pub use range::RatingRange;
#[doc(hidden)]
pub use rater::Extent;
pub use rater::Rater;
pub use rating::Rating;
pub use scale::{Grade, Score};
pub use step::{Step, StepKind};
pub use technique::Technique;
