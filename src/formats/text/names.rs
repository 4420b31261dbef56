//! What the name of a column or a JSON key says about its contents.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Puzzle,
    /// A name such as `grid`, which holds the puzzle unless something has a better claim.
    Board,
    Solution,
    /// Either the solutions or their number.
    Solutions,
    Count,
    /// Whether counting stopped at a limit.
    Capped,
    Other,
}

impl Role {
    pub fn of(name: &[u8]) -> Self {
        let letters = name.iter().filter(|byte| byte.is_ascii_alphabetic());
        match &letters.take(32).map(u8::to_ascii_lowercase).collect::<Vec<u8>>()[..] {
            b"puzzle" | b"puzzles" | b"quiz" | b"quizzes" | b"question" | b"questions" | b"problem" | b"problems" => {
                Self::Puzzle
            }
            b"grid" | b"board" | b"givens" | b"sudoku" | b"input" | b"mission" | b"unsolved" => Self::Board,
            b"solution" | b"answer" | b"solved" | b"solvedboard" | b"solvedgrid" | b"target" => Self::Solution,
            b"solutions" | b"answers" => Self::Solutions,
            b"solutioncount" | b"solutionscount" | b"nsolutions" | b"numsolutions" | b"numberofsolutions" => {
                Self::Count
            }
            b"capped" => Self::Capped,
            _ => Self::Other,
        }
    }

    pub fn is_solution(self) -> bool {
        matches!(self, Self::Solution | Self::Solutions)
    }

    pub fn is_count(self) -> bool {
        matches!(self, Self::Count | Self::Solutions)
    }
}

pub(super) fn is_true(text: &[u8]) -> bool {
    text.eq_ignore_ascii_case(b"true")
}
