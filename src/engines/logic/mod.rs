//! Solving as a person would: explanations and ratings.
//!
//! Both climb one ladder of techniques, always taking the easiest step there is.

mod bits;
mod board;
mod explanation;
mod geometry;
mod guess;
mod ladder;
mod range;
mod rating;
mod step;
mod techniques;
mod words;

pub(crate) use explanation::differences;
pub use explanation::{Explanation, explain};
pub use range::{RatingRange, RatingRangeError};
pub(crate) use rating::rate_unique;
pub use rating::{Rating, rate};
pub use step::{Step, StepKind};
