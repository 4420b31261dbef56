//! `lanedoku render`.

use crate::cli::Failure;
use crate::cli::flags::{Budget, Common, Pick};
use crate::cli::formats::{Format, one_of};
use crate::cli::output::Output;
use crate::cli::session::{Ending, Session};
use lanedoku_core::logic::differences;
use lanedoku_core::{Puzzle, Status};
use lanedoku_pictures::{svg_highlighting, write_boxed};
use lanedoku_records::{batches::answers::undecided, jobs::Picked};
use std::{num::NonZeroU64, ops::ControlFlow};

const OFFERED: &[Format] = &[Format::Svg, Format::Png, Format::Pdf, Format::Grid];

/// Draw a puzzle, or print many as a PDF book
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lanedoku render puzzles.txt --solutions --per-page 6 --paper letter -o book.pdf
  lanedoku render puzzle.txt -o puzzle.svg
  lanedoku render --solved --record 12 puzzles.txt -o solved.png
  lanedoku render --format grid --solved 1.....2..3.....4")]
pub struct Args {
    /// Fill in the solution; of several, draw one and shade the cells where a second differs
    #[arg(long)]
    solved: bool,
    /// A pdf is a book of every record [default: by the name of -o, else svg; on a terminal, grid]
    #[arg(long, value_parser = one_of(OFFERED))]
    format: Option<Format>,
    #[command(flatten)]
    pick: Pick,
    #[command(flatten)]
    budget: Budget,
    #[command(flatten)]
    book: BookFlags,
    #[command(flatten)]
    common: Common,
}

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Book")]
struct BookFlags {
    /// Add the solutions at the end
    #[arg(long)]
    solutions: bool,
    /// Puzzles on each page [default: 4, or 1 above side 12]
    #[arg(long, value_name = "N")]
    per_page: Option<usize>,
    /// The size of the pages [default: a4]
    #[arg(long, value_parser = ["a4", "letter"], ignore_case = true)]
    paper: Option<String>,
    /// The heading of each page [default: Sudoku]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
}

pub fn run(args: &Args) -> Result<Ending, Failure> {
    let mut session = Session::open(&args.common)?;
    let is_looked_at = args.common.running.output.is_none() && Output::standard().is_terminal();
    let mut sink = session.sink(args.format.or(is_looked_at.then_some(Format::Grid)), OFFERED)?;
    if sink.format() != Format::Pdf && args.book != BookFlags::default() {
        return Err("--solutions, --per-page, --paper and --title are for a book; write one with -o FILE.pdf".into());
    }
    #[cfg(feature = "print")]
    if sink.format() == Format::Pdf {
        let summary = write_book(args, &session, &mut sink)?;
        return session.finish([sink], &summary);
    }
    let Picked { file, line, puzzle } = session.pick(args.pick.record, "render")?;
    let Ok(puzzle) = puzzle else { return Ok(Ending::Faulty) };
    let solutions = if args.solved { solutions(args, &session, &puzzle, &file, line) } else { Vec::new() };
    let (solution, shaded, mut picture) = (solutions.first().map(Vec::as_slice), differences(&solutions), Vec::new());
    match sink.format() {
        Format::Grid => write_boxed(&puzzle, solution, sink.has_colour(), &mut picture),
        #[cfg(feature = "print")]
        Format::Png => picture = lanedoku_pictures::print::png_highlighting(&puzzle, solution, &shaded),
        _ => picture = svg_highlighting(&puzzle, solution, &shaded).into_bytes(),
    }
    sink.write_document(picture)?;
    session.finish([sink], "")
}

/// Up to two, with a remark unless there is exactly one.
fn solutions(args: &Args, session: &Session, puzzle: &Puzzle, file: &str, line: u64) -> Vec<Vec<u8>> {
    let mut solutions = Vec::new();
    let outcome = session.pipeline.solver().enumerate(puzzle, args.budget.limits(NonZeroU64::new(2)), |cells| {
        solutions.push(cells.to_vec());
        ControlFlow::Continue(())
    });
    let remark = |remark| session.console.note(&format!("{file}:{line}: {}: {remark}", outcome.status));
    match outcome.status {
        Status::Multiple => remark("the picture shows one of several solutions"),
        Status::Unsolvable => remark("the picture shows only the puzzle"),
        Status::Undecided => session.pipeline.observer().fault(&undecided(outcome.guesses).in_file(file).at_line(line)),
        _ => {}
    }
    solutions
}

/// Returns the closing summary.
#[cfg(feature = "print")]
fn write_book(args: &Args, session: &Session, sink: &mut crate::output::Sink<'_>) -> Result<String, Failure> {
    use crate::{
        Batch, Error,
        input::Reader,
        picture::{Book, BookOptions},
    };
    session.refuse_shard("a book")?;
    let (flags, usual) = (&args.book, BookOptions::default());
    let mut book = Book::new(BookOptions {
        title: flags.title.clone().unwrap_or(usual.title),
        per_page: flags.per_page,
        solutions: flags.solutions || args.solved,
        paper: flags.paper.as_deref().map_or(Ok(usual.paper), str::parse)?,
        max_guesses: args.budget.max_guesses,
    })?;
    if args.pick.record.is_some() {
        let (Picked { file, line, puzzle }, mut batch) =
            (session.pick(args.pick.record, "--record")?, Batch::default());
        puzzle.into_iter().for_each(|puzzle| batch.push(line, Ok::<_, Error>(puzzle)));
        book.add(&session.pipeline, &mut Reader::from_batches(&file, [Ok(batch)]))?;
    } else {
        session.readers().try_for_each(|reader| book.add(&session.pipeline, &mut reader?))?;
    }
    sink.write_document(book.pdf(&session.pipeline)?)?;
    Ok(session.timed(&format!("a book of {}", lanedoku_core::words::counted(book.len() as u64, "puzzle"))))
}
