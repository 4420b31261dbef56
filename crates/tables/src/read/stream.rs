//! The rows of a table in order, whatever its format.

use super::folder::Folder;
use super::groups::{BATCH_BYTES, Batches, Groups};
use super::ipc::ArrowFile;
use super::memory::Lent;
use super::notes::Notes;
use super::npy::Mapper;
use super::numpy::Arrays;
use super::parquet::ParquetFile;
use crate::column::Rows;
use crate::failure::{Fallible, guarded};
use arrow_array::cast::AsArray;
use arrow_array::{RecordBatchReader, new_empty_array};
use lanedoku_core::Error;
use std::collections::VecDeque;
use std::{fs::File, ops::Range, path::Path};

pub struct Stream {
    /// What to call the file in messages.
    format: &'static str,
    file: Box<dyn Groups>,
    notes: Notes,
    /// The row at which each group starts, and the number of rows.
    starts: Vec<u64>,
    wanted: Vec<bool>,
    /// The rows that are still to be taken.
    left: Range<u64>,
    /// The first of them, decoded.
    held: VecDeque<Rows>,
    /// The open group, with the rows that it has yet to give by the file's own word.
    open: Option<(Batches, Range<u64>)>,
}

impl Stream {
    pub fn parquet(file: File) -> Result<Self, Error> {
        Self::new("Parquet file", || ParquetFile::read(file))
    }

    /// `None` if no Parquet file is below the folder.
    pub fn folder(path: &Path) -> Result<Option<Self>, Error> {
        Folder::read(path)?.map(|folder| Self::new("Parquet folder", || Ok(folder))).transpose()
    }

    pub fn arrow(file: File) -> Result<Self, Error> {
        Self::new("Arrow file", || ArrowFile::read(file))
    }

    pub fn in_memory(batches: impl RecordBatchReader) -> Result<Self, Error> {
        Self::new("table", || Lent::read(batches))
    }

    pub fn npy(file: File, mapper: Option<Mapper>) -> Result<Self, Error> {
        Self::new("NumPy file", || Arrays::of_npy(file, mapper))
    }

    /// Of arrays that differ in length, it takes those that are as long as the one named `leader`.
    pub fn npz(file: File, leader: Option<&str>) -> Result<Self, Error> {
        Self::new("NumPy archive", || Arrays::of_npz(&file, leader))
    }

    fn new<Format: Groups + 'static>(
        format: &'static str,
        read: impl FnOnce() -> Fallible<Format>,
    ) -> Result<Self, Error> {
        guarded(format, || {
            let (file, mut starts) = (Box::new(read()?), vec![0u64]);
            for size in file.sizes() {
                starts.push(starts[starts.len() - 1].checked_add(size).ok_or("it claims too many rows")?);
            }
            let (schema, left) = (file.schema(), 0..starts[starts.len() - 1]);
            if schema.fields().is_empty() {
                return Err(Error::bad_input("this table has no columns").into());
            }
            let (notes, wanted) = (Notes::of(&schema, left.end)?, vec![true; schema.fields().len()]);
            Ok(Self { format, file, notes, starts, wanted, left, held: VecDeque::new(), open: None })
        })
    }

    pub fn format(&self) -> &'static str {
        self.format
    }

    /// The numbers of the rows that are still to be taken, counted from 0.
    pub fn rows_left(&self) -> Range<u64> {
        self.left.clone()
    }

    /// The columns, without rows.
    pub fn no_rows(&self) -> Result<Rows, Error> {
        let arrays = self.file.schema().fields().iter().map(|field| new_empty_array(field.data_type())).collect();
        guarded(self.format, || self.notes.rows(arrays, 0))
    }

    /// Up to `count` of the first rows, which are still to be taken. A column far too wide for grids may be all null in
    /// them, unless its name is `kept`.
    pub fn sample(&mut self, count: usize, kept: impl Fn(&str) -> bool) -> Result<Vec<Rows>, Error> {
        let (schema, bulky) = (self.file.schema(), self.bulky_columns());
        self.want(|column| !bulky.contains(&column) || kept(schema.field(column).name()));
        let (mut sample, mut missing) = (Vec::new(), count);
        while missing > 0 && guarded(self.format, || self.hold(sample.len() + 1))? {
            let rows: &Rows = &self.held[sample.len()];
            sample.push(rows.slice(0, rows.count().min(missing)));
            missing = missing.saturating_sub(rows.count());
        }
        self.want(|_| true);
        Ok(sample)
    }

    /// The columns whose values are far too large for grids, such as pictures.
    pub fn bulky_columns(&self) -> Vec<usize> {
        const WIDEST: u64 = 64 << 10;
        let widths = self.file.widths().unwrap_or_default();
        (0..widths.len()).filter(|&column| widths[column] > WIDEST).collect()
    }

    /// Lets every other column come as nulls from here on, where that saves work.
    pub fn want(&mut self, is_wanted: impl Fn(usize) -> bool) {
        if self.file.widths().is_none() {
            return;
        }
        let wanted = Vec::from_iter((0..self.wanted.len()).map(is_wanted));
        if wanted != self.wanted {
            self.wanted = wanted;
            self.restart(self.rows_left());
        }
    }

    /// Keeps the groups that start in part `index` of `count` equal parts of the rows.
    pub fn keep_share(&mut self, index: u64, count: u64) {
        let total = u128::from(self.starts[self.starts.len() - 1]);
        let bound = |parts: u64| {
            let is_before = |&start: &u64| u128::from(start) * u128::from(count) < total * u128::from(parts);
            self.starts[self.starts.partition_point(is_before)]
        };
        self.restart(bound(index)..bound(index + 1));
    }

    fn restart(&mut self, rows: Range<u64>) {
        (self.left, self.held, self.open) = (rows, VecDeque::new(), None);
    }

    /// The next rows, and at most `most`. Nothing follows an error.
    pub fn take(&mut self, most: usize) -> Result<Option<Rows>, Error> {
        guarded(self.format, || self.hold(1)).inspect_err(|_| self.restart(0..0))?;
        let Some(held) = self.held.pop_front() else { return Ok(None) };
        let count = most.min(held.count());
        // A dictionary's one long string may stand for gigabytes of output.
        let views = held.columns.iter().filter_map(|column| column.array.as_string_view_opt());
        let bytes: usize = views.map(|views| views.slice(0, count).total_bytes_len()).sum();
        let count = count.div_ceil(bytes / BATCH_BYTES + 1);
        self.left.start += count as u64;
        if count == held.count() {
            return Ok(Some(held));
        }
        self.held.push_front(held.slice(count, held.count() - count));
        Ok(Some(held.slice(0, count)))
    }

    /// Work on later rows, which any thread may do or leave undone.
    pub fn errand(&self) -> impl Fn() + Send + Sync + use<> {
        let errand = self.file.errand();
        move || errand.iter().for_each(|errand| errand())
    }

    /// Fails if a file of a folder has changed since it was listed.
    pub fn check_unchanged(&self) -> Result<(), Error> {
        self.file.check_unchanged()
    }

    /// Decodes until so many runs of rows are held, and says whether there were that many.
    fn hold(&mut self, runs: usize) -> Fallible<bool> {
        while self.held.len() < runs {
            let next = self.left.start + self.held.iter().map(|rows| rows.count() as u64).sum::<u64>();
            let Some((batches, owed)) = &mut self.open else {
                if next == self.left.end {
                    return Ok(false);
                }
                let group = self.starts.partition_point(|&start| start <= next) - 1;
                self.open = Some((self.file.open(group, &self.wanted)?, self.starts[group]..self.starts[group + 1]));
                continue;
            };
            match batches.next().transpose()? {
                None if owed.is_empty() => self.open = None,
                Some(arrays) if arrays[0].len() as u64 <= owed.end - owed.start => {
                    let rows = self.notes.rows(arrays, owed.start)?;
                    // A group that was opened again starts with rows that have been taken.
                    let taken = (next - owed.start).min(rows.count() as u64) as usize;
                    owed.start += rows.count() as u64;
                    self.held.extend((taken < rows.count()).then(|| rows.slice(taken, rows.count() - taken)));
                }
                _ => return Err("a group has another number of rows than it claims".into()),
            }
        }
        Ok(true)
    }
}
