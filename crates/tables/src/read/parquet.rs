//! Parquet, streamed by row group.

use super::ahead::{Group, Shared};
use super::groups::{BATCH_BYTES, BATCH_ROWS, Batches, Errand, Groups, check_for_seam, read_at};
use crate::failure::{Fallible, unsupported};
use crate::parquet_types::{noted, with_raw_intervals};
use arrow_array::{ArrayRef, NullArray};
use arrow_schema::{DataType, Field, FieldRef, Fields, Schema, SchemaRef, TimeUnit};
use parquet::arrow::arrow_reader::ParquetRecordBatchReader;
use parquet::arrow::{ARROW_SCHEMA_META_KEY, ProjectionMask, parquet_to_arrow_field_levels, parquet_to_arrow_schema};
use parquet::basic::{ConvertedType, Type};
use parquet::file::metadata::{ParquetMetaData, ParquetMetaDataReader, RowGroupMetaData};
use parquet::schema::types::{ColumnDescPtr, SchemaDescPtr};
use std::{fs::File, sync::Arc};

pub struct ParquetFile {
    file: Shared,
    metadata: Arc<ParquetMetaData>,
    /// The file's columns, as the decoder is to see them.
    columns: SchemaDescPtr,
    schema: SchemaRef,
    /// Whether Arrow wrote it, and noted its own types.
    is_from_arrow: bool,
    errand: Option<Errand>,
}

impl ParquetFile {
    pub fn read(file: File) -> Fallible<Self> {
        let file = Shared::new(file)?;
        let metadata = Arc::new(ParquetMetaDataReader::new().parse_and_finish(&file)?);
        check_whole(&file.lock(), &metadata)?;
        let (stored, notes) =
            (metadata.file_metadata().schema_descr_ptr(), metadata.file_metadata().key_value_metadata());
        let is_from_arrow = notes.into_iter().flatten().any(|note| note.key == ARROW_SCHEMA_META_KEY);
        let arrows = is_from_arrow.then(|| parquet_to_arrow_schema(&stored, notes)).transpose()?;
        let columns = SchemaDescPtr::new(with_raw_intervals(&stored, arrows.as_ref())?);
        let (schema, mut leaves) = (parquet_to_arrow_schema(&columns, notes)?, columns.columns().iter());
        let fields = schema.fields().iter().zip(stored.root_schema().get_fields());
        let fields = fields.map(|(field, column)| noted(readable(field, &mut leaves, is_from_arrow), column));
        let schema = Schema::new_with_metadata(Fields::from_iter(fields), schema.metadata().clone()).into();
        Ok(Self { file, metadata, columns, schema, is_from_arrow, errand: None })
    }

    /// The unpacked bytes of each column.
    fn bytes_in(&self, groups: &[RowGroupMetaData]) -> Vec<u64> {
        let mut bytes = vec![0u64; self.schema.fields().len()];
        for (leaf, chunk) in groups.iter().flat_map(|group| group.columns().iter().enumerate()) {
            let sum = &mut bytes[self.columns.get_column_root_idx(leaf)];
            *sum = sum.saturating_add(chunk.uncompressed_size() as u64);
        }
        bytes
    }
}

fn check_whole(file: &File, metadata: &ParquetMetaData) -> Fallible<()> {
    let chunks = metadata.row_groups().iter().flat_map(RowGroupMetaData::columns);
    let ends = chunks.flat_map(|chunk| {
        let bloom_filter = chunk.bloom_filter_offset().zip(chunk.bloom_filter_length());
        let indexes = [chunk.column_index_offset().zip(chunk.column_index_length()), bloom_filter];
        let indexes = indexes.into_iter().chain([chunk.offset_index_offset().zip(chunk.offset_index_length())]);
        let parts = indexes.flatten().map(|(start, length)| (start as u64, length as u64)).chain([chunk.byte_range()]);
        parts.map(|(start, length)| start.saturating_add(length))
    });
    let tail = file.metadata()?.len().saturating_sub(8);
    let footer = tail.saturating_sub(u32::from_le_bytes(read_at(file, tail, 4)?[..].try_into()?).into());
    check_for_seam(file, footer.saturating_sub(ends.max().unwrap_or(0)), b"PAR1")
}

/// The field in types that keep its values. `leaves` are its columns in the file.
fn readable<'a>(field: &Field, leaves: &mut impl Iterator<Item = &'a ColumnDescPtr>, is_from_arrow: bool) -> Field {
    let mut inner = |field: &FieldRef| FieldRef::new(readable(field, leaves, is_from_arrow));
    field.clone().with_data_type(match field.data_type() {
        DataType::Struct(members) => DataType::Struct(members.iter().map(inner).collect()),
        DataType::List(item) => DataType::List(inner(item)),
        DataType::LargeList(item) => DataType::LargeList(inner(item)),
        DataType::FixedSizeList(item, size) => DataType::FixedSizeList(inner(item), *size),
        DataType::Map(entries, is_sorted) => DataType::Map(inner(entries), *is_sorted),
        kind => match (kind, leaves.next().map(|leaf| leaf.physical_type())) {
            // Nanoseconds reach only the years 1677 to 2262, and Spark's times go on to 9999.
            (_, Some(Type::INT96)) if !is_from_arrow => DataType::Timestamp(TimeUnit::Microsecond, None),
            (DataType::Dictionary(_, values), Some(Type::BOOLEAN)) => (**values).clone(),
            _ => kind.clone(),
        },
    })
}

impl Groups for ParquetFile {
    fn schema(&self) -> SchemaRef {
        Arc::clone(&self.schema)
    }

    fn sizes(&self) -> Vec<u64> {
        self.metadata.row_groups().iter().map(|group| group.num_rows() as u64).collect()
    }

    fn widths(&self) -> Option<Vec<u64>> {
        let rows = self.metadata.file_metadata().num_rows().max(1) as u64;
        Some(self.bytes_in(self.metadata.row_groups()).iter().map(|bytes| bytes / rows).collect())
    }

    fn open(&mut self, group: usize, wanted: &[bool]) -> Fallible<Batches> {
        let mask = ProjectionMask::roots(&self.columns, (0..wanted.len()).filter(|&column| wanted[column]));
        let mut leaves = self.columns.columns().iter().enumerate().filter(|(leaf, _)| mask.leaf_included(*leaf));
        if let Some((_, leaf)) =
            leaves.find(|(_, it)| it.converted_type() == ConvertedType::INTERVAL && !self.is_from_arrow)
        {
            return Err(
                unsupported(format!("the nested column {} holds intervals; cast them to text", leaf.path())).into()
            );
        }
        // Views leave the strings in their pages, so that a dictionary's long string is not copied for each row.
        let as_views = self.schema.fields().iter().map(|field| match field.data_type() {
            DataType::Utf8 | DataType::LargeUtf8 => field.as_ref().clone().with_data_type(DataType::Utf8View).into(),
            _ => Arc::clone(field),
        });
        let levels = parquet_to_arrow_field_levels(&self.columns, mask, Some(&as_views.collect()))?;
        let bytes = self.bytes_in(&self.metadata.row_groups()[group..=group]).into_iter().zip(wanted);
        let bytes = bytes.filter(|(_, is_wanted)| **is_wanted).fold(0u64, |sum, (bytes, _)| sum.saturating_add(bytes));
        let batches = (bytes / BATCH_BYTES as u64).max(1);
        let rows = (self.metadata.row_group(group).num_rows() as u64 / batches).clamp(1, BATCH_ROWS as u64) as usize;
        let pages = Group::new(&self.file, &self.metadata, group);
        let reader = ParquetRecordBatchReader::try_new_with_row_groups(&levels, &pages, rows, None)?;
        self.errand = pages.into_errand();
        let wanted = wanted.to_vec();
        Ok(Box::new(reader.map(move |batch| {
            let (_, arrays, rows) = batch?.into_parts();
            let (mut arrays, nulls) = (arrays.into_iter(), || Arc::new(NullArray::new(rows)) as ArrayRef);
            Ok(wanted
                .iter()
                .map(|is_wanted| is_wanted.then(|| arrays.next()).flatten().unwrap_or_else(nulls))
                .collect())
        })))
    }

    fn errand(&self) -> Option<Errand> {
        self.errand.clone()
    }
}
