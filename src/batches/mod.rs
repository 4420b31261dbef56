//! Located puzzles with their fields, and the measures that turn them into columns.

pub mod answers;
