//! Searches made of many small solves: neighbourhoods, minimal puzzles, unavoidable sets and depth.
#![allow(dead_code, unused_imports)]

mod backdoor;
mod chains;
mod cover;
mod depth;
mod feed;
mod minimality;
mod prober;
mod repair;
mod sliced;
mod subsets;

pub(crate) use chains::Chains;
pub(crate) use feed::Feed;
pub(crate) use minimality::{Clue, Minimality, Verdict};
pub use prober::Prober;
pub use repair::{Repair, repairs};
