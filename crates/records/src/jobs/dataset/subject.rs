//! What a name means for an input: one of its fields, or else a measure.

use crate::batches::measures::{Measure, Measurer};
use crate::batches::{Batch, Fields, Schema, Value};
use lanedoku_core::{Error, ErrorKind};

#[derive(Clone, Copy)]
pub(super) enum Subject {
    Field(usize),
    Measure(&'static Measure),
}

impl Subject {
    pub fn named(name: &str, schema: &Schema) -> Result<Self, Error> {
        let measure = || Measure::named(name).ok().map(Self::Measure);
        schema.find(name).map(Self::Field).or_else(measure).ok_or_else(|| {
            let (fields, measures) = (schema.listed(), Measure::names());
            let reason =
                format!("{name:?} is no field or measure; the fields are {fields}, and the measures {measures}");
            Error::new(ErrorKind::UnknownName, reason)
        })
    }

    /// As [`Subject::named`], or the field at that position.
    pub fn to_group_by(name: &str, schema: &Schema) -> Result<Self, Error> {
        Self::named(name, schema).or_else(|error| schema.field(name).map(Self::Field).map_err(|_| error))
    }

    pub fn measure(self) -> Option<&'static Measure> {
        if let Self::Measure(measure) = self { Some(measure) } else { None }
    }

    /// Its value for each record. The records for which a measure ran out of guesses are added to `undecided`.
    pub fn values(
        self,
        batch: &Batch,
        measurer: &mut Measurer,
        undecided: &mut Vec<Error>,
    ) -> Result<Vec<Value<'static>>, Error> {
        match self {
            Self::Field(index) => Ok(field_values(batch, index).map(Value::into_owned).collect()),
            Self::Measure(measure) => {
                let measured = measurer.measure(batch, &[measure])?;
                undecided.extend(measured.undecided);
                Ok((0..batch.len()).map(|row| measured.columns[0].get(row).into_owned()).collect())
            }
        }
    }
}

/// One field of each record.
pub(super) fn field_values(batch: &Batch, index: usize) -> impl Iterator<Item = Value<'_>> {
    let mut fields = Fields::default();
    batch.iter().map(move |record| {
        record.fields(&mut fields);
        fields.named.get(index).map_or(Value::Null, |field| field.value())
    })
}

/// The fields that hold a grid, or a cell of one.
pub(super) fn grid_fields(schema: &Schema) -> impl Iterator<Item = usize> {
    schema.puzzle.clone().chain(schema.solution.clone().unwrap_or_default()).chain(schema.other_grids.iter().copied())
}
