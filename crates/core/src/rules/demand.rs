//! What each rule comes down to. The solver knows only these few kinds of demand.

use super::board::{diagonal_from, each_pair, implied_windows, regions};
use super::relation::Relation;
use super::rule::{Kind, Rule};
use crate::values::Shape;

/// Parts with one sum are each compared with so many before them.
const COMPARED: usize = 5;

pub enum Demand<'a> {
    Allowed(u8, u16),
    /// The cells differ. No cell is named twice.
    Distinct(&'a [u8]),
    Pair(u8, u8, Relation),
    /// Cells with their weights, and the total. A cell may come more than once.
    Sum(&'a [(u8, i32)], i32),
    /// Distinct cells hold a run of digits.
    Run(&'a [u8]),
    /// The cells hold these digits.
    Contains(&'a [u8], &'a [u8]),
    Between(&'a [u8]),
    /// The inner cells lie outside the range of the ends, which differ by at least so much.
    Outside(&'a [u8], u16),
    Sandwich(&'a [u8], u16),
    XSum(&'a [u8], u16),
    Skyscraper(&'a [u8], u16),
}

type Take<'t> = &'t mut dyn FnMut(Demand<'_>);

/// Gives `take` the demands of one of a shape's rules, and some that follow from them.
pub fn demands(shape: &Shape, rule: &Rule, take: Take<'_>) {
    let (side, cells) = (shape.side(), &rule.cells[..]);
    let mut pair = |relation| take(Demand::Pair(cells[0], cells[1], relation));
    match rule.kind {
        _ if rule.kind.is_global() => of_the_grid(shape, &rule.kind, take),
        Kind::Region | Kind::Distinct | Kind::Cage(0) => take(Demand::Distinct(cells)),
        Kind::Cage(total) => {
            take(Demand::Distinct(cells));
            sum(cells, &[], total, take);
        }
        Kind::Sum(total) | Kind::LittleKiller(total) => sum(cells, &[], total, take),
        Kind::Equation(ref weights, total) => {
            let terms = cells.iter().zip(weights).map(|(&cell, &weight)| (cell, weight.into()));
            take(Demand::Sum(&Vec::from_iter(terms), total.into()));
        }
        Kind::Allowed(digits) => take(Demand::Allowed(cells[0], digits)),
        Kind::Minimum | Kind::Maximum => extreme(shape, rule, take),
        Kind::Clone => {
            let (first, second) = cells.split_at(cells.len() / 2);
            first.iter().zip(second).for_each(|(&a, &b)| take(Demand::Pair(a, b, Relation::Equal)));
        }
        Kind::Quadruple(ref digits) => take(Demand::Contains(cells, digits)),
        Kind::ColumnIndex => index(cells[0], &diagonal_from(side, ((cells[0] / side as u8).into(), 0), (0, 1)), take),
        Kind::RowIndex => index(cells[0], &diagonal_from(side, (0, (cells[0] % side as u8).into()), (1, 0)), take),
        Kind::BoxIndex => regions(shape).iter().for_each(|region| index(cells[0], region, take)),
        Kind::Difference(difference) => pair(Relation::Difference(difference, true)),
        Kind::Ratio(ratio) => pair(Relation::Ratio(ratio, true)),
        Kind::Xv(total) => sum(cells, &[], total, take),
        Kind::Greater => take(Demand::Pair(cells[1], cells[0], Relation::Less)),
        Kind::Pair(ref table) => pair(Relation::Table(**table)),
        Kind::Sandwich(total) => take(Demand::Sandwich(cells, total)),
        Kind::XSum(total) => take(Demand::XSum(cells, total)),
        Kind::Skyscraper(seen) => take(Demand::Skyscraper(cells, seen)),
        _ => of_a_line(shape, &rule.kind, cells, take),
    }
}

fn of_the_grid(shape: &Shape, kind: &Kind, take: Take<'_>) {
    let side = shape.side();
    let mut differ = |moves: &[(usize, isize)]| {
        moves.iter().for_each(|&step| each_pair(side, step, |a, b| take(Demand::Distinct(&[a, b]))));
    };
    let is_dot = |kind: &Kind| matches!(kind, Kind::Difference(_) | Kind::Ratio(_));
    match *kind {
        Kind::Rising => take(Demand::Distinct(&diagonal_from(side, (side as isize - 1, 0), (-1, 1)))),
        Kind::Falling => take(Demand::Distinct(&diagonal_from(side, (0, 0), (1, 1)))),
        Kind::Windoku => implied_windows(side).iter().for_each(|window| take(Demand::Distinct(window))),
        Kind::Disjoint => {
            let regions = regions(shape);
            for place in 0..side {
                take(Demand::Distinct(&Vec::from_iter(regions.iter().map(|region| region[place]))));
            }
        }
        Kind::AntiKing => differ(&[(1, -1), (1, 1)]),
        Kind::AntiKnight => differ(&[(1, -2), (1, 2), (2, -1), (2, 1)]),
        Kind::Nonconsecutive => on_bare_edges(shape, |_| false, Relation::Difference(1, false), take),
        Kind::NoDifference(difference) => on_bare_edges(shape, is_dot, Relation::Difference(difference, false), take),
        Kind::NoRatio(ratio) => on_bare_edges(shape, is_dot, Relation::Ratio(ratio, false), take),
        Kind::NoSum(total) => {
            on_bare_edges(shape, |kind| matches!(kind, Kind::Xv(_) | Kind::Sum(_)), Relation::Sum(total, false), take);
        }
        Kind::NoXv => {
            for total in [5, 10] {
                on_bare_edges(shape, |kind| matches!(kind, Kind::Xv(_)), Relation::Sum(total, false), take);
            }
        }
        Kind::NoBoxes => {}
        _ => unreachable!("the {} has cells", kind.name()),
    }
}

fn of_a_line(shape: &Shape, kind: &Kind, cells: &[u8], take: Take<'_>) {
    let (count, last) = (cells.len(), cells.len() - 1);
    let mirrored = || (0..count / 2).map(|index| [cells[index], cells[last - index]]);
    match *kind {
        Kind::Thermometer => {
            along(cells, 1, Relation::Less, take);
            if (1..count).all(|index| !cells[..index].contains(&cells[index])) && count <= shape.side() {
                take(Demand::Distinct(cells));
            }
        }
        Kind::SlowThermometer => along(cells, 1, Relation::AtMost, take),
        Kind::Whisper(least) => along(cells, 1, Relation::Apart(least), take),
        Kind::Entropic => (1..=3).for_each(|gap| along(cells, gap, Relation::SameThird(gap == 3), take)),
        Kind::Modular(modulus) => {
            for gap in 1..=modulus.min(count as u16) {
                along(cells, gap.into(), Relation::SameRemainder(modulus, gap == modulus), take);
            }
        }
        Kind::Nabner => (1..count).for_each(|gap| along(cells, gap, Relation::Apart(2), take)),
        Kind::Palindrome => mirrored().for_each(|[a, b]| take(Demand::Pair(a, b, Relation::Equal))),
        Kind::Renban => {
            take(Demand::Distinct(cells));
            take(Demand::Run(cells));
        }
        Kind::Between if count > 2 => take(Demand::Between(cells)),
        Kind::Between => {}
        Kind::Lockout(least) => take(Demand::Outside(cells, least)),
        Kind::Arrow(bulb) => {
            let (bulb, shaft) = cells.split_at(bulb.into());
            let number = bulb.iter().rev().zip([-1, -10, -100]).map(|(&cell, weight)| (cell, weight));
            take(Demand::Sum(&Vec::from_iter(shaft.iter().map(|&cell| (cell, 1)).chain(number)), 0));
        }
        Kind::DoubleArrow => sum(&cells[1..last], &[cells[0], cells[last]], 0, take),
        Kind::Zipper if count % 2 == 1 => mirrored().for_each(|pair| sum(&pair, &[cells[count / 2]], 0, take)),
        Kind::Zipper => equal_sums(mirrored().map(Vec::from).collect(), take),
        Kind::RegionSum => {
            let mut region_of = [None; 256];
            for (number, region) in regions(shape).iter().enumerate() {
                region.iter().for_each(|&cell| region_of[usize::from(cell)] = Some(number));
            }
            let inside = Vec::from_iter(cells.iter().copied().filter(|&cell| region_of[usize::from(cell)].is_some()));
            let pieces = inside.chunk_by(|&a, &b| region_of[usize::from(a)] == region_of[usize::from(b)]);
            equal_sums(pieces.map(Vec::from).collect(), take);
        }
        _ => unreachable!("the {} is no line", kind.name()),
    }
}

fn along(cells: &[u8], gap: usize, relation: Relation, take: Take<'_>) {
    cells.iter().zip(cells.iter().skip(gap)).for_each(|(&a, &b)| take(Demand::Pair(a, b, relation)));
}

fn sum(added: &[u8], subtracted: &[u8], total: u16, take: Take<'_>) {
    let terms = added.iter().map(|&cell| (cell, 1)).chain(subtracted.iter().map(|&cell| (cell, -1)));
    take(Demand::Sum(&Vec::from_iter(terms), total.into()));
}

fn equal_sums(mut parts: Vec<Vec<u8>>, take: Take<'_>) {
    // The shortest parts say the most about the sum.
    parts.sort_by_key(Vec::len);
    for (index, part) in parts.iter().enumerate() {
        parts[..index.min(COMPARED)].iter().for_each(|other| sum(part, other, 0, take));
    }
}

fn on_bare_edges(shape: &Shape, is_mark: fn(&Kind) -> bool, relation: Relation, take: Take<'_>) {
    let mut is_marked = [[false; 256]; 2];
    for rule in shape.rules().iter().filter(|rule| is_mark(&rule.kind) && rule.is_on_an_edge(shape.side())) {
        let (a, b) = (rule.cells[0], rule.cells[1]);
        is_marked[usize::from(a.abs_diff(b) > 1)][usize::from(a.min(b))] = true;
    }
    for (is_marked, step) in is_marked.iter().zip([(0, 1), (1, 0)]) {
        each_pair(shape.side(), step, |a, b| {
            if !is_marked[usize::from(a)] {
                take(Demand::Pair(a, b, relation));
            }
        });
    }
}

fn extreme(shape: &Shape, rule: &Rule, take: Take<'_>) {
    let (cell, at) = (rule.cells[0], shape.cell(rule.cells[0].into()));
    for (down, right) in [(-1, 0), (0, -1), (0, 1), (1, 0)] {
        let outwards = diagonal_from(shape.side(), (at.row as isize, at.column as isize), (down, right));
        let is_alike = |other: u8| shape.rules().iter().any(|mark| mark.kind == rule.kind && mark.cells == [other]);
        if let Some(&other) = outwards.get(1).filter(|&&other| !is_alike(other)) {
            let (low, high) = if rule.kind == Kind::Minimum { (cell, other) } else { (other, cell) };
            take(Demand::Pair(low, high, Relation::Less));
        }
    }
}

/// A house holds the cell's own place only once, so the rule works both ways.
fn index(cell: u8, house: &[u8], take: Take<'_>) {
    let Some(place) = house.iter().position(|&member| member == cell) else { return };
    for (digit, &target) in (1..).zip(house).filter(|&(_, &target)| target != cell) {
        take(Demand::Pair(cell, target, Relation::Together(digit, place as u8 + 1)));
    }
}
