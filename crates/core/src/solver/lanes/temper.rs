//! How one stack's search is going, which decides the kind of round that it waits for.

/// So many dead ends since its last solution make a stack struggle.
const STRUGGLING: u8 = 1;
/// The same, while calm stacks dive.
const STRUGGLING_IN_A_DIVE: u8 = 4;
/// The same, once its puzzle has two solutions.
const STRUGGLING_AMONG_SOLUTIONS: u8 = 16;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Mood {
    #[default]
    Calm,
    /// Its puzzle has gone on past a second solution.
    Prolific,
    /// It keeps meeting dead ends.
    Struggling,
}

#[derive(Clone, Copy, Default)]
pub struct Temper {
    /// The dead ends that it can still meet before it struggles.
    tolerance: u8,
    pub mood: Mood,
}

impl Temper {
    /// That of a stack that has just begun, or has just found one of so many solutions.
    #[inline(always)]
    pub fn after(solutions: u64, dives: bool) -> Self {
        let calm = Self { tolerance: if dives { STRUGGLING_IN_A_DIVE } else { STRUGGLING }, mood: Mood::Calm };
        let prolific = Self { tolerance: STRUGGLING_AMONG_SOLUTIONS, mood: Mood::Prolific };
        std::hint::select_unpredictable(solutions < 2, calm, prolific)
    }

    #[inline(always)]
    pub fn meet_dead_end(&mut self) {
        self.tolerance = self.tolerance.saturating_sub(1);
        self.mood = std::hint::select_unpredictable(self.tolerance == 0, Mood::Struggling, self.mood);
    }
}
