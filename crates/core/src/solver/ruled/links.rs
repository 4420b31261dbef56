//! Relations between two cells, as tables that are made once and kept from puzzle to puzzle.

use crate::rules::{MAX_SIDE, Relation};
use foldhash::HashMap;

type Rows = [u16; MAX_SIDE];

/// A table's place in [`Tables`].
pub type TableId = u32;

/// What a cell's candidates allow in another cell.
#[derive(Clone, Copy)]
pub struct Link {
    pub other: u8,
    pub table: TableId,
}

pub struct Table {
    rows: Rows,
    /// For each four digits, what each subset of them allows.
    nibbles: [[u16; 16]; 4],
    /// Whether the two cells can never be equal.
    pub is_unequal: bool,
    /// The same relation between cells that differ, once it was asked for.
    unequal: Option<TableId>,
}

impl Table {
    #[inline(always)]
    pub fn allowed(&self, set: u16) -> u16 {
        let part = |part: usize| self.nibbles[part][usize::from(set >> (4 * part) & 15)];
        part(0) | part(1) | part(2) | if set >> 12 == 0 { 0 } else { part(3) }
    }

    /// The digits that may stand in both cells.
    pub fn doubles(&self) -> u16 {
        (0..MAX_SIDE).fold(0, |doubles, digit| doubles | self.rows[digit] & 1 << digit)
    }
}

#[derive(Default)]
pub struct Tables {
    side: usize,
    pub all: Vec<Table>,
    by_rows: HashMap<Rows, TableId>,
    by_relation: HashMap<Relation, [TableId; 2]>,
    by_parts: HashMap<[TableId; 2], TableId>,
    /// Rules repeat their relation, so these two spare most look-ups.
    last_relation: Option<(Relation, [TableId; 2])>,
    last_parts: Option<([TableId; 2], TableId)>,
}

impl Tables {
    const MOST_KEPT: usize = 4096;

    pub fn prepare(&mut self, side: usize) {
        if side != self.side || self.all.len() > Self::MOST_KEPT {
            *self = Self { side, ..Self::default() };
        }
    }

    /// The tables from the first cell to the second, and back.
    #[inline]
    pub fn of(&mut self, relation: Relation) -> [TableId; 2] {
        if let Some((_, ids)) = self.last_relation.filter(|(last, _)| *last == relation) {
            return ids;
        }
        let ids = self.by_relation.get(&relation).copied().unwrap_or_else(|| {
            let rows = relation.table(self.side);
            let back = std::array::from_fn(|b| (0..MAX_SIDE).fold(0, |row, a| row | (rows[a] >> b & 1) << a));
            let ids = [self.intern(rows), self.intern(back)];
            self.by_relation.insert(relation, ids);
            ids
        });
        self.last_relation = Some((relation, ids));
        ids
    }

    /// The table that demands both.
    #[inline]
    pub fn both(&mut self, parts: [TableId; 2]) -> TableId {
        if let Some((_, id)) = self.last_parts.filter(|(last, _)| *last == parts) {
            return id;
        }
        let id = self.by_parts.get(&parts).copied().unwrap_or_else(|| {
            let [first, second] = parts.map(|id| self.all[id as usize].rows);
            let id = self.intern(std::array::from_fn(|digit| first[digit] & second[digit]));
            self.by_parts.insert(parts, id);
            id
        });
        self.last_parts = Some((parts, id));
        id
    }

    #[inline]
    pub fn unequal(&mut self, id: TableId) -> TableId {
        self.all[id as usize].unequal.unwrap_or_else(|| {
            let rows = self.all[id as usize].rows;
            let unequal = self.intern(std::array::from_fn(|digit| rows[digit] & !(1 << digit)));
            *self.all[id as usize].unequal.insert(unequal)
        })
    }

    fn intern(&mut self, rows: Rows) -> TableId {
        *self.by_rows.entry(rows).or_insert_with(|| {
            let mut table = Table { rows, nibbles: [[0; 16]; 4], is_unequal: false, unequal: None };
            for (part, nibble) in table.nibbles.iter_mut().enumerate() {
                for subset in 1..16usize {
                    nibble[subset] = nibble[subset & (subset - 1)] | rows[4 * part + subset.trailing_zeros() as usize];
                }
            }
            table.is_unequal = table.doubles() == 0;
            self.all.push(table);
            self.all.len() as TableId - 1
        })
    }
}
