//! `lanedoku explain`.

use super::narration::{Format, Narration};
use crate::batches::answers::undecided_reason;
use crate::cli::flags::{Budget, Common};
use crate::cli::pick::{Pick, Picked};
use crate::cli::session::{Ending, Session};
use crate::cli::{Failure, output::Output};
use crate::engines::logic::{Step, explain};
use crate::formats::input::Records;
use crate::formats::picture::Stepper;
use crate::formats::report::text::counted;
use crate::values::{Puzzle, Status};
use std::mem::take;
use std::path::{Path, PathBuf};

/// Output is passed on whenever this much is held, so that a long explanation needs no more memory than a short one.
const HELD_BYTES: usize = 1 << 20;

/// Solve as a person would, and give the reason for each step
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lanedoku explain 97.1....5..5.9.2.18...4........8.......7.........26..92..3....6...2..9....19.4572
  lanedoku explain --record 12 puzzles.txt --html steps.html
  lanedoku explain --format jsonl --max-guesses 100 puzzles.txt")]
pub struct Args {
    /// What the steps become
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Also write a web page that steps through the grid; it takes one record
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    pick: Pick,
    #[command(flatten)]
    budget: Budget,
    #[command(flatten)]
    common: Common,
}

#[derive(Default)]
struct Told {
    text: Vec<u8>,
    /// The lines of records whose guesses ran out.
    undecided: Vec<u64>,
}

struct Job {
    format: Format,
    colour: bool,
    max_guesses: u64,
}

pub fn run(args: &Args) -> Result<Ending, Failure> {
    let (path, standard) = (args.common.running.output.as_deref(), Path::new("-"));
    if args.html.as_deref() == Some(standard) && path.unwrap_or(standard) == standard {
        return Err("the page and the steps would share standard output; give --html or -o a file".into());
    }
    let mut session = Session::open(&args.common)?;
    let mut output = session.output(path)?;
    let mut page = session.optional_output(args.html.as_ref())?;
    let job =
        Job { format: args.format, colour: output.wants_colour(), max_guesses: args.budget.limits(None).max_guesses };
    let mut puzzles = 1;
    if page.is_some() || args.pick.record.is_some() {
        let picked = args.pick.read(&session, if page.is_some() { "--html" } else { "--record" })?;
        page.take_if(|_| picked.puzzle.is_err());
        job.tell_one(&session, &picked, &mut output, page.as_mut())?;
    } else {
        puzzles = job.tell_all(&session, &mut output)?;
    }
    let summary = format!("{} in {:.3} s", counted(puzzles, "puzzle"), session.elapsed().as_secs_f64());
    session.finish([Some(output), page].into_iter().flatten(), &summary)
}

impl Job {
    fn tell_all(&self, session: &Session, output: &mut Output) -> Result<u64, Failure> {
        let mut puzzles = 0;
        for reader in session.readers() {
            let mut reader = reader?;
            let file = reader.name().to_owned();
            puzzles += session.pipeline.run_in_parts(
                &mut reader,
                || (),
                |(), records, send| self.tell_chunk(&file, records, send),
                |told| self.deliver(session, &file, told, output),
            )?;
        }
        Ok(puzzles)
    }

    fn tell_chunk(&self, file: &str, records: &Records, send: &dyn Fn(Told) -> bool) -> Told {
        let mut told = Told::default();
        for record in records.iter() {
            let after_step = |_: &Step, told: &mut Told| {
                let goes_on = told.text.len() < HELD_BYTES || send(take(told));
                if goes_on { Ok(()) } else { Err(()) }
            };
            let puzzle = record.to_puzzle();
            if self.tell(file, record.line(), puzzle.as_ref().map_err(|reason| *reason), &mut told, after_step).is_err()
            {
                break;
            }
        }
        told
    }

    fn tell_one(
        &self,
        session: &Session,
        picked: &Picked,
        output: &mut Output,
        page: Option<&mut Output>,
    ) -> Result<(), Failure> {
        let (puzzle, mut told) = (picked.puzzle.as_ref().map_err(String::as_str), Told::default());
        let mut stepper = page.zip(puzzle.ok()).map(|(page, puzzle)| Stepper::begin(puzzle, page)).transpose()?;
        self.tell(&picked.file, picked.line, puzzle, &mut told, |step, told| {
            if told.text.len() >= HELD_BYTES {
                output.put(take(&mut told.text));
            }
            stepper.as_mut().map_or(Ok(()), |stepper| stepper.add(step))
        })?;
        stepper.map(Stepper::finish).transpose()?;
        self.deliver(session, &picked.file, told, output)
    }

    /// Adds one record's explanation to `told`, unless `after_step` ends it early.
    fn tell<E>(
        &self,
        file: &str,
        line: u64,
        puzzle: Result<&Puzzle, &str>,
        told: &mut Told,
        mut after_step: impl FnMut(&Step, &mut Told) -> Result<(), E>,
    ) -> Result<(), E> {
        let narration = Narration { format: self.format, colour: self.colour, file, line };
        let Ok(puzzle) = puzzle.inspect_err(|reason| narration.write_invalid(reason, &mut told.text)) else {
            return Ok(());
        };
        let mut explanation = explain(puzzle).with_max_guesses(self.max_guesses);
        narration.write_opening(&explanation, &mut told.text);
        for number in 1.. {
            let Some(step) = explanation.next() else { break };
            narration.write_step(&explanation, number, &step, &mut told.text);
            after_step(&step, told)?;
        }
        told.undecided.extend((explanation.status() == Status::Undecided).then_some(line));
        Ok(())
    }

    fn deliver(&self, session: &Session, file: &str, told: Told, output: &mut Output) -> Result<(), Failure> {
        output.put(told.text);
        told.undecided.iter().for_each(|&line| session.console.fault(file, line, &undecided_reason(self.max_guesses)));
        Ok(())
    }
}
