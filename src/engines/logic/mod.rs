//! Solving as a person would: explanations and ratings.
//!
//! Both climb one ladder of techniques, always taking the first that applies.

mod bits;
mod board;
mod chain;
mod chains;
mod explanation;
mod finding;
mod geometry;
mod guess;
mod ladder;
mod lookahead;
mod range;
mod rater;
mod rating;
mod scale;
mod step;
mod technique;
mod techniques;
mod wording;
mod words;

pub use chain::{Cause, Chain, ChainKind, Link};
pub(crate) use explanation::differences;
pub use explanation::{Explanation, explain};
pub use range::{RatingRange, RatingRangeError};
pub(crate) use rater::Extent;
pub use rater::{Rater, rate};
pub use rating::{Assessment, Rating};
pub use scale::{Grade, Score};
pub use step::{Step, StepKind};
pub use technique::Technique;
