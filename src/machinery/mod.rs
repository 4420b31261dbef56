//! Vectors, and the ordered parallel map. Nothing here knows Sudoku.

pub mod pool;
pub mod simd;
