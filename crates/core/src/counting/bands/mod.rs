//! Counts a 9x9 band by band, without visiting its solutions.
//!
//! A band affects the others only through the digits that each of its columns holds: one [`Deal`](deal::Deal) for each
//! box. So the count is a sum, over all ways to deal the digits to the nine boxes' columns, of the product of the
//! three bands' numbers of fillings. Those numbers come from a table for each band. Symmetry merges the deals of one
//! band, the *lead*, and the sum over the two others is made of dot products. docs/counting.md has the whole method.

mod boxes;
mod cost;
mod deal;
mod layout;
mod lead;
mod plan;
mod product;
mod stack;
mod symmetry;
mod table;

pub(super) use plan::Plan;
