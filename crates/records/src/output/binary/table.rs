//! Records as typed columns. Those of a binary table keep their types; those of a text become strings.

use super::destination::Destination;
use crate::batches::measures::{Column, Kind};
use crate::batches::{Field, Fields, Schema, Value, unquoted};
use crate::output::encoder::{Encoder, Style, cells_of, no_cells, write_array_row};
use crate::output::rows::{Rows, no_column_for};
use crate::output::{Format, Variant};
use crate::tables::TableOrigin;
use lanedoku_core::{Error, ErrorKind};
use lanedoku_tables::{self as tables, Table, Writer};

fn binary(format: Format) -> tables::Format {
    match format {
        Format::Parquet => tables::Format::Parquet,
        Format::Npy => tables::Format::Npy,
        Format::Npz => tables::Format::Npz,
        _ => tables::Format::Arrow,
    }
}

pub fn writer<'a>(format: Format, out: impl Destination + 'a) -> Writer<'a> {
    Writer::new(binary(format), out)
}

pub fn table_of(rows: Rows<'_>, encoder: &Encoder) -> Result<Table, Error> {
    let (Encoder { schema, plan, offset, .. }, mut table) = (encoder, Table::new(binary(encoder.format), rows.len()));
    let width = if let Style::Arrays(width) = encoder.style { Some(width) } else { None };
    let is_plain = |at: usize| schema.puzzle == (at..at + 1) || schema.solution == Some(at..at + 1);
    match (rows.batch.origin::<TableOrigin>(), width) {
        _ if plan.drops_fields => {}
        (origin, Some(width)) => {
            let typed = origin.map(|origin| typed_fields(&origin.rows, rows, schema).map(|typed| typed.columns));
            let fields = typed.unwrap_or_else(|| text_fields(rows, schema))?;
            as_arrays(fields, rows, encoder, width)?.into_iter().try_for_each(|column| table.push(column, false))?;
        }
        (Some(origin), None) => table.push_all(typed_fields(&origin.rows, rows, schema)?, is_plain)?,
        (None, None) => {
            let mut fields = text_fields(rows, schema)?.into_iter().enumerate();
            fields.try_for_each(|(at, column)| table.push(column, is_plain(at)))?;
        }
    }
    for ((name, kind), column) in plan.added.iter().zip(rows.added) {
        // A job's own rows come too quickly to be packed.
        let is_plain = *kind == Kind::Grid || plan.drops_fields;
        match (kind, width) {
            (Kind::Grid, Some(width)) => {
                let width = (0..rows.len()).find_map(|row| column.cells(row)).map_or(width, <[u8]>::len);
                let cells =
                    (0..rows.len()).map(|row| if column.is_text(row) { no_cells() } else { Ok(column.cells(row)) });
                table.push(array(name, cells, width, *offset)?, false)?;
            }
            (Kind::Lines, None) => {
                let text = |row| if let Value::Text(text) = column.get(row) { Some(text) } else { None };
                table.push(tables::Column::of_lines(name, (0..rows.len()).map(text)), false)?;
            }
            (Kind::Text | Kind::Grid | Kind::Lines, _) => {
                table.push_texts(name, is_plain, |row, out| column.write_text(row, out))?
            }
            _ => table.push(scalars(name, column)?, is_plain)?,
        }
    }
    Ok(table)
}

fn scalars(name: &str, column: &Column) -> Result<tables::Column, Error> {
    let (values, mut fits) = ((0..column.len()).map(|row| column.get(row)), true);
    let boolean = |value| if let Value::Boolean(flag) = value { Some(flag) } else { None };
    let number = |value| if let Value::Number(number) = value { Some(number) } else { None };
    let integer =
        |value| if let Value::Integer(it) = value { it.try_into().inspect_err(|_| fits = false).ok() } else { None };
    let typed = match column.kind() {
        Kind::Boolean => tables::Column::of_booleans(name, values.map(boolean)),
        Kind::Number => tables::Column::of_numbers(name, values.map(number)),
        _ => tables::Column::of_integers(name, values.map(integer)),
    };
    if fits { Ok(typed) } else { Err(Error::new(ErrorKind::Limit, "a number is too large for a column of 64 bits")) }
}

fn array(
    name: &str,
    grids: impl Iterator<Item = Result<Option<impl AsRef<[u8]>>, Error>>,
    width: usize,
    offset: u8,
) -> Result<tables::Column, Error> {
    let mut cells = Vec::new();
    for grid in grids {
        write_array_row(grid?.as_ref().map(AsRef::as_ref), width, &mut cells)?;
    }
    cells.iter_mut().for_each(|cell| *cell = cell.saturating_add(offset));
    Ok(tables::Column::of_cells(name, cells, width))
}

/// The fields, with one array of cells for the puzzle and one for its stored solution.
fn as_arrays(
    fields: Vec<tables::Column>,
    rows: Rows<'_>,
    encoder: &Encoder,
    width: usize,
) -> Result<Vec<tables::Column>, Error> {
    let (Encoder { schema, offset, .. }, own) = (encoder, Rows { added: &[], ..rows });
    let name = |place: &std::ops::Range<usize>, role| {
        if place.len() == 1 && schema.solution.as_ref() != Some(&schema.puzzle) {
            &*schema.names[place.start]
        } else {
            role
        }
    };
    let puzzles = rows.records().enumerate().map(|(row, record)| cells_of(own, row, record));
    let mut arrays = vec![array(name(&schema.puzzle, "puzzle"), puzzles, width, *offset)?];
    if let Some(place) = &schema.solution {
        let varied =
            |row: usize| rows.variants.get(1).and_then(|solutions| solutions.grids.cells(row)).map(<[u8]>::to_vec);
        let solutions =
            rows.records().enumerate().map(|(row, record)| Ok(varied(row).or_else(|| record.stored_solution())));
        arrays.push(array(name(place, "solution"), solutions, width, *offset)?);
    }
    let is_other =
        |at: &usize| !schema.puzzle.contains(at) && schema.solution.as_ref().is_none_or(|it| !it.contains(at));
    arrays.extend(fields.into_iter().enumerate().filter(|(at, _)| is_other(at)).map(|(_, column)| column));
    Ok(arrays)
}

fn typed_fields(whole: &tables::Rows, rows: Rows<'_>, schema: &Schema) -> Result<tables::Rows, Error> {
    if rows.picked.is_none() && rows.variants.is_empty() && rows.len() == whole.count() {
        return Ok(whole.clone());
    }
    let mut typed = whole.picked(rows.records().map(|record| record.place().start));
    for variant in rows.variants {
        for at in variant.fields.clone() {
            typed.columns[at] = varied(&typed.columns[at], rows, schema, at, variant)?;
        }
    }
    Ok(typed)
}

/// The field at `index` with the grids of `variant`, of which it may hold just one cell.
fn varied(
    old: &tables::Column,
    rows: Rows<'_>,
    schema: &Schema,
    index: usize,
    variant: &Variant,
) -> Result<tables::Column, Error> {
    let (offset, new) = (rows.batch.offset(), &variant.grids);
    if variant.fields.len() > 1 {
        let cell = index - variant.fields.start;
        let digits = (0..rows.len()).map(|row| Some(i64::from(*new.cells(row)?.get(cell)?) + i64::from(offset)));
        return old.overlaid(&tables::Column::of_integers("", digits));
    } else if let Some(lists) = old.with_cells(offset, |row| new.cells(row)) {
        return lists;
    }
    let (records, mut fields) = (Vec::from_iter(rows.records()), Fields::default());
    let texts = tables::Column::of_texts("", rows.len(), |row, out| {
        rows.fields(row, records[row], schema, &mut fields);
        let is_new = variant.values.get(row) != Value::Null || new.cells(row).is_some();
        is_new && write_text(&fields.named[index], out)
    })?;
    if variant.is_label() { old.relabelled(&texts) } else { old.overlaid(&texts) }
}

fn text_fields(rows: Rows<'_>, schema: &Schema) -> Result<Vec<tables::Column>, Error> {
    let (mut fields, mut all) = (Fields::default(), Vec::with_capacity(rows.len() * schema.names.len()));
    for (row, record) in rows.records().enumerate() {
        rows.fields(row, record, schema, &mut fields);
        if let Some((name, _)) = fields.extra.first() {
            return Err(no_column_for(name).at_line(record.line()));
        }
        all.append(&mut fields.named);
    }
    let column = |(at, name): (usize, &String)| {
        tables::Column::of_texts(name, rows.len(), |row, out| write_text(&all[row * schema.names.len() + at], out))
    };
    schema.names.iter().enumerate().map(column).collect()
}

/// Appends a field's value as UTF-8, and says whether it has one.
fn write_text(field: &Field<'_>, out: &mut Vec<u8>) -> bool {
    let start = out.len();
    match field {
        Field::Delimited(written) if !written.contains(&b'\'') => out.extend_from_slice(&unquoted(written)),
        Field::Bare(text) => out.extend_from_slice(text),
        other => match other.value() {
            Value::Null => return false,
            value => out.extend_from_slice(value.to_string().as_bytes()),
        },
    }
    if !out[start..].is_ascii() {
        let text = String::from_utf8_lossy(&out.split_off(start)).into_owned();
        out.extend_from_slice(text.as_bytes());
    }
    true
}
