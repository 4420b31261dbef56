//! Solving, counting, symmetry and rating. Engines take puzzles, can be stopped, and know no file.

pub mod counting;
pub mod generate;
pub mod hunt;
pub mod logic;
pub mod pipeline;
pub mod solver;
pub mod symmetry;
