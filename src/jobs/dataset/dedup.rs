//! The first record of each class.

use super::classes::{each_class, grid_of};
use super::{
    DatasetError, Totals,
    header::{Front, Header},
};
use crate::engines::pipeline::Pipeline;
use crate::engines::symmetry::{Canonizer, Class, ClassMap};
use crate::formats::input::{ReadError, Reader, Records};
use std::{io::Write, ops::Range};

/// Where a class was first met.
#[derive(PartialEq, Eq)]
enum Origin {
    Against,
    Input,
}

/// A chunk's puzzles as they were written, each with its class and its part of `text`.
#[derive(Default)]
struct Classified {
    front: Front,
    text: Vec<u8>,
    puzzles: Vec<(Class, Range<usize>)>,
}

/// Writes the header, and each record whose class is in no earlier record and in none of `against`, as it was written.
/// Invalid records have no class, and are left out. For ordinary 9x9 puzzles only.
///
/// Whole minlex forms are compared, never hashes alone, in at most 52 bytes of memory a class.
///
/// ```
/// use lanedoku::{Pipeline, dataset::dedup, input::Reader};
///
/// let blanks = ".".repeat(79);
/// let text = std::io::Cursor::new(format!("12{blanks}\n{blanks}75\n"));
/// let input = Reader::from_stream("example", text, &Default::default());
/// let mut out = Vec::new();
/// let totals = dedup(&Pipeline::new(None)?, [input], [], &mut out)?;
/// assert_eq!((totals.records, totals.written), (2, 1));
/// assert!(out.starts_with(b"12."));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn dedup(
    pipeline: &Pipeline,
    inputs: impl IntoIterator<Item = Result<Reader, ReadError>>,
    against: impl IntoIterator<Item = Result<Reader, ReadError>>,
    out: &mut (dyn Write + Send),
) -> Result<Totals, DatasetError> {
    let (mut classes, mut totals, mut header) = (ClassMap::default(), Totals::default(), Header::default());
    for reader in against {
        each_class(pipeline, &mut reader?, "dedup", |_, class| match class {
            Ok(class) => _ = classes.add(class, Origin::Against),
            Err(_) => totals.invalid_against += 1,
        })?;
    }
    let (mut puzzles, mut kept) = (0, Vec::new());
    for reader in inputs {
        let mut reader = reader?;
        let file = reader.name().to_owned();
        header.next_input();
        let work = |canonizer: &mut Canonizer, records: &Records| classify(canonizer, records, &file);
        totals.records += pipeline.run(&mut reader, Canonizer::new, work, |chunk| {
            let chunk = chunk?;
            header.offer(&file, chunk.front, out)?;
            puzzles += chunk.puzzles.len() as u64;
            kept.clear();
            for (class, text) in chunk.puzzles {
                match classes.add(class, Origin::Input) {
                    Some(origin) => totals.excluded += u64::from(*origin == Origin::Against),
                    None => {
                        kept.extend_from_slice(&chunk.text[text]);
                        totals.written += 1;
                    }
                }
            }
            out.write_all(&kept).map_err(DatasetError::from)
        })?;
    }
    Ok(Totals { invalid: totals.records - puzzles, ..totals })
}

fn classify(canonizer: &mut Canonizer, records: &Records, file: &str) -> Result<Classified, DatasetError> {
    let mut chunk = Classified { front: Front::of(records), ..Classified::default() };
    for record in records.iter() {
        let Some(grid) = grid_of(record, file, "dedup")? else { continue };
        let start = chunk.text.len();
        record.write_back(&mut chunk.text);
        chunk.puzzles.push((Class::from(&canonizer.canon(grid)), start..chunk.text.len()));
    }
    Ok(chunk)
}
