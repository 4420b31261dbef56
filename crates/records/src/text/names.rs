//! What the name of a column or a JSON key says about its contents.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Puzzle,
    /// A name such as `grid`, which holds the puzzle unless something has a better claim.
    Board,
    Solution,
    /// A name such as `solved`, which holds the solution only if it holds grids.
    Outcome,
    /// Either the solutions or their number.
    Solutions,
    Count,
    /// Whether counting stopped at a limit.
    Capped,
    Other,
}

impl Role {
    pub fn of(name: &[u8]) -> Self {
        let mut letters = [0; 24];
        let filled = letters.iter_mut().zip(name.iter().filter(|byte| byte.is_ascii_alphabetic()));
        let length = filled.map(|(letter, byte)| *letter = byte.to_ascii_lowercase()).count();
        match &letters[..length] {
            b"puzzle" | b"puzzles" | b"quiz" | b"quizzes" | b"question" | b"questions" | b"problem" | b"problems" => {
                Self::Puzzle
            }
            b"grid" | b"board" | b"givens" | b"sudoku" | b"input" | b"mission" | b"unsolved" => Self::Board,
            b"solution" | b"answer" | b"solvedboard" | b"solvedgrid" => Self::Solution,
            b"solved" | b"target" => Self::Outcome,
            b"solutions" | b"answers" => Self::Solutions,
            b"solutioncount" | b"solutionscount" | b"nsolutions" | b"numsolutions" | b"numberofsolutions" => {
                Self::Count
            }
            b"capped" => Self::Capped,
            _ => Self::Other,
        }
    }

    pub fn is_solution(self) -> bool {
        matches!(self, Self::Solution | Self::Outcome | Self::Solutions)
    }

    pub fn is_puzzle(self) -> bool {
        matches!(self, Self::Puzzle | Self::Board)
    }

    pub fn is_grid(self) -> bool {
        self.is_puzzle() || self.is_solution()
    }

    pub fn is_count(self) -> bool {
        matches!(self, Self::Count | Self::Solutions)
    }
}

pub fn is_true(text: &[u8]) -> bool {
    text.eq_ignore_ascii_case(b"true")
}
