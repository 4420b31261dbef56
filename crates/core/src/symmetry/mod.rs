//! Equivalent puzzles: transforms, canonical forms and sets of classes.
//!
//! Two puzzles are equivalent if one becomes the other by relabelling digits, transposing, and reordering bands,
//! stacks, the rows of a band and the columns of a stack. They then have the same [`Form`]. Only square boxes
//! allow transposing.

mod boxes;
mod canon;
mod class_set;
mod form;
mod line;
mod lines;
mod loose;
mod openings;
mod partial;
mod row;
mod search;
mod shuffle;
mod transform;
mod within_grid;

pub use canon::{Canon, Canonizer};
pub use class_set::ClassSet;
#[doc(hidden)]
pub use class_set::{AnyClass, AnyClassMap, Class, ClassMap};
pub use form::Form;
pub use shuffle::Shuffle;
pub use transform::Transform;
#[doc(hidden)]
pub use within_grid::GridPlacer;
