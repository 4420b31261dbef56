//! The best first two rows of a solved grid, by table.
//!
//! Every line of a solved grid can read 123456789 in 1,296 column orders, so a search learns nothing from the first
//! row. But beneath 123456789 there are only 12,096 second rows, and a table can hold the best orders for each.

use super::line::{Cells, IN_ORDER, Line, ONES, at, shift_of};
use super::loose::permute_ties;
use super::row::packed;
use crate::simd::Isa;
use foldhash::fast::FixedState;
use std::{collections::HashMap, ops::Range, sync::LazyLock};

/// Two lines of a band. In each column, the lower is written as the column where the upper has the same digit.
pub(super) type Pair = Line;

pub(super) struct Openings {
    /// Each pair's rank, and its span of `orders`.
    spans: HashMap<Pair, (u8, Range<u16>), FixedState>,
    orders: Vec<Line>,
}

pub(super) static OPENINGS: LazyLock<Openings> = LazyLock::new(Openings::build);

impl Openings {
    /// The rank of the smallest second row that the pair can give, and the column orders that give it. There is none
    /// if the two lines put a digit twice in a box.
    #[inline]
    pub fn get(&self, pair: Pair) -> Option<(u8, &[Line])> {
        self.spans.get(&pair).map(|(rank, span)| (*rank, &self.orders[span.start.into()..span.end.into()]))
    }

    fn build() -> Self {
        let mut all_orders = vec![IN_ORDER];
        permute_ties(&mut all_orders, ONES, ONES);
        let mut table = Self { spans: HashMap::default(), orders: Vec::new() };
        let mut rank = 0;
        // Pairs come in ascending order, so a new one is the smallest of those that it can be reordered into.
        each_pair(0, 0, 0, &mut |smallest| {
            if !table.spans.contains_key(&smallest) {
                table.add_class(rank, smallest, &all_orders);
                rank += 1;
            }
        });
        table
    }

    fn add_class(&mut self, rank: u8, smallest: Pair, all_orders: &[Line]) {
        let source = |order| (0..9).map(|place| at(order, at(smallest, place)) << shift_of(at(order, place))).sum();
        let mut members: Vec<(Pair, Line)> = all_orders.iter().map(|&order| (source(order), order)).collect();
        members.sort_unstable();
        for same in members.chunk_by(|one, other| one.0 == other.0) {
            let start = self.orders.len() as u16;
            self.orders.extend(same.iter().map(|member| member.1));
            self.spans.insert(same[0].0, (rank, start..self.orders.len() as u16));
        }
    }
}

fn each_pair(prefix: Pair, length: u64, used: u16, visit: &mut impl FnMut(Pair)) {
    if length == 9 {
        return visit(prefix);
    }
    for column in (0..9).filter(|column| used >> column & 1 == 0 && column / 3 != length / 3) {
        each_pair(prefix << 4 | column, length + 1, used | 1 << column, visit);
    }
}

/// `lower` as a [`Pair`] with the line whose [`places`] are given.
#[inline(always)]
pub(super) fn pair(isa: impl Isa, places: Cells, lower: &Cells) -> Pair {
    packed(isa, isa.pick(places, *lower))
}

/// The position of each digit in a line that has all nine.
#[inline(always)]
pub(super) fn places(line: &Cells) -> Cells {
    let mut places = [0; 16];
    (0..9).for_each(|position| places[usize::from(line[position] % 16)] = position as u8);
    places
}
