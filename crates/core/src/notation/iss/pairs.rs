//! `Pair` items, which state any relation as a truth table. They carry the rules for which ISS has no name.

use super::STRICT_KROPKI;
use crate::notation::draft::Draft;
use crate::rules::{Demand, Kind, MAX_SIDE, Relation, Rule, are_neighbours, demands};
use crate::values::Shape;
use foldhash::HashSet;

pub type Table = [u16; MAX_SIDE];

const SYMBOLS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// Six entries to a symbol, from its lowest bit, row after row.
pub fn key_of(table: &Table, side: usize) -> String {
    let mut sextets = vec![0; (side * side).div_ceil(6)];
    (0..side * side).for_each(|at| sextets[at / 6] |= usize::from(table[at / side] >> (at % side) & 1) << (at % 6));
    let key = String::from_iter(sextets.into_iter().map(|sextet| char::from(SYMBOLS[sextet])));
    key[..key.trim_end_matches('A').len().max(1)].to_owned()
}

pub fn table_of(key: &[u8], side: usize) -> Option<Table> {
    let mut table = [0; MAX_SIDE];
    for (place, symbol) in key.iter().enumerate() {
        let sextet = SYMBOLS.iter().position(|known| known == symbol)?;
        for at in (0..6).filter(|bit| sextet >> bit & 1 == 1).map(|bit| 6 * place + bit) {
            *table[..side].get_mut(at / side)? |= 1 << (at % side);
        }
    }
    Some(table)
}

/// The pairs that a rule comes down to.
pub fn pairs_of(shape: &Shape, rule: &Rule) -> Vec<(u8, u8, Table)> {
    let (mut pairs, mut last) = (Vec::new(), None);
    demands(shape, rule, &mut |demand| {
        if let Demand::Pair(a, b, relation) = demand {
            last.take_if(|(known, _)| *known != relation);
            pairs.push((a, b, last.get_or_insert_with(|| (relation, relation.table(shape.side()))).1));
        }
    });
    pairs
}

/// Adds a table that holds along a path, or else between all its cells, as a rule with a name if there is one.
pub fn add(draft: &mut Draft, table: Table, cells: Vec<u8>, is_for_all: bool) {
    let (side, count) = (draft.side, cells.len());
    let is = |relation: Relation| relation.table(side) == table;
    let repeats = (1..count).any(|index| cells[..index].contains(&cells[index]));
    if is_for_all && is(Relation::Apart(2)) && !repeats && count <= side {
        return draft.add(Kind::Nabner, cells);
    } else if !is_for_all && is(Relation::AtMost) {
        return draft.add(Kind::SlowThermometer, cells);
    }
    for (index, &a) in cells.iter().enumerate() {
        for &b in cells[index + 1..].iter().take(if is_for_all { count } else { 1 }) {
            draft.add(Kind::Pair(table.into()), [a, b]);
        }
    }
}

/// Gives their names back to the dots, negative rules and box indexers that were written as pairs.
pub fn name(draft: &mut Draft, plain: &Shape) {
    let side = draft.side;
    let values = || 1..=2 * side as u16;
    // A dot would lift the negative rule from its edge, which a pair does not.
    if !draft.has(&STRICT_KROPKI[0]) {
        let dots = (1..=side as u16).flat_map(|value| {
            [
                (Kind::Difference(value), Relation::Difference(value, true)),
                (Kind::Ratio(value), Relation::Ratio(value, true)),
            ]
        });
        for (dot, table) in dots.map(|(dot, relation)| (dot, Kind::Pair(relation.table(side).into()))) {
            let is_dot = |rule: &&mut Rule| rule.kind == table && are_neighbours(side, rule.cells[0], rule.cells[1]);
            draft.rules.iter_mut().filter(is_dot).for_each(|rule| rule.kind = dot.clone());
        }
    }
    let Ok(shape) = plain.clone().with_rules(draft.rules.clone()) else { return };
    let pair = |rule: &Rule| {
        if let Kind::Pair(table) = &rule.kind { Some((rule.cells[0], rule.cells[1], **table)) } else { None }
    };
    let (stated, mut named) = (HashSet::from_iter(draft.rules.iter().filter_map(pair)), HashSet::default());
    let negatives = values().flat_map(|value| [Kind::NoDifference(value), Kind::NoRatio(value), Kind::NoSum(value)]);
    let has_pairs = |cell: &u8| stated.iter().filter(|pair| pair.0 == *cell).count() >= side - 1;
    let indexers =
        (0..side * side).map(|cell| cell as u8).filter(has_pairs).map(|cell| Rule::new(Kind::BoxIndex, [cell]));
    for rule in negatives.chain([Kind::NoXv]).map(Rule::from).chain(indexers) {
        let pairs = pairs_of(&shape, &rule);
        if pairs.iter().all(|pair| stated.contains(pair)) && pairs.iter().any(|pair| !named.contains(pair)) {
            named.extend(pairs);
            draft.rules.push(rule);
        }
    }
    draft.rules.retain(|rule| pair(rule).is_none_or(|pair| !named.contains(&pair)));
}
