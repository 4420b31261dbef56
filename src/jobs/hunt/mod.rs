//! Hunting for puzzles: neighbourhoods, minimal puzzles, unavoidable sets and depth.

pub use crate::engines::hunt::{Prober, Repair, repairs};
