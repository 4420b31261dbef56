//! Searches made of many small solves: neighbourhoods, minimal puzzles, unavoidable sets and depth.
