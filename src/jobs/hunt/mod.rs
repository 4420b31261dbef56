//! Hunting for puzzles: neighbourhoods, minimal puzzles, unavoidable sets and depth.
