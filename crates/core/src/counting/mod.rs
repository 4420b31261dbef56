//! Counting solutions, by visiting them or by shortcuts, and estimating their number.

mod bands;
mod count;
mod counter;
mod digits;
mod effort;
mod estimate;
mod groups;
mod parts;
mod progress;
mod templates;
#[cfg(test)]
mod tests;

pub use count::{Count, CountOptions};
pub use counter::Countable;
pub use counter::Counter;
pub use estimate::{Estimate, estimate};
pub use progress::{Gauge, Progress};
