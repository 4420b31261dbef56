//! The minlex form of a small grid: in every order of the columns, row by row, keeping all that tie for the lead.

use super::Found;
use super::layout::{Layout, Lines};
use crate::logic::members;

/// A row of this many digits fits in a word of 32 bits.
pub const MAX_SIDE: usize = 8;

/// The memory of a search, and what it can keep for the next grid.
#[derive(Debug, Default)]
pub struct Minlex {
    /// The columns and the rows for which `orders` and `options` were listed.
    listed: (Lines, Lines),
    orders: Vec<[u8; MAX_SIDE]>,
    /// By set of rows that are used: those that may come next.
    options: Vec<u8>,
    leaders: Vec<Partial>,
    children: Vec<Partial>,
}

/// An order of the columns, the top rows, and the labels that these force.
#[derive(Clone, Copy, Debug)]
struct Partial {
    /// Four bits for each digit, which are 0 for the blank and for a digit that has not been met.
    labels: u64,
    last_label: u8,
    used: u8,
    order: u16,
}

impl Minlex {
    pub fn form(&mut self, layout: &Layout<'_>) -> Found {
        self.prepare(layout);
        let side = layout.side;
        let mut cells = Vec::with_capacity(side * side);
        for _ in 0..side {
            let row = self.next_row(layout);
            cells.extend((0..side).rev().map(|place| (row >> (4 * place) & 15) as u8));
        }
        Found { cells, automorphisms: layout.with_blank_orders(self.leaders.len() as u64) }
    }

    fn prepare(&mut self, layout: &Layout<'_>) {
        if self.listed.0 != layout.columns {
            self.orders.clear();
            list_orders(&layout.columns, [0; MAX_SIDE], 0, &mut self.orders);
        }
        if self.listed.1 != layout.rows {
            self.options.clear();
            self.options.extend((0..1 << layout.side).map(|used| layout.rows.next_options(used) as u8));
        }
        self.listed = (layout.columns, layout.rows);
        self.leaders.clear();
        self.leaders.extend((0..self.orders.len() as u16).map(|order| Partial {
            labels: 0,
            last_label: 0,
            used: 0,
            order,
        }));
    }

    /// Extends the leaders by the smallest row that any of them can have next, and returns it.
    fn next_row(&mut self, layout: &Layout<'_>) -> u32 {
        let (side, mut best) = (layout.side, u32::MAX);
        self.children.clear();
        for parent in &self.leaders {
            let order = &self.orders[usize::from(parent.order)][..side];
            for row in members(self.options[usize::from(parent.used)].into()) {
                let mut child = Partial { used: parent.used | 1 << row, ..*parent };
                let text = child.read(&layout.cells[row * side..][..side], order);
                if text < best {
                    best = text;
                    self.children.clear();
                }
                if text == best {
                    self.children.push(child);
                }
            }
        }
        std::mem::swap(&mut self.leaders, &mut self.children);
        best
    }
}

impl Partial {
    /// How a row reads in this order, with labels for its new digits.
    #[inline]
    fn read(&mut self, row: &[u8], order: &[u8]) -> u32 {
        order.iter().fold(0, |text, &column| {
            let shift = 4 * row[usize::from(column)];
            let is_new = (shift != 0) & (self.labels >> shift & 15 == 0);
            self.last_label += u8::from(is_new);
            self.labels |= u64::from(self.last_label * u8::from(is_new)) << shift;
            text << 4 | (self.labels >> shift & 15) as u32
        })
    }
}

fn list_orders(columns: &Lines, mut order: [u8; MAX_SIDE], used: u64, orders: &mut Vec<[u8; MAX_SIDE]>) {
    let place = used.count_ones() as usize;
    if place == columns.count {
        return orders.push(order);
    }
    for column in members(columns.next_options(used)) {
        order[place] = column as u8;
        list_orders(columns, order, used | 1 << column, orders);
    }
}
