//! What the name of a column says about its contents.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Puzzle,
    /// A name such as `grid`, which holds the puzzle unless something has a better claim.
    Board,
    Solution,
    /// A name such as `solved`, which holds the solution only if it holds grids.
    Outcome,
    /// A name such as `target`, which says that no model wrote its grids.
    Key,
    /// Either the solutions or their number.
    Solutions,
    Count,
    /// Whether counting stopped at a limit.
    Capped,
    Prediction,
    /// A name such as `output`: the solution, or else a prediction.
    Reply,
    /// Grids that were worked out from the puzzle, such as its canonical form.
    Derived,
    Regions,
    /// One further rule, such as `cages`.
    Rule,
    /// Words that may name further rules.
    Variant,
    /// Any words, such as an instruction, in which "even" or "arrow" need name no rule.
    Description,
    BoxRows,
    Other,
}

const WHOLE_NAMES: &[(Role, &str)] = &[
    (Role::Puzzle, "puzzle puzzles quiz quizzes question questions problem problems"),
    (Role::Board, "givens sudoku input inputs mission text instruction query content user human"),
    (Role::Solution, "solution answer solvedboard solvedgrid"),
    (Role::Solutions, "solutions answers"),
    (Role::Count, "solutioncount solutionscount nsolutions numsolutions numberofsolutions"),
    (Role::Capped, "capped"),
    (Role::Outcome, "sol y chosen"),
    (Role::Key, "ideal gt key rewardmodel ytrue correct correctanswer correctsolution trueanswer truesolution"),
    (Role::Prediction, "yhat resps filteredresps"),
    (Role::Reply, "output outputs completion assistant gpt"),
    (Role::Regions, "regions regionmap areas"),
    (Role::Rule, "arrow arrows whispers palindromes inequalities xv"),
    (Role::Description, "description system systemprompt task tasktype game"),
    (Role::Variant, "variant variants rule rules ruleset constraints type kind puzzletype sudokutype mode category"),
    (Role::BoxRows, "boxrows boxheight blockrows blockheight"),
];

/// The first that occurs in a name counts.
const PARTS_OF_NAMES: &[(Role, &str)] = &[
    (Role::Derived, "canon minlex expansion"),
    (Role::Prediction, "pred guess generation response reply attempt model rejected extracted"),
    (Role::Board, "unsolved"),
    (Role::Key, "truth target label gold expected reference"),
    (Role::Outcome, "solu solved answer"),
    (Role::Board, "puzzle board grid quiz prompt question"),
    (Role::Rule, "cage killer diagonal antiknight antiking windoku thermo kropki sandwich nonconsecutive renban"),
    (Role::Rule, "disjointgroups extraregion"),
];

impl Role {
    /// Of a name such as `a.b`, only the last part counts.
    pub fn of(name: &[u8]) -> Self {
        let last = name.rsplit(|&byte| byte == b'.').next().unwrap_or_default();
        let letters = last.iter().filter(|byte| byte.is_ascii_alphabetic());
        let letters = String::from_iter(letters.map(|byte| char::from(byte.to_ascii_lowercase())));
        if letters.is_empty() {
            return Self::Other;
        }
        let whole = WHOLE_NAMES.iter().find(|(_, names)| names.split(' ').any(|name| letters == name));
        let part = || PARTS_OF_NAMES.iter().find(|(_, parts)| parts.split(' ').any(|part| letters.contains(part)));
        // The symmetry of the clues may be diagonal too.
        let is_about_clues = name.windows(4).any(|part| part.eq_ignore_ascii_case(b"symm"));
        let role = whole.or_else(part).map(|(role, _)| *role);
        role.filter(|role| !(role.is_about_rules() && is_about_clues)).unwrap_or(Self::Other)
    }

    pub fn is_puzzle(self) -> bool {
        matches!(self, Self::Puzzle | Self::Board)
    }

    pub fn is_solution(self) -> bool {
        matches!(self, Self::Solution | Self::Outcome | Self::Key | Self::Solutions)
    }

    /// Whether it names a solution, or an attempt at one.
    pub fn is_answer(self) -> bool {
        self.is_solution() || self.is_reply()
    }

    pub fn is_reply(self) -> bool {
        matches!(self, Self::Prediction | Self::Reply)
    }

    pub fn is_count(self) -> bool {
        matches!(self, Self::Count | Self::Solutions)
    }

    pub fn is_about_rules(self) -> bool {
        matches!(self, Self::Rule | Self::Variant | Self::Description | Self::BoxRows)
    }
}
