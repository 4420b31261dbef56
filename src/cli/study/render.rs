//! `lanedoku render`.

use crate::cli::Failure;
use crate::cli::flags::{Budget, Common};
use crate::cli::output::{Output, binary_ending};
use crate::cli::pick::{Pick, Picked};
use crate::cli::session::{Ending, Session};
use lanedoku_core::logic::differences;
use lanedoku_core::{Puzzle, Status};
use lanedoku_pictures::{svg_highlighting, write_boxed};
use lanedoku_records::batches::answers::undecided;
use std::{num::NonZeroU64, ops::ControlFlow};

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
    /// The kind of picture [default: svg; by the name of -o, pdf or png; on a terminal, grid]
    #[arg(long, value_enum)]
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

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// Scalable Vector Graphics
    Svg,
    /// A boxed grid, in colour on a terminal unless NO_COLOR is set
    Grid,
    /// A picture in pixels
    Png,
    /// A book of every record, numbered and graded
    Pdf,
}

pub fn run(args: &Args) -> Result<Ending, Failure> {
    let mut session = Session::open(&args.common)?;
    let path = session.claim(args.common.running.output.as_deref())?;
    let ending = path.and_then(binary_ending);
    let named = [("png", Format::Png), ("pdf", Format::Pdf)].into_iter().find(|&(name, _)| Some(name) == ending);
    let is_looked_at = path.is_none() && Output::standard().is_terminal();
    let usual = named.map_or(if is_looked_at { Format::Grid } else { Format::Svg }, |(_, format)| format);
    let format = args.format.unwrap_or(usual);
    if let Some((path, ending)) = path.zip(ending).filter(|_| named.is_none() || format != usual) {
        return Err(format!("{}: this picture is not .{ending}; give it a name that fits", path.display()).into());
    }
    if format != Format::Pdf && args.book != BookFlags::default() {
        return Err("--solutions, --per-page, --paper and --title are for a book; write one with -o FILE.pdf".into());
    }
    let mut output = match (format, path) {
        (Format::Png | Format::Pdf, _) => print::check_support().and_then(|()| Output::binary(path))?,
        (_, Some(path)) => Output::create(path, false)?,
        (_, None) => Output::standard(),
    };
    if format == Format::Pdf {
        let (book, summary) = print::book(args, &session)?;
        output.put(book);
        return session.finish([output], &summary);
    }

    let Picked { file, line, puzzle } = args.pick.read(&session, "render")?;
    let Ok(puzzle) = puzzle else { return session.finish([], "") };
    let solutions = if args.solved { solutions(args, &session, &puzzle, &file, line) } else { Vec::new() };
    let (solution, shaded, mut picture) = (solutions.first().map(Vec::as_slice), differences(&solutions), Vec::new());
    match format {
        Format::Grid => write_boxed(&puzzle, solution, output.wants_colour(), &mut picture),
        Format::Png => picture = print::png(&puzzle, solution, &shaded)?,
        _ => picture = svg_highlighting(&puzzle, solution, &shaded).into_bytes(),
    }
    output.put(picture);
    session.finish([output], "")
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

#[cfg(feature = "print")]
mod print {
    use super::{Args, Failure, Picked, Puzzle, Session};
    use lanedoku_core::{Error, words::counted};
    use lanedoku_pictures::print::png_highlighting;
    use lanedoku_records::batches::{Batch, Reader};
    use lanedoku_records::jobs::book::{Book, BookOptions};

    pub fn check_support() -> Result<(), Failure> {
        Ok(())
    }

    pub fn png(puzzle: &Puzzle, solution: Option<&[u8]>, shaded: &[usize]) -> Result<Vec<u8>, Failure> {
        Ok(png_highlighting(puzzle, solution, shaded))
    }

    /// The file, and the closing summary.
    pub fn book(args: &Args, session: &Session) -> Result<(Vec<u8>, String), Failure> {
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
            let (Picked { file, line, puzzle }, mut batch) = (args.pick.read(session, "--record")?, Batch::default());
            puzzle.into_iter().for_each(|puzzle| batch.push(line, Ok::<_, Error>(puzzle)));
            book.add(&session.pipeline, &mut Reader::from_batches(&file, [Ok(batch)]))?;
        } else {
            session.readers().try_for_each(|reader| book.add(&session.pipeline, &mut reader?))?;
        }
        let (pdf, puzzles) = (book.pdf(&session.pipeline)?, counted(book.len() as u64, "puzzle"));
        Ok((pdf, format!("a book of {puzzles} in {:.3} s", session.elapsed().as_secs_f64())))
    }
}

#[cfg(not(feature = "print"))]
mod print {
    use super::{Args, Failure, Puzzle, Session};

    const MISSING: &str = "this build cannot write PDF or PNG; build it with the feature `print`, or write SVG";

    pub fn check_support() -> Result<(), Failure> {
        Err(MISSING.into())
    }

    pub fn png(_: &Puzzle, _: Option<&[u8]>, _: &[usize]) -> Result<Vec<u8>, Failure> {
        Err(MISSING.into())
    }

    pub fn book(_: &Args, _: &Session) -> Result<(Vec<u8>, String), Failure> {
        Err(MISSING.into())
    }
}
