//! Whole-file jobs: [`stats`], [`validate`], [`annotate`], [`select`], [`canon`], [`dedup`], [`split`], [`augment`] and [`score`].
//!
//! Each streams its inputs through a [`Pipeline`](crate::pipeline::Pipeline), opening them one at a time, and gives the same
//! result at any thread count. The pipeline's [`Observer`](crate::pipeline::Observer) hears of invalid and undecided records.

mod annotate;
mod augment;
mod canon;
mod charts;
mod classes;
mod dedup;
mod delivery;
mod further;
mod order;
mod score;
mod select;
mod split;
mod stats;
mod stored;
mod subject;
mod totals;
mod validate;

pub use annotate::{AnnotateOptions, Annotation, annotate};
pub use augment::{AugmentOptions, augment};
pub use canon::{CanonOptions, canon};
pub(crate) use classes::solution_form;
pub use dedup::{DedupOptions, dedup};
pub use score::{Predictions, Score, ScoreOptions, Scores, read_reply, score};
pub(crate) use select::Filter;
pub use select::{Condition, SelectOptions, select};
pub use split::{Portion, SplitBy, SplitOptions, split};
pub use stats::{Stats, StatsOptions, stats};
pub use totals::Totals;
pub use validate::{Check, Flaw, Overlap, ValidateOptions, Validation, validate};
