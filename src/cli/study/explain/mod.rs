//! `lanedoku explain`.

mod repair;

use super::narration::{Format, Narration};
use crate::cli::flags::{Budget, Common};
use crate::cli::pick::{Pick, Picked};
use crate::cli::session::{Ending, Session};
use crate::cli::{Failure, output::Output};
use lanedoku_core::logic::{Explanation, Score, Step, StepKind, explain};
use lanedoku_core::solver::Solver;
use lanedoku_core::{Puzzle, Status};
use lanedoku_pictures::Stepper;
use lanedoku_records::batches::answers::undecided;
use lanedoku_records::input::Records;
use lanedoku_records::report::text::counted;
use repair::Diagnosis;
use std::mem::take;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Output is passed on whenever this much is held, so that a long explanation needs no more memory than a short one.
const HELD_BYTES: usize = 1 << 20;
/// The most records that a thread takes at once, when one can take long.
const SLOW_RECORDS: usize = 2;

/// Solve as a person would, and give the reason for each step
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lanedoku explain 97.1....5..5.9.2.18...4........8.......7.........26..92..3....6...2..9....19.4572
  lanedoku explain --full --record 12 puzzles.txt --html steps.html
  lanedoku explain --next --full puzzle.txt
  lanedoku explain --repair puzzle.txt
  lanedoku explain --format jsonl --max-guesses 100 puzzles.txt")]
pub struct Args {
    /// Use every technique of the Sudoku Explainer scale, chains included, before guessing
    #[arg(long, conflicts_with = "max")]
    full: bool,
    /// Use the techniques that rate up to this [default: 4.4]
    #[arg(long, value_name = "RATING")]
    max: Option<Score>,
    /// Give one hint: the steps up to the next filled cell
    #[arg(long)]
    next: bool,
    /// Give only the steps that lead to the solution, with no failed cases
    #[arg(long)]
    path: bool,
    /// Instead of steps, list each change to one clue that leaves exactly one solution
    #[arg(long, conflicts_with_all = ["full", "max", "next", "path", "html", "max_guesses"])]
    repair: bool,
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

struct Job<'a> {
    args: &'a Args,
    /// `None` unless one was asked for.
    cap: Option<Score>,
    colour: bool,
    max_guesses: u64,
    /// Whether a 9x9 needed a guess, for the summary.
    has_guessed: AtomicBool,
}

pub fn run(args: &Args) -> Result<Ending, Failure> {
    let (path, standard) = (args.common.running.output.as_deref(), Path::new("-"));
    if args.html.as_deref() == Some(standard) && path.unwrap_or(standard) == standard {
        return Err("the page and the steps would share standard output; give --html or -o a file".into());
    }
    let mut session = Session::open(&args.common)?;
    let mut output = session.output(path)?;
    let mut page = session.optional_output(args.html.as_ref())?;
    let cap = args.max.or(args.full.then_some(Score::MAX));
    let max_guesses = args.budget.limits(None).max_guesses;
    let job = Job { args, cap, colour: output.wants_colour(), max_guesses, has_guessed: false.into() };
    let mut puzzles = 1;
    if page.is_some() || args.pick.record.is_some() {
        let picked = args.pick.read(&session, if page.is_some() { "--html" } else { "--record" })?;
        page.take_if(|_| picked.puzzle.is_err());
        job.tell_one(&session, &picked, &mut output, page.as_mut())?;
    } else {
        puzzles = job.tell_all(&session, &mut output)?;
    }
    let mut summary = format!("{} in {:.3} s", counted(puzzles, "puzzle"), session.elapsed().as_secs_f64());
    if cap.is_none() && job.has_guessed.into_inner() {
        summary += "; --full tries harder techniques before guessing";
    }
    session.finish([Some(output), page].into_iter().flatten(), &summary)
}

impl Job<'_> {
    fn tell_all(&self, session: &Session, output: &mut Output) -> Result<u64, Failure> {
        let (mut puzzles, is_slow) = (0, self.args.repair || self.cap > Some(Score::BASIC));
        for reader in session.readers() {
            let mut reader = reader?;
            let file = reader.name().to_owned();
            puzzles += session.pipeline.stream(
                &mut reader,
                is_slow.then_some(SLOW_RECORDS),
                || session.pipeline.solver(),
                |solver, records, send| self.tell_chunk(&file, records, solver, send),
                |told| self.deliver(session, &file, told, output),
            )?;
        }
        Ok(puzzles)
    }

    fn tell_chunk(&self, file: &str, records: &Records, solver: &mut Solver, send: &dyn Fn(Told) -> bool) -> Told {
        let mut told = Told::default();
        for record in records.iter() {
            let after_step = |_: &Step, told: &mut Told| {
                let goes_on = told.text.len() < HELD_BYTES || send(take(told));
                if goes_on { Ok(()) } else { Err(()) }
            };
            let (puzzle, narration) = (record.to_puzzle(), self.narration(file, record.line()));
            if self.tell(&narration, puzzle.as_ref().map_err(|reason| *reason), solver, &mut told, after_step).is_err()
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
        let (narration, mut solver) = (self.narration(&picked.file, picked.line), session.pipeline.solver());
        self.tell(&narration, puzzle, &mut solver, &mut told, |step, told| {
            if told.text.len() >= HELD_BYTES {
                output.put(take(&mut told.text));
            }
            stepper.as_mut().map_or(Ok(()), |stepper| stepper.add(step))
        })?;
        stepper.map(Stepper::finish).transpose()?;
        self.deliver(session, &picked.file, told, output)
    }

    fn narration<'a>(&self, file: &'a str, line: u64) -> Narration<'a> {
        Narration { format: self.args.format, colour: self.colour, has_details: self.cap.is_some(), file, line }
    }

    fn explanation(&self, puzzle: &Puzzle) -> Explanation {
        let explanation = explain(puzzle).with_cap(self.cap.unwrap_or(Score::BASIC)).with_max_guesses(self.max_guesses);
        match (self.args.next, self.args.path) {
            (true, _) => explanation.until_next_cell(),
            (_, true) => explanation.path_only(),
            _ => explanation,
        }
    }

    /// Adds one record's explanation to `told`, unless `after_step` ends it early.
    fn tell<E>(
        &self,
        narration: &Narration,
        puzzle: Result<&Puzzle, &str>,
        solver: &mut Solver,
        told: &mut Told,
        mut after_step: impl FnMut(&Step, &mut Told) -> Result<(), E>,
    ) -> Result<(), E> {
        if self.args.repair {
            let diagnosis = Diagnosis::of(puzzle, solver);
            narration.write_whole(diagnosis.lines(), || diagnosis.fields(), &mut told.text);
            return Ok(());
        }
        let Ok(puzzle) = puzzle.inspect_err(|reason| narration.write_invalid(reason, &mut told.text)) else {
            return Ok(());
        };
        let mut explanation = self.explanation(puzzle);
        narration.write_opening(&explanation, &mut told.text);
        for number in 1.. {
            let Some(step) = explanation.next() else { break };
            narration.write_step(&explanation, number, &step, &mut told.text);
            if step.kind() == StepKind::Guess && puzzle.shape().is_classic() {
                self.has_guessed.store(true, Relaxed);
            }
            after_step(&step, told)?;
        }
        told.undecided.extend((explanation.status() == Status::Undecided).then_some(narration.line));
        Ok(())
    }

    fn deliver(&self, session: &Session, file: &str, told: Told, output: &mut Output) -> Result<(), Failure> {
        output.put(told.text);
        let fault = |&line: &u64| undecided(self.max_guesses).in_file(file).at_line(line);
        told.undecided.iter().map(fault).for_each(|fault| session.pipeline.observer().fault(&fault));
        Ok(())
    }
}
