//! NumPy arrays as columns: one in a `.npy` file, or several in a `.npz` archive.

use super::groups::{BATCH_BYTES, BATCH_ROWS, Batches, Groups};
use super::npy::{Item, Mapper, Npy};
use super::one_hot::OneHot;
use crate::cells::digits_of;
use crate::failure::{Fallible, guarded, open_archive, spooled, unsupported};
use arrow_array::{ArrayRef, FixedSizeListArray, UInt8Array};
use arrow_buffer::Buffer;
use arrow_schema::{DataType, Field, Schema, SchemaRef};
use lanedoku_core::{Error, Remedy, Shape};
use std::{fs::File, ops::Range, sync::Arc};

pub struct Arrays {
    arrays: Vec<Array>,
    schema: SchemaRef,
    rows: u64,
    group_rows: u64,
}

struct Array {
    names: Vec<String>,
    npy: Npy,
    item: Item,
    /// Whether the first axis counts rows. If not, the array is one row.
    has_rows: bool,
    /// `None` if it holds no grids.
    grids: Option<Grids>,
}

#[derive(Clone, Copy, PartialEq)]
enum Grids {
    Single,
    /// Each puzzle with its solution.
    Paired,
    OneHot(OneHot),
}

fn is_grid(axes: &[u64]) -> bool {
    let is_side = |side: u64| (Shape::MIN_SIDE as u64..=Shape::MAX_SIDE as u64).contains(&side);
    matches!(*axes, [cells] if cells.isqrt().pow(2) == cells && is_side(cells.isqrt()))
        || matches!(*axes, [rows, columns] if rows == columns && is_side(rows))
}

impl Array {
    fn new(name: &str, npy: Npy) -> Fallible<Self> {
        let mut array = Self { names: vec![name.into()], item: npy.item()?, npy, has_rows: true, grids: None };
        if let Some((has_rows, grids)) = array.find_grids()? {
            (array.has_rows, array.grids) = (has_rows, Some(grids));
        }
        Ok(array)
    }

    /// Whether it has rows, and how they hold grids.
    fn find_grids(&mut self) -> Fallible<Option<(bool, Grids)>> {
        const SAMPLE_ROWS: u64 = 64;
        let shape = self.npy.shape().to_vec();
        let plain = match (&shape[..], &self.item.kind) {
            ([], DataType::Utf8) => Some((false, Grids::Single)),
            ([_] | [_, 1], DataType::Utf8) => Some((true, Grids::Single)),
            ([_, 2], DataType::Utf8) => Some((true, Grids::Paired)),
            (_, DataType::Utf8 | DataType::Boolean) => None,
            (axes, _) if is_grid(axes) => Some((false, Grids::Single)),
            ([_, axes @ ..] | [_, 1, axes @ ..] | [_, axes @ .., 1], _) if is_grid(axes) => Some((true, Grids::Single)),
            ([_, 2, axes @ ..], _) if is_grid(axes) => Some((true, Grids::Paired)),
            _ => None,
        };
        let (Some((&rows, axes)), false) = (shape.split_first(), self.item.kind == DataType::Utf8) else {
            return Ok(plain);
        };
        let mut first =
            |rows: u64| Fallible::Ok(digits_of(&self.item.values(self.npy.items(&self.item, 0..rows)?)?, 0));
        for (has_rows, axes, rows) in [(true, axes, rows.min(SAMPLE_ROWS)), (false, &shape, rows)] {
            let ways = OneHot::ways(axes);
            let sample = if ways.is_empty() || !has_rows && axes.len() == 1 { continue } else { first(rows)? };
            // The shape (64,) also fits an 8x8, and (9, 9, 9) nine grids.
            let count = |test: fn(&&u8) -> bool| sample.iter().filter(test).count();
            let (ones, others) = (count(|&&item| item == 1), count(|&&item| item > 1));
            let is_one_hot = if plain.is_none() { others <= ones } else { others == 0 && ones > 0 };
            if is_one_hot {
                return Ok(Some((has_rows, Grids::OneHot(OneHot::likeliest(&ways, &sample)))));
            }
        }
        // The shape (16, 16) fits one grid, or sixteen 4x4 ones. Those are told by their digits, even if stored plus 1.
        if plain == Some((false, Grids::Single)) && is_grid(axes) {
            let largest = first(rows)?.iter().max().map_or(0, |&cell| u64::from(cell));
            return Ok(Some(((2..=rows.isqrt() + 1).contains(&largest), Grids::Single)));
        }
        Ok(plain)
    }

    fn rows(&self) -> u64 {
        if self.has_rows { self.npy.shape().first().copied().unwrap_or(1) } else { 1 }
    }

    /// The items in a row.
    fn width(&self) -> usize {
        self.npy.shape().iter().skip(self.has_rows.into()).product::<u64>() as usize
    }

    fn columns(&mut self, rows: Range<u64>) -> Fallible<Vec<ArrayRef>> {
        let whole = self.npy.shape().first().copied().unwrap_or(1);
        let bytes = self.npy.items(&self.item, if self.has_rows || rows.is_empty() { rows } else { 0..whole })?;
        let width = self.width();
        let lists = |items: ArrayRef, width: usize| -> Fallible<ArrayRef> {
            let item = Field::new_list_field(items.data_type().clone(), true).into();
            Ok(if width == 1 {
                items
            } else {
                Arc::new(FixedSizeListArray::try_new(item, width.try_into()?, items, None)?)
            })
        };
        match self.grids {
            Some(Grids::Paired) => Fallible::from_iter([0, 1].map(|which| {
                let grids = bytes.chunks_exact(width / 2 * self.item.size).skip(which).step_by(2);
                lists(self.item.values(Buffer::from_vec(Vec::from_iter(grids).concat()))?, width / 2)
            })),
            Some(Grids::OneHot(way)) => {
                let cells = way.cells(&digits_of(&self.item.values(bytes)?, 0));
                Ok(vec![lists(Arc::new(UInt8Array::from(cells)), way.cell_count())?])
            }
            _ => Ok(vec![lists(self.item.values(bytes)?, width)?]),
        }
    }
}

impl Arrays {
    pub fn of_npy(file: File, mapper: Option<Mapper>) -> Fallible<Self> {
        let mut array = Array::new("puzzle", Npy::read(file)?)?;
        if array.grids.is_none() {
            let expected = "(N, 81), (N, 9, 9), (N, 2, 81) with solutions, or one-hot, and likewise for other sizes";
            let shape = array.npy.shape();
            return Err(
                unsupported(format!("an array of shape {shape:?} holds no puzzles; it must be {expected}")).into()
            );
        }
        array.npy.mapper = mapper;
        Self::new(vec![array])
    }

    pub fn of_npz(file: &File, leader: Option<&str>) -> Fallible<Self> {
        let (mut archive, mut arrays) = (open_archive(file)?, Vec::new());
        for index in 0..archive.len() {
            let member = archive.by_index(index)?;
            let name = member.name()?.trim_end_matches(".npy").to_owned();
            // Reading a member to its end also checks its checksum.
            let read = guarded("NumPy archive", || {
                let npy = Npy::read(spooled(member)?)?;
                let is_setting = npy.shape().is_empty() && !npy.item().is_ok_and(|item| item.kind == DataType::Utf8);
                (!is_setting).then(|| Array::new(&name, npy)).transpose()
            });
            arrays.extend(read.map_err(|error| error.reworded(|reason| format!("in {name:?}, {reason}")))?);
        }
        let rows = shared_length(&arrays, leader)?;
        for array in &mut arrays {
            // So many numbers were taken for one grid, but there is one for each row.
            if rows > 1 && !array.has_rows && array.npy.shape().first() == Some(&rows) {
                (array.has_rows, array.grids) = (true, None);
            }
        }
        arrays.retain(|array| array.rows() == rows && array.width() > 0);
        Self::new(arrays)
    }

    fn new(mut arrays: Vec<Array>) -> Fallible<Self> {
        let (mut fields, is_alone) = (Vec::new(), arrays.len() == 1);
        for array in &mut arrays {
            if array.grids == Some(Grids::Paired) {
                let prefix = if is_alone { String::new() } else { format!("{}_", array.names[0]) };
                array.names = vec![format!("{prefix}puzzle"), format!("{prefix}solution")];
            }
            let columns = array.columns(0..0)?.into_iter().zip(&array.names);
            fields.extend(columns.map(|(column, name)| Field::new(name, column.data_type().clone(), true)));
        }
        let row_bytes: usize = arrays.iter().map(|array| array.width() * array.item.size).sum();
        let group_rows = (BATCH_BYTES / row_bytes.max(1)).clamp(1, BATCH_ROWS) as u64;
        Ok(Self { rows: arrays.first().map_or(0, Array::rows), arrays, schema: Schema::new(fields).into(), group_rows })
    }
}

/// The number of rows in an archive's table: that of the array named `leader`, or else of its grids.
fn shared_length(arrays: &[Array], leader: Option<&str>) -> Result<u64, Error> {
    let is_leader = |array: &Array| leader.is_some_and(|name| name.eq_ignore_ascii_case(&array.names[0]));
    let claim = |array: &Array| {
        let holds_grids = array.grids.is_some();
        (is_leader(array), holds_grids, holds_grids && array.has_rows, array.item.kind != DataType::Utf8)
    };
    let best = arrays.iter().map(claim).max().ok_or_else(|| Error::bad_input("this archive holds no arrays"))?;
    let leaders = Vec::from_iter(arrays.iter().filter(|array| claim(array) == best));
    if leaders.iter().all(|array| array.rows() == leaders[0].rows()) {
        return Ok(leaders[0].rows());
    }
    let lengths = Vec::from_iter(leaders.iter().map(|array| format!("{:?} has {}", array.names[0], array.rows())));
    let error = Error::bad_input(format!("its arrays differ in their numbers of rows: {}", lengths.join(", ")));
    Err(error.with_remedy(Remedy::new("name that of the puzzles with {}", "column")))
}

impl Groups for Arrays {
    fn schema(&self) -> SchemaRef {
        Arc::clone(&self.schema)
    }

    fn sizes(&self) -> Vec<u64> {
        (0..self.rows).step_by(self.group_rows as usize).map(|first| (self.rows - first).min(self.group_rows)).collect()
    }

    fn open(&mut self, group: usize, _: &[bool]) -> Fallible<Batches> {
        let first = group as u64 * self.group_rows;
        let rows = first..self.rows.min(first + self.group_rows);
        let columns = self.arrays.iter_mut().map(|array| array.columns(rows.clone())).collect::<Fallible<Vec<_>>>()?;
        Ok(Box::new(std::iter::once(Ok(columns.concat()))))
    }
}
