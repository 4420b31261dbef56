//! Searches made of many small solves: neighbourhoods, minimal puzzles, unavoidable sets, depth and braids.

mod allowance;
mod backdoor;
mod braids;
mod chains;
mod copies;
mod cover;
mod depth;
mod feed;
mod minimality;
mod minimals;
mod minimize;
mod neighbours;
mod plan;
mod prober;
mod repair;
mod sliced;
mod subsets;
mod survey;
mod tally;
mod unavoidable;
mod walk;

pub(crate) use feed::bits_of;
pub use feed::{Feed, stopped};
pub use minimality::{Minimality, Verdict};
pub use minimals::each_minimal;
pub use minimize::minimize;
pub use neighbours::Scout;
pub use plan::{Part, effort, parts};
pub use prober::Prober;
pub use repair::{Repair, repairs};
pub use unavoidable::unavoidable_sets;
