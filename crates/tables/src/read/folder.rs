//! A folder of Parquet files as one table. A folder named `key=value` gives the rows below it a column.

use super::groups::{Batches, Errand, Groups};
use super::parquet::ParquetFile;
use crate::column::{conformed, picked};
use crate::failure::{Fallible, guarded, unsupported};
use arrow_array::{ArrayRef, Int64Array, StringArray, UInt32Array};
use arrow_schema::{DataType, Field, FieldRef, Schema, SchemaRef};
use lanedoku_core::Error;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::{sync::Arc, time::SystemTime};

pub struct Folder {
    root: PathBuf,
    members: Vec<Member>,
    /// For each group: its member, its number there, and its rows.
    groups: Vec<(usize, usize, u64)>,
    schema: SchemaRef,
    widths: Vec<u64>,
    /// For each key, its value for each member.
    partitions: Vec<ArrayRef>,
    open: Option<(usize, ParquetFile)>,
}

#[derive(PartialEq)]
struct Member {
    /// From the root.
    path: PathBuf,
    length: u64,
    modified: Option<SystemTime>,
}

/// Every file below a folder, in the order of their names. Spark's marks and hidden files are left out.
fn list(root: &Path, folder: &Path, members: &mut Vec<Member>) -> io::Result<()> {
    let mut names =
        fs::read_dir(root.join(folder))?.map(|entry| Ok(entry?.file_name())).collect::<io::Result<Vec<_>>>()?;
    names.sort_by_cached_key(|name| in_natural_order(&name.to_string_lossy()));
    for name in names {
        let bytes = name.as_encoded_bytes();
        if bytes.starts_with(b".") || bytes.starts_with(b"_") && !bytes.contains(&b'=') && name != "_delta_log" {
            continue;
        }
        let path = folder.join(name);
        match fs::metadata(root.join(&path))? {
            found if found.is_dir() => list(root, &path, members)?,
            found => members.push(Member { path, length: found.len(), modified: found.modified().ok() }),
        }
    }
    Ok(())
}

/// So that `part.2` comes before `part.10`.
fn in_natural_order(name: &str) -> Vec<String> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(String::from_utf8_lossy);
    let padded = runs
        .map(|run| if run.starts_with(|it: char| it.is_ascii_digit()) { format!("{run:0>20}") } else { run.into() });
    padded.chain([name.into()]).collect()
}

impl Member {
    fn is_parquet(&self, root: &Path) -> bool {
        let mut head = [0; 4];
        // A pipe has no length, and opening it would wait.
        self.length > 0
            && File::open(root.join(&self.path)).and_then(|mut it| it.read_exact(&mut head)).is_ok()
            && head == *b"PAR1"
    }

    fn open(&self, root: &Path) -> Result<ParquetFile, Error> {
        guarded("Parquet file", || ParquetFile::read(File::open(root.join(&self.path))?))
            .map_err(|it| self.blamed(root, it))
    }

    fn blamed(&self, root: &Path, error: Error) -> Error {
        error.in_file(&root.join(&self.path).to_string_lossy())
    }

    fn value_of(&self, key: &str) -> Option<String> {
        self.partitions()
            .find(|(name, _)| name == key)
            .map(|(_, value)| value)
            .filter(|it| it != "__HIVE_DEFAULT_PARTITION__")
    }

    fn partitions(&self) -> impl Iterator<Item = (String, String)> {
        let decoded = |text: &str| percent_encoding::percent_decode_str(text).decode_utf8_lossy().into_owned();
        let pairs = self.path.parent().into_iter().flatten().filter_map(|name| name.to_str()?.split_once('='));
        pairs.map(move |(key, value)| (decoded(key), decoded(value)))
    }
}

impl Folder {
    /// `None` if it holds no Parquet.
    pub fn read(root: &Path) -> Result<Option<Self>, Error> {
        let mut members = Vec::new();
        list(root, Path::new(""), &mut members)?;
        let Some(first) = members.iter().find(|member| member.is_parquet(root)) else { return Ok(None) };
        if let Some(other) = members.iter().find(|member| !member.is_parquet(root)) {
            let reason =
                format!("this folder also holds {:?}, which is no Parquet file; name the files to read", other.path);
            return Err(unsupported(reason));
        }
        let (file, mut groups) = (first.open(root)?, Vec::new());
        let (stored, mut widths) = (file.schema(), file.widths().unwrap_or_default());
        let mut fields = stored.fields().to_vec();
        for (index, member) in members.iter().enumerate() {
            let file = member.open(root)?;
            let names = |schema: &Schema| Vec::from_iter(schema.fields().iter().map(|field| field.name().clone()));
            if names(&file.schema()) != names(&stored) {
                return Err(
                    member.blamed(root, unsupported(format!("its column names are not those of {:?}", first.path)))
                );
            }
            fields.iter_mut().zip(file.schema().fields()).for_each(|(field, other)| widen(field, other));
            groups.extend(file.sizes().into_iter().enumerate().map(|(group, rows)| (index, group, rows)));
        }
        let mut partitions = Vec::new();
        for (key, _) in members.iter().flat_map(Member::partitions) {
            if fields.iter().all(|field| *field.name() != key) {
                let values = typed(members.iter().map(|member| member.value_of(&key)).collect());
                fields.push(Field::new(key, values.data_type().clone(), true).into());
                partitions.push(values);
            }
        }
        widths.resize(fields.len(), 0);
        let schema = Schema::new_with_metadata(fields, stored.metadata().clone()).into();
        Ok(Some(Self { root: root.into(), members, groups, schema, widths, partitions, open: None }))
    }
}

/// A column that is all null in one file has no type there.
fn widen(field: &mut FieldRef, other: &FieldRef) {
    let typed = if *field.data_type() == DataType::Null { other } else { &*field };
    *field = typed.as_ref().clone().with_nullable(field.is_nullable() || other.is_nullable()).into();
}

/// Integers, if that keeps how each value is written.
fn typed(values: Vec<Option<String>>) -> ArrayRef {
    let integer = |text: &String| text.parse::<i64>().ok().filter(|number| number.to_string() == *text);
    if values.iter().flatten().all(|text| integer(text).is_some()) {
        return Arc::new(Int64Array::from_iter(values.iter().map(|value| integer(value.as_ref()?))));
    }
    Arc::new(StringArray::from(values))
}

impl Groups for Folder {
    fn schema(&self) -> SchemaRef {
        Arc::clone(&self.schema)
    }

    fn sizes(&self) -> Vec<u64> {
        self.groups.iter().map(|group| group.2).collect()
    }

    fn widths(&self) -> Option<Vec<u64>> {
        Some(self.widths.clone())
    }

    fn open(&mut self, group: usize, wanted: &[bool]) -> Fallible<Batches> {
        let (index, group, _) = self.groups[group];
        let (_, file) = match self.open.take().filter(|(open, _)| *open == index) {
            Some(open) => self.open.insert(open),
            None => self.open.insert((index, self.members[index].open(&self.root)?)),
        };
        let (schema, own, partitions) = (Arc::clone(&self.schema), file.schema(), self.partitions.clone());
        let mut batches = file.open(group, &wanted[..own.fields().len()])?;
        let path = self.members[index].path.clone();
        let mut next = move || -> Fallible<Option<Vec<ArrayRef>>> {
            let Some(mut arrays) = batches.next().transpose()? else { return Ok(None) };
            for ((array, own), field) in arrays.iter_mut().zip(own.fields()).zip(schema.fields()) {
                if own.data_type() != field.data_type() {
                    *array = conformed(array, field)?;
                }
            }
            let same = UInt32Array::from_value(index as u32, arrays[0].len());
            Ok(Some(arrays.into_iter().chain(partitions.iter().map(|values| picked(values, &same))).collect()))
        };
        let placed = move |error: Error| error.reworded(|reason| format!("in {path:?}, {reason}")).into();
        Ok(Box::new(std::iter::from_fn(move || guarded("Parquet file", &mut next).map_err(&placed).transpose())))
    }

    fn errand(&self) -> Option<Errand> {
        self.open.as_ref()?.1.errand()
    }

    fn check_unchanged(&self) -> Result<(), Error> {
        let mut now = Vec::new();
        list(&self.root, Path::new(""), &mut now)?;
        if now != self.members {
            return Err(Error::bad_input(
                "the folder changed while it was being read; run again once nothing is writing to it",
            ));
        }
        Ok(())
    }
}
