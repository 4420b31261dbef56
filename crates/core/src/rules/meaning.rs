//! What each rule demands, in a player's words.

use super::rule::Kind;

impl Kind {
    /// A clause such as "its digits rise from the bulb".
    pub fn meaning(&self) -> String {
        let fixed = match *self {
            Self::Rising | Self::Falling | Self::Region | Self::Distinct | Self::Cage(0) => "no digit repeats in it",
            Self::Windoku => "no digit repeats in a window, or in the cells that the windows leave",
            Self::Disjoint => "cells at the same place in their boxes differ",
            Self::AntiKing => "cells that touch differ",
            Self::AntiKnight => "cells a knight's move apart differ",
            Self::Nonconsecutive => "neighbours are never consecutive",
            Self::NoDifference(gap) => return format!("neighbours without a dot do not differ by {gap}"),
            Self::NoRatio(ratio) => return format!("neighbours without a dot are not in the ratio 1:{ratio}"),
            Self::NoSum(sum) => return format!("neighbours without a mark do not sum to {sum}"),
            Self::NoXv => "neighbours without an X or a V sum to neither 10 nor 5",
            Self::NoBoxes => "the grid has no boxes",
            Self::Cage(sum) => return format!("its digits differ and sum to {sum}"),
            Self::Sum(sum) | Self::Xv(sum) | Self::LittleKiller(sum) => return format!("its digits sum to {sum}"),
            Self::Equation(_, total) => return format!("its digits, each times its weight, sum to {total}"),
            Self::Allowed(_) => "the cell takes only certain digits",
            Self::Minimum => "the cell is below its neighbours",
            Self::Maximum => "the cell is above its neighbours",
            Self::Clone => "its two parts hold the same digits in the same places",
            Self::Quadruple(_) => "its digits are all in the cells around it",
            Self::ColumnIndex => "its digit says where its column's number stands in the row",
            Self::RowIndex => "its digit says where its row's number stands in the column",
            Self::BoxIndex => "its digit says where its place's number stands in the box",
            Self::Difference(gap) => return format!("its digits differ by {gap}"),
            Self::Ratio(ratio) => return format!("one digit is {ratio} times the other"),
            Self::Greater => "the sign points at the smaller digit",
            Self::Thermometer => "its digits rise from the bulb",
            Self::SlowThermometer => "its digits never fall from the bulb",
            Self::Arrow(_) => "the digits along it sum to the number in its bulb",
            Self::Palindrome => "it reads the same backwards",
            Self::Between => "its digits lie between those at its ends",
            Self::Renban => "its digits form a run, in any order",
            Self::Whisper(gap) => return format!("each digit differs from the next by {gap} or more"),
            Self::RegionSum => "it has the same sum in each box that it crosses",
            Self::Entropic => "any three cells in a row hold a low, a middle and a high digit",
            Self::Modular(count) => return format!("any {count} cells in a row differ modulo {count}"),
            Self::Nabner => "no two of its digits are equal or consecutive",
            Self::DoubleArrow => "its digits have the sum of its two ends",
            Self::Zipper => "digits equally far from its middle have one sum",
            Self::Lockout(gap) => return format!("its ends differ by {gap} or more, and the rest lies outside them"),
            Self::Sandwich(sum) => return format!("the digits between the lowest and the highest sum to {sum}"),
            Self::XSum(sum) => return format!("the first digit counts the cells that sum to {sum}"),
            Self::Skyscraper(seen) => return format!("{seen} of its digits exceed all before them"),
            Self::Pair(_) => "only certain pairs of digits are allowed",
        };
        fixed.into()
    }
}
