//! The minlex form of each record.

use super::classes::grid_of;
use super::delivery::Delivery;
use super::totals::Totals;
use crate::batches::answers::Answers;
use crate::batches::{Batch, Reader};
use crate::pipeline::Pipeline;
use crate::report::text::write_number;
use lanedoku_core::Error;
use lanedoku_core::symmetry::{Canon, Canonizer};
use lanedoku_core::{Limits, Status, Stop, grid_text};
use std::io::Write;

/// What [`canon`] writes.
#[derive(Clone, Debug, Default)]
pub struct CanonOptions {
    /// Take the form of the solution. A puzzle without a unique one gets its status word.
    pub solution: bool,
    /// Add a tab and the number of automorphisms.
    pub automorphisms: bool,
    /// With `solution`, give a puzzle up as `undecided` rather than guess more often than this.
    pub max_guesses: Option<u64>,
}

#[derive(Default)]
struct Forms {
    text: Vec<u8>,
    written: u64,
}

/// Writes a line for each record: its minlex form, or `invalid`. For ordinary 9x9 puzzles only.
///
/// ```
/// use lanedoku::dataset::{CanonOptions, canon};
/// use lanedoku::{Pipeline, input::Reader};
///
/// let text = std::io::Cursor::new(format!("7.3{}\n", ".".repeat(78)));
/// let input = Reader::from_stream("example", text, &Default::default());
/// let mut out = Vec::new();
/// canon(&Pipeline::new(None)?, [input], &CanonOptions::default(), &mut out)?;
/// assert_eq!(String::from_utf8(out)?, format!("{}12\n", ".".repeat(79)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn canon(
    pipeline: &Pipeline,
    inputs: impl IntoIterator<Item = Result<Reader, Error>>,
    options: &CanonOptions,
    out: &mut (dyn Write + Send),
) -> Result<Totals, Error> {
    let mut totals = Totals::default();
    for reader in inputs {
        let mut reader = reader?;
        let file = reader.name().to_owned();
        totals.records += pipeline.run(
            &mut reader,
            || (Canonizer::new(), Answers::new(pipeline.solver())),
            |(canonizer, answers), records| forms(canonizer, answers, records, &file, options, pipeline.stop()),
            |forms| {
                let forms = forms?.receive(pipeline, &file, &mut totals);
                totals.written += forms.written;
                out.write_all(&forms.text).map_err(Error::from)
            },
        )?;
    }
    Ok(totals)
}

fn forms(
    canonizer: &mut Canonizer,
    answers: &mut Answers,
    records: &Batch,
    file: &str,
    options: &CanonOptions,
    stop: &Stop,
) -> Result<Delivery<Forms>, Error> {
    let grids = records.iter().map(|record| grid_of(record, file, "canon")).collect::<Result<Vec<_>, _>>()?;
    let mut forms = Forms { text: Vec::with_capacity(82 * records.len()), ..Forms::default() };
    if !options.solution {
        for grid in grids {
            let form = grid.map(|grid| canonizer.canon_unless(stop, grid)).transpose()?;
            forms.add(form.ok_or(Status::Invalid), options);
        }
        return Ok(Delivery::new(forms, records, Vec::new()));
    }
    answers.solve(records, Limits::UNIQUE.with_max_guesses(options.max_guesses.unwrap_or(u64::MAX)));
    answers.of(records).for_each(|answer| {
        forms.add(answer.classic_solution().map(|grid| canonizer.canon(grid)).ok_or(answer.status()), options)
    });
    Ok(Delivery::new(forms, records, answers.of(records).filter_map(|answer| answer.undecided()).collect()))
}

impl Forms {
    fn add(&mut self, form: Result<Canon, Status>, options: &CanonOptions) {
        match form {
            Ok(canon) => {
                self.text.extend_from_slice(&grid_text(canon.grid(), b'.'));
                if options.automorphisms {
                    self.text.push(b'\t');
                    write_number(canon.automorphisms().into(), &mut self.text);
                }
                self.written += 1;
            }
            Err(status) => self.text.extend_from_slice(status.name().as_bytes()),
        }
        self.text.push(b'\n');
    }
}
