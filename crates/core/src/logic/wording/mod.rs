//! The reason for each kind of step, in words.

pub(super) mod chains;
pub(super) mod exclusion;
mod uniqueness;

use super::finding::{Deduction, Detail, Finding};
use super::technique::Technique::*;
use super::words::Words;

pub(super) fn reason(deduction: &Deduction, words: &Words) -> String {
    let finding = &deduction.finding;
    match finding.detail.as_deref() {
        None => pattern(deduction, words),
        Some(Detail::Deadly { extras, escape }) => uniqueness::reason(deduction, extras, escape, words),
        Some(Detail::Exclusion { .. }) => exclusion::reason(finding, words),
        Some(Detail::Chains(proof)) => chains::reason(finding, proof, words),
    }
}

fn pattern(deduction: &Deduction, words: &Words) -> String {
    let finding = &deduction.finding;
    match deduction.technique {
        LastCell => {
            format!("the last open cell in {}", words.units(finding.placement.and_then(|placement| placement.unit)))
        }
        HiddenSingleInBox | HiddenSingleInLine => {
            finding.placement.map(|placement| words.only_place(placement)).unwrap_or_default()
        }
        NakedSingle => "the only value possible in this cell".into(),
        DirectPointing | DirectClaiming | Pointing | Claiming => intersection(finding, words),
        NakedPair | NakedTriple | NakedQuad => naked_subset(finding, words),
        DirectHiddenPair | DirectHiddenTriple | HiddenPair | HiddenTriple | HiddenQuad => hidden_subset(finding, words),
        XWing | Swordfish | Jellyfish => fish(finding, words),
        XyWing | XyzWing => wing(finding, words),
        Skyscraper | TwoStringKite | TurbotFish | EmptyRectangle | GroupedTurbotFish => turbot(finding, words),
        technique => unreachable!("{technique} comes with a detail"),
    }
}

fn intersection(finding: &Finding, words: &Words) -> String {
    let (base, cover) = (words.units([finding.units[0]]), words.units([finding.units[1]]));
    let digit = words.digits(finding.digits);
    format!("{digit} fits in {base} only within {cover}{}", words.consequence(finding.placement))
}

fn naked_subset(finding: &Finding, words: &Words) -> String {
    let (cells, digits) = (words.cells(&finding.cells), words.digits(finding.digits));
    format!("{cells} can only hold {digits}, so no other cell in {} can", words.units([finding.units[0]]))
}

fn hidden_subset(finding: &Finding, words: &Words) -> String {
    let (cells, digits) = (words.cells(&finding.cells), words.digits(finding.digits));
    let unit = words.units([finding.units[0]]);
    format!("{digits} fit in {unit} only at {cells}{}", words.consequence(finding.placement))
}

fn fish(finding: &Finding, words: &Words) -> String {
    let (bases, covers) = finding.units.split_at(finding.units.len() / 2);
    let (bases, covers) = (words.units(bases.iter().copied()), words.units(covers.iter().copied()));
    format!("{} fits in {bases} only within {covers}", words.digits(finding.digits))
}

fn turbot(finding: &Finding, words: &Words) -> String {
    let places = |unit: usize, inside: bool| {
        let is_wanted = |&cell: &usize| words.0.shape().units_of(cell).contains(&unit) == inside;
        Vec::from_iter(finding.cells.iter().copied().filter(is_wanted))
    };
    let [first, second, link] = [0, 1, 2].map(|index| words.units([finding.units[index]]));
    let [in_first, in_second] = [0, 1].map(|index| words.either_cell(&places(finding.units[index], true)));
    let (digit, ends) = (words.digits(finding.digits), words.either_cell(&places(finding.units[2], false)));
    format!(
        "{first} has its {digit} in {in_first}, and {second} in {in_second}; they cannot both have it in {link}, \
         so {ends} is {digit}"
    )
}

fn wing(finding: &Finding, words: &Words) -> String {
    let (pivot, shared) = (words.cells(&finding.cells[..1]), finding.removals[0].1);
    let holders = words.cells(&finding.cells[usize::from(finding.digits & shared == 0)..]);
    let (options, digit) = (words.options(finding.digits), words.digits(shared));
    format!("whether {pivot} is {options}, one of {holders} must be {digit}")
}
