//! How a job ends.

/// What a job read and wrote.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    /// Records read, not counting those of files to compare against.
    pub records: u64,
    /// Puzzles written; for `annotate` and `select`, records.
    pub written: u64,
    /// Records that could not be read as puzzles.
    pub invalid: u64,
    /// Puzzles that `dedup` left out because a file to compare against has their class.
    pub excluded: u64,
    /// Records of files to compare against that could not be read as puzzles.
    pub invalid_against: u64,
}
