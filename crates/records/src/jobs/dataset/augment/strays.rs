//! Finding the further fields that hold grids, and refusing those that a copy would keep stale.

use super::changes::{Changes, is_shared};
use super::likeness::{Likeness, Original, Stale};
use crate::batches::measures::Measure;
use crate::batches::{Batch, Field, Fields, Record};
use crate::output::Format;
use crate::roles::Role;
use lanedoku_core::{Error, ErrorKind};

/// The lead at which a field surely holds grids.
const SURE: i32 = 32;

impl Changes {
    /// With every further field in which this batch has grids.
    pub fn for_batch(&self, batch: &Batch) -> Result<Self, Error> {
        let (mut leads, mut fields) = (vec![0; batch.field_names().len()], Fields::default());
        let is_own = |index: &usize| self.puzzle.contains(index) || self.solution.contains(index);
        (0..leads.len()).filter(is_own).for_each(|index| leads[index] = SURE);
        let has_fields = !self.watched.is_empty() && (!self.is_bare || batch.format() == Some(Format::JsonLines));
        for record in batch.iter().filter(|record| has_fields && record.error().is_none()) {
            record.fields(&mut fields);
            self.vote(record, &fields, batch, &mut leads).map_err(|(name, stale)| {
                let reason = format!("{name:?} holds {stale}; leave that field out, or make it from the copies");
                Error::new(ErrorKind::Unsupported, reason).at_line(record.line())
            })?;
        }
        let other_grids = (0..leads.len()).filter(|index| leads[*index] > 0 && !is_own(index)).collect();
        Ok(Self { other_grids, ..self.clone() })
    }

    fn vote(
        &self,
        record: Record<'_>,
        fields: &Fields<'_>,
        batch: &Batch,
        leads: &mut [i32],
    ) -> Result<(), (String, Stale)> {
        let count = record.cell_count();
        let holds = |field: &Field<'_>| {
            record
                .to_puzzle()
                .map_or(Ok(None), |it| Original { puzzle: &it, record }.likeness_of(&field.value(), batch.offset()))
        };
        for (index, field) in self.watched.iter().filter_map(|&index| Some((index, fields.named.get(index)?))) {
            let is_sure = leads[index] >= SURE;
            if field.may_hold_cells(count, is_sure) {
                let name = &batch.field_names()[index];
                leads[index] += match holds(field).map_err(|stale| (name.clone(), stale))? {
                    None => 0,
                    Some(Likeness::Spelt | Likeness::Grid) if Role::of(name.as_bytes()).is_answer() => SURE,
                    // Sixteen numbers can look like a 4x4 by chance, but not in one row of eight.
                    Some(Likeness::Grid) if count == 16 => 8,
                    Some(_) if count == 16 => -i32::from(!is_sure),
                    Some(likeness) => SURE * i32::from(likeness == Likeness::Grid),
                };
            }
        }
        let has_grid = |field: &Field<'_>| {
            field.may_hold_cells(count, false) && matches!(holds(field), Ok(Some(Likeness::Grid)) | Err(_))
        };
        let is_stale = |(name, field): &&(String, Field<'_>)| {
            !is_shared(name) && (Measure::named(name).is_ok() || has_grid(field))
        };
        let late = fields.extra.iter().find(is_stale);
        late.map_or(Ok(()), |(name, _)| Err((name.clone(), "a grid or a measure, but the first records lack it")))
    }
}
