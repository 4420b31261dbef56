//! Columns of text as the bodies of Parquet pages, which workers can make side by side.

use crate::batches::measures::Kind;
use crate::output::rows::Plan;
use crate::output::texts::{Texts, usual_length};

/// The same rows of every column.
#[cfg_attr(not(feature = "tables"), expect(dead_code))]
pub struct Pages {
    pub(super) rows: usize,
    pub(super) names: Vec<String>,
    pub(super) bodies: Vec<Vec<u8>>,
}

impl Pages {
    /// The columns that `plan` adds, all of which are text.
    pub fn of_texts(plan: &Plan, texts: &impl Texts) -> Self {
        let (mut names, mut bodies, rows) = (Vec::new(), Vec::new(), texts.rows());
        for (index, (name, kind)) in plan.added.iter().enumerate() {
            names.push(name.clone());
            bodies.push(body(rows, *kind, |row, out| texts.write(index, row, out)));
        }
        Self { rows, names, bodies }
    }

    pub fn len(&self) -> usize {
        self.rows
    }
}

/// A version 1 data page of an optional column, in the plain encoding: a bit for each row that tells whether it has a
/// value, and then the values, each behind its length. `write` appends a row's value, if it has one.
#[inline]
fn body(rows: usize, kind: Kind, mut write: impl FnMut(usize, &mut Vec<u8>) -> bool) -> Vec<u8> {
    let flag_bytes = rows.div_ceil(8);
    let mut page = Vec::with_capacity(16 + flag_bytes + rows * (4 + usual_length(kind)));
    page.extend([0; 4]);
    // The odd number opens a run of packed bits.
    write_varint(flag_bytes << 1 | 1, &mut page);
    let flags = page.len();
    page.resize(flags + flag_bytes, 0);
    fill_in_length(&mut page, 0);
    for row in 0..rows {
        let start = page.len();
        page.extend(&[0; 4]);
        if write(row, &mut page) {
            page[flags + row / 8] |= 1 << (row % 8);
            fill_in_length(&mut page, start);
        } else {
            page.truncate(start);
        }
    }
    page
}

/// Puts into the four bytes at `start` how many follow them. The writer refuses a page too large for that.
#[inline]
fn fill_in_length(page: &mut [u8], start: usize) {
    let (length, rest) = page[start..].split_at_mut(4);
    length.copy_from_slice(&(rest.len() as u32).to_le_bytes());
}

fn write_varint(mut number: usize, out: &mut Vec<u8>) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}
