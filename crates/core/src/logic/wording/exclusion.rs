//! Aligned exclusion: every way to fill a few cells with a removed candidate, and why it fails.

use crate::logic::words::{Words, list};
use crate::logic::{bits::members, board::Board, finding::Finding};

/// A digit for each base cell.
type Filling = Vec<(usize, usize)>;

pub fn reason(finding: &Finding, words: &Words) -> String {
    format!("every way to fill {} that uses a removed candidate fails", words.cells(&finding.cells))
}

/// A line for each filling. `board` is the grid before the step.
pub fn cases(finding: &Finding, excluders: &[(usize, u64)], board: &Board, words: &Words) -> Vec<String> {
    let mut fillings = vec![Filling::new()];
    for &cell in &finding.cells {
        let extended =
            |start: Filling| members(board.candidates(cell)).map(move |digit| [&start[..], &[(cell, digit)]].concat());
        fillings = fillings.into_iter().flat_map(extended).collect();
    }
    let is_removed = |&(cell, digit): &(usize, usize)| {
        finding.removals.iter().any(|&(loser, lost)| loser == cell && lost >> digit & 1 == 1)
    };
    let line = |filling: &Filling| {
        let parts = filling.iter().map(|&(cell, digit)| format!("{} in {}", words.digit(digit), words.cell(cell)));
        format!("{} would {}", list(parts, "and"), fault(filling, excluders, words))
    };
    fillings.iter().filter(|filling| filling.iter().any(is_removed)).map(line).collect()
}

fn fault(filling: &Filling, excluders: &[(usize, u64)], words: &Words) -> String {
    for (index, &(cell, digit)) in filling.iter().enumerate() {
        let mut twins = filling[..index].iter().filter(|other| other.1 == digit);
        if let Some(unit) = twins.find_map(|&(other, _)| words.shared_unit(cell, other)) {
            return format!("repeat {} in {}", words.digit(digit), words.units([unit]));
        }
    }
    let used = filling.iter().fold(0, |used, &(_, digit)| used | 1 << digit);
    let emptied = excluders.iter().find(|&&(_, candidates)| candidates & !used == 0);
    let &(cell, candidates) = emptied.expect("a filling without a repeat empties a cell");
    format!("leave nothing for {}, which is {}", words.cell(cell), words.options(candidates))
}
