//! The first record of each class.

use super::classes::class_of;
use super::further::further_puzzles;
use super::totals::Totals;
use crate::batches::{Batch, Reader};
use crate::output::{Encoder, Part, Plan, Rows, Sink};
use crate::pipeline::Pipeline;
use lanedoku_core::Error;
use lanedoku_core::Stop;
use lanedoku_core::symmetry::{AnyClass, AnyClassMap, Canonizer};
use std::fmt;

/// Where a class was first met.
#[derive(PartialEq, Eq)]
enum Origin {
    Against,
    Input,
}

/// What [`dedup`] leaves out, besides repeats.
#[derive(Default)]
pub struct DedupOptions<'a> {
    against: Vec<Box<dyn Iterator<Item = Result<Reader, Error>> + 'a>>,
}

impl<'a> DedupOptions<'a> {
    /// Also leaves out every class that these inputs have.
    pub fn against(mut self, inputs: impl IntoIterator<Item = Result<Reader, Error>, IntoIter: 'a>) -> Self {
        self.against.push(Box::new(inputs.into_iter()));
        self
    }
}

impl fmt::Debug for DedupOptions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DedupOptions").finish_non_exhaustive()
    }
}

/// Writes the header, and each record whose class is in no earlier record and in nothing to compare against.
/// Invalid records have no class, and are left out. Puzzles must have boxes, and no pencilmarks.
///
/// Whole forms are compared, never hashes alone. Up to side 9, a class takes at most 52 bytes of memory.
///
/// ```
/// use lanedoku::{Pipeline, dataset::dedup, input::Reader, output::Sink};
///
/// let blanks = ".".repeat(79);
/// let text = std::io::Cursor::new(format!("12{blanks}\n{blanks}75\n"));
/// let input = Reader::from_stream("example", text, &Default::default());
/// let mut out = Vec::new();
/// let mut sink = Sink::as_written(&mut out);
/// let totals = dedup(&Pipeline::new(None)?, [input], Default::default(), &mut sink)?;
/// sink.finish()?;
/// assert_eq!((totals.records, totals.written), (2, 1));
/// assert!(out.starts_with(b"12."));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn dedup(
    pipeline: &Pipeline,
    inputs: impl IntoIterator<Item = Result<Reader, Error>>,
    options: DedupOptions<'_>,
    sink: &mut Sink<'_>,
) -> Result<Totals, Error> {
    let (mut classes, mut totals, mut puzzles) = (AnyClassMap::default(), Totals::default(), 0);
    for reader in options.against.into_iter().flatten() {
        let mut reader = reader?;
        let file = reader.name().to_owned();
        let work = |canonizer: &mut Canonizer, batch: &Batch| -> Result<Vec<_>, Error> {
            let further = further_puzzles(batch);
            let records = batch.iter().chain(further.iter());
            records.map(|record| class_of(record, &file, "dedup", canonizer, pipeline.stop())).collect()
        };
        pipeline.run(&mut reader, Canonizer::new, work, |found| {
            found?.into_iter().for_each(|class| match class {
                Some(class) => _ = classes.add(class, Origin::Against),
                None => totals.invalid_against += 1,
            });
            Ok::<_, Error>(())
        })?;
    }
    for reader in inputs {
        let mut reader = reader?;
        let (encoder, file) = (sink.begin(&mut reader, &Plan::default())?, reader.name().to_owned());
        let work =
            |canonizer: &mut Canonizer, batch: &Batch| classify(canonizer, batch, &encoder, &file, pipeline.stop());
        totals.records += pipeline.run(&mut reader, Canonizer::new, work, |classified| {
            let (mut part, of_rows) = classified?;
            puzzles += of_rows.len() as u64;
            let mut kept = Vec::new();
            for (row, class) in of_rows.into_iter().enumerate() {
                match classes.add(class, Origin::Input) {
                    Some(origin) => totals.excluded += u64::from(*origin == Origin::Against),
                    None => kept.push(row),
                }
            }
            totals.written += kept.len() as u64;
            part.keep(&kept);
            sink.put(part)
        })?;
    }
    Ok(Totals { invalid: totals.records - puzzles, ..totals })
}

/// A batch's puzzles, ready to write, and the class of each.
fn classify(
    canonizer: &mut Canonizer,
    batch: &Batch,
    encoder: &Encoder,
    file: &str,
    stop: &Stop,
) -> Result<(Part, Vec<AnyClass>), Error> {
    let (mut rows, mut classes) = (Vec::new(), Vec::new());
    for (row, record) in batch.iter().enumerate() {
        let Some(class) = class_of(record, file, "dedup", canonizer, stop)? else { continue };
        rows.push(row);
        classes.push(class);
    }
    Ok((encoder.encode(Rows::picked(batch, &rows))?, classes))
}
