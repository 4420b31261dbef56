//! Every technique's name and lowest rating, defined once.

use super::scale::Score;
use std::fmt;

macro_rules! techniques {
    ($($variant:ident $tenths:literal $name:literal $meaning:literal,)*) => {
        /// A way to make progress. It prints as its [name](Self::name).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $(#[doc = $meaning] $variant,)*
        }

        impl Technique {
            /// Every technique, in the order in which they are tried.
            pub const ALL: &[Technique] = &[$(Self::$variant),*];

            /// Its name in reports, such as `naked pair`.
            pub const fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }

            /// The rating of its simplest steps. Longer loops and chains, and larger sets, rate higher.
            pub const fn lowest_score(self) -> Score {
                Score([$($tenths),*][self as usize])
            }
        }
    };
}

techniques! {
    LastCell 10 "last cell" "A unit with one open cell.",
    HiddenSingleInBox 12 "hidden single in a box" "A digit with one place in a box.",
    HiddenSingleInLine 15 "hidden single in a line" "A digit with one place in a row or column.",
    DirectPointing 17 "direct pointing" "Pointing that leaves a hidden single in another box.",
    DirectClaiming 19 "direct claiming" "Claiming that leaves a hidden single in a parallel line.",
    DirectHiddenPair 20 "direct hidden pair" "A hidden pair that leaves a hidden single in its unit.",
    NakedSingle 23 "naked single" "A cell with one candidate.",
    DirectHiddenTriple 25 "direct hidden triple" "A hidden triple that leaves a hidden single in its unit.",
    Pointing 26 "pointing" "A digit whose places in a box are all in one line.",
    Claiming 28 "claiming" "A digit whose places in a line are all in one box.",
    NakedPair 30 "naked pair" "Two cells of a unit with two candidates between them.",
    XWing 32 "X-Wing" "A digit whose places in two rows are in two columns, or the reverse.",
    HiddenPair 34 "hidden pair" "Two digits with two places in a unit between them.",
    NakedTriple 36 "naked triple" "Three cells of a unit with three candidates between them.",
    Swordfish 38 "Swordfish" "An X-Wing with three rows and three columns.",
    HiddenTriple 40 "hidden triple" "Three digits with three places in a unit between them.",
    Skyscraper 40 "skyscraper" "Two parallel lines with two places each for a digit, and one of each in a third line.",
    TwoStringKite 41 "two-string kite" "A row and a column with two places each for a digit, and one of each in a box.",
    XyWing 42 "XY-Wing" "A cell XY that sees cells XZ and YZ.",
    TurbotFish 42 "turbot fish" "Any other two units with two places each for a digit, and one of each in a third.",
    EmptyRectangle 43 "empty rectangle" "A turbot fish of a line, and a box whose places lie in a row and a column.",
    GroupedTurbotFish 43 "grouped turbot fish" "Any other of these in which several places act as one.",
    XyzWing 44 "XYZ-Wing" "A cell XYZ that sees cells XZ and YZ.",
    UniqueRectangle 45 "unique rectangle" "Four cells in which two digits could be swapped, if they held no others.",
    UniqueLoop 46 "unique loop" "A unique rectangle of six or more cells.",
    NakedQuad 50 "naked quad" "Four cells of a unit with four candidates between them.",
    Jellyfish 52 "Jellyfish" "An X-Wing with four rows and four columns.",
    HiddenQuad 54 "hidden quad" "Four digits with four places in a unit between them.",
    Grave 56 "bivalue universal grave" "A grid that a few candidates keep from having two of everything (BUG).",
    AlignedPair 62 "aligned pair exclusion" "Two cells, some of whose combinations would empty a cell that sees both.",
    XCycle 65 "X-cycle" "A closed chain on one digit.",
    YCycle 65 "Y-cycle" "A closed chain through cells with two candidates.",
    XChain 66 "X-chain" "A chain on one digit from an assumption to its opposite.",
    MixedCycle 70 "bidirectional cycle" "A closed chain with links of any kind.",
    ForcingChain 70 "forcing chain" "A chain with links of any kind from an assumption to its opposite.",
    AlignedTriplet 75 "aligned triplet exclusion" "An aligned pair exclusion with three cells.",
    Nishio 75 "Nishio" "An assumption that leaves its own digit no way to be placed.",
    MultipleChain 80 "multiple chain" "Chains that agree, from each value of a cell or each place of a digit.",
    DynamicChain 85 "dynamic chain" "Chains in which a link may rest on several earlier ones.",
    NestedChain1 90 "level 1 nested chain" "Dynamic chains that use intersections, pairs and X-Wings.",
    NestedChain2 95 "level 2 nested chain" "Level 1 chains that also use cycles and forcing chains.",
    NestedChain3 100 "level 3 nested chain" "Level 2 chains that also use multiple chains.",
    NestedChain4 105 "level 4 nested chain" "Level 1 chains that also use dynamic chains.",
    NestedChain5 110 "level 5 nested chain" "Level 4 chains that also use level 2 chains.",
}

impl Technique {
    /// Whether Sudoku Explainer knows it. The others count for explanations and grades, but never for ratings.
    pub const fn counts_for_ratings(self) -> bool {
        use Technique::*;
        !matches!(self, Skyscraper | TwoStringKite | TurbotFish | EmptyRectangle | GroupedTurbotFish)
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_technique_starts_lower_than_the_one_before() {
        assert!(super::Technique::ALL.is_sorted_by_key(|technique| technique.lowest_score()));
    }
}
