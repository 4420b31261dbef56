//! When the search breaks off to restart, to forget clauses, and to look for a shortage. All goes by conflicts.

const SHORTEST_RUN: u64 = 25;
const FIRST_CULL: u64 = 1000;
/// A cull keeps this many clauses, times the square root of the conflicts so far.
const KEPT_CLAUSES: u64 = 25;
const FIRST_WAIT_FOR_MATCHING: u64 = 64;
const LONGEST_WAIT_FOR_MATCHING: u64 = 512;

pub struct Schedule {
    conflicts: u64,
    restarts: u64,
    next_restart: u64,
    next_cull: u64,
    next_matching: u64,
    matching_wait: u64,
}

impl Schedule {
    pub fn new() -> Self {
        Self {
            conflicts: 0,
            restarts: 0,
            next_restart: SHORTEST_RUN,
            next_cull: FIRST_CULL,
            next_matching: FIRST_WAIT_FOR_MATCHING,
            matching_wait: FIRST_WAIT_FOR_MATCHING,
        }
    }

    pub fn end_conflict(&mut self) {
        self.conflicts += 1;
    }

    /// Runs last 1, 2, 1, 4, 1, 2, 1, 8 ... times the shortest, so each length gets the same share of the time.
    pub fn take_restart(&mut self) -> bool {
        let due = self.conflicts >= self.next_restart;
        if due {
            self.restarts += 1;
            self.next_restart = self.conflicts + (SHORTEST_RUN << (self.restarts + 1).trailing_zeros());
        }
        due
    }

    pub fn is_cull_due(&self) -> bool {
        self.conflicts >= self.next_cull
    }

    /// How many clauses to keep.
    pub fn take_cull(&mut self) -> usize {
        let keep = KEPT_CLAUSES * self.conflicts.isqrt();
        self.next_cull = self.conflicts + keep / 2;
        keep as usize
    }

    pub fn is_matching_due(&self) -> bool {
        self.conflicts >= self.next_matching
    }

    /// Matching costs several conflicts, so it is tried less and less often until it finds something.
    pub fn end_matching(&mut self, found: bool) {
        self.matching_wait = if found { 1 } else { (2 * self.matching_wait).min(LONGEST_WAIT_FOR_MATCHING) };
        self.next_matching = self.conflicts + self.matching_wait;
    }
}
