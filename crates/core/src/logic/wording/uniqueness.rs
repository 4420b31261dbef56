//! Unique rectangles, loops and graves: the pattern that cannot be, and what follows from avoiding it.

use crate::logic::finding::{Deduction, Escape};
use crate::logic::{technique::Technique, words::Words};

pub fn reason(deduction: &Deduction, extras: &[(usize, u64)], escape: &Escape, words: &Words) -> String {
    let pattern = if deduction.technique == Technique::Grave {
        "two values in every open cell and two places for every missing digit".into()
    } else {
        let (digits, cells) = (words.digits(deduction.finding.digits), words.cells(&deduction.finding.cells));
        format!("only {digits} in {cells}, where they could be swapped")
    };
    let ways_out = extras.iter().map(|&(cell, digits)| format!("{} is {}", words.cell(cell), words.options(digits)));
    let ways_out = Vec::from_iter(ways_out).join(", or ");
    let sequel = match escape {
        Escape::OneCell => String::new(),
        Escape::OneDigit => "; a cell that sees all of those cannot be".into(),
        Escape::NakedSet { unit, cells, digits } => {
            let (cells, digits, unit) = (words.cells(cells), words.digits(*digits), words.units([*unit]));
            format!("; with {cells}, that takes {digits} from the rest of {unit}")
        }
        Escape::HiddenSet { unit, cells, digits } => {
            let (cells, digits, unit) = (words.cells(cells), words.digits(*digits), words.units([*unit]));
            format!("; then {digits} fit in {unit} only at the other of the two and at {cells}")
        }
        Escape::Locked { unit, digit } => {
            format!(
                "; the other of the two is {}, which fits nowhere else in {}",
                words.digit(*digit),
                words.units([*unit])
            )
        }
    };
    format!("a puzzle with one solution cannot come down to {pattern}, so {ways_out}{sequel}")
}
