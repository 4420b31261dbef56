//! Types that Parquet has and Arrow lacks. A column of one is held as its bytes, and its field says what they mean.

use crate::datum::Datum;
use arrow_schema::{Field, Schema};
use parquet::basic::{ConvertedType, LogicalType};
use parquet::errors::Result;
use parquet::schema::types::{SchemaDescriptor, Type, TypePtr};

const EXTENSION: &str = "ARROW:extension:name";
const UUID: &str = "arrow.uuid";
const JSON: &str = "arrow.json";
/// Months, days and milliseconds. Read as an Arrow interval, it would lose its months.
const INTERVAL: &str = "parquet.interval";

/// Notes in `field` what its column's type means.
pub fn noted(mut field: Field, column: &Type) -> Field {
    let name = match (column.get_basic_info().logical_type_ref(), column.get_basic_info().converted_type()) {
        _ if column.is_group() || field.extension_type_name().is_some() => return field,
        (Some(LogicalType::Uuid), _) => UUID,
        (_, ConvertedType::JSON) => JSON,
        (_, ConvertedType::INTERVAL) if !field.data_type().is_temporal() => INTERVAL,
        _ => return field,
    };
    field.metadata_mut().extend([(EXTENSION, name), ("ARROW:extension:metadata", "")]);
    field
}

pub fn printed<'a>(field: &Field, bytes: &'a [u8]) -> Datum<'a> {
    match (field.extension_type_name(), bytes.as_chunks::<4>()) {
        (Some(UUID), ([_, _, _, _], [])) => {
            let hex = String::from_iter(bytes.iter().map(|byte| format!("{byte:02x}")));
            Datum::Text([&hex[..8], &hex[8..12], &hex[12..16], &hex[16..20], &hex[20..]].join("-"))
        }
        (Some(INTERVAL), (&[months, days, time], [])) => {
            let [months, days, time] = [months, days, time].map(u32::from_le_bytes);
            Datum::Text(format!("P{months}M{days}DT{}S", f64::from(time) / 1e3))
        }
        _ => Datum::Bytes(bytes),
    }
}

/// The schema by which to read intervals as their bytes. Where Arrow has `noted` its own fields, it is only ours.
pub fn with_raw_intervals(schema: &SchemaDescriptor, noted: Option<&Schema>) -> Result<SchemaDescriptor> {
    annotated(schema, |index, column| {
        let is_raw = noted.is_none_or(|noted| noted.field(index).extension_type_name() == Some(INTERVAL));
        let is_interval = column.get_basic_info().converted_type() == ConvertedType::INTERVAL;
        (is_interval && is_raw).then_some((None, ConvertedType::NONE))
    })
}

/// The schema by which to write what [`noted`] has noted.
pub fn restored(schema: &SchemaDescriptor, fields: &arrow_schema::Fields) -> Result<SchemaDescriptor> {
    annotated(schema, |index, _| match fields[index].extension_type_name()? {
        UUID => Some((Some(LogicalType::Uuid), ConvertedType::NONE)),
        JSON => Some((Some(LogicalType::Json), ConvertedType::JSON)),
        INTERVAL => Some((None, ConvertedType::INTERVAL)),
        _ => None,
    })
}

type Annotation = (Option<LogicalType>, ConvertedType);

fn annotated(schema: &SchemaDescriptor, new: impl Fn(usize, &Type) -> Option<Annotation>) -> Result<SchemaDescriptor> {
    let column = |(index, old): (usize, &TypePtr)| match (&**old, new(index, old)) {
        (&Type::PrimitiveType { physical_type, type_length, .. }, Some((logical, converted))) => {
            let builder = Type::primitive_type_builder(old.name(), physical_type).with_length(type_length);
            let builder = builder.with_repetition(old.get_basic_info().repetition());
            builder.with_logical_type(logical).with_converted_type(converted).build().map(TypePtr::new)
        }
        _ => Ok(TypePtr::clone(old)),
    };
    let columns = schema.root_schema().get_fields().iter().enumerate().map(column).collect::<Result<_>>()?;
    Ok(SchemaDescriptor::new(Type::group_type_builder(schema.name()).with_fields(columns).build()?.into()))
}
