//! `lanedoku render`.

use crate::cli::Failure;
use crate::cli::flags::{Budget, Common, Pick};
use crate::cli::formats::{Format, one_of};
use crate::cli::output::Output;
use crate::cli::session::{Ending, Session};
use lanedoku_core::{Error, words::counted};
use lanedoku_records::jobs::{Lettering, Look, RenderOptions, render, render_each};
use std::path::Path;

const OFFERED: &[Format] = &[Format::Svg, Format::Png, Format::Pdf, Format::Grid];

/// Draw a puzzle, or print many as a PDF book
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lanedoku render puzzles.txt --solutions --per-page 6 --paper letter -o book.pdf
  lanedoku render puzzles.txt --title-page --sections --solutions --paper 6x9 --black -o book.pdf
  lanedoku render puzzle.txt -o puzzle.svg
  lanedoku render puzzles.txt -o 'p-{}.svg'
  lanedoku render --solved --record 12 puzzles.txt -o solved.png
  lanedoku render --format grid --solved 1.....2..3.....4

With {} in the name of -o, each record gets a file, with its number there.")]
pub struct Args {
    /// Fill in the solution; of several, draw one and shade the cells where a second differs
    #[arg(long)]
    solved: bool,
    /// Use black ink only
    #[arg(long)]
    black: bool,
    /// Draw the digits as numbers, as letters, or as these symbols [default: as the input has them]
    #[arg(long, value_name = "numbers|letters|STRING")]
    draw_symbols: Option<Lettering>,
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
    /// Sort the puzzles by grade, with a bookmark for each grade
    #[arg(long)]
    sections: bool,
    /// Puzzles on each page [default: as many as suit each size; 4 of 9x9 on a4]
    #[arg(long, value_name = "N")]
    per_page: Option<usize>,
    /// The size of the pages [default: a4]
    #[arg(long, value_parser = ["a4", "letter", "a5", "6x9"], ignore_case = true)]
    paper: Option<String>,
    /// The heading of each page [default: Sudoku]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Begin with a page that has the title
    #[arg(long)]
    title_page: bool,
    /// A line below the title on that page
    #[arg(long, value_name = "TEXT")]
    subtitle: Option<String>,
}

pub fn run(args: &Args) -> Result<Ending, Failure> {
    let (mut session, path) = (Session::open(&args.common)?, args.common.running.output.as_deref());
    let asked = args.format.or((path.is_none() && Output::standard().is_terminal()).then_some(Format::Grid));
    let format = Format::choose(path, asked, OFFERED)?;
    if format != Format::Pdf && args.book != BookFlags::default() {
        return Err("the flags under Book in --help are for a book; write one with -o FILE.pdf".into());
    }
    let look = Look { black: args.black, symbols: args.draw_symbols };
    let options = RenderOptions { solved: args.solved, look, max_guesses: args.budget.max_guesses };
    if let Some(pattern) = path.and_then(Path::to_str).filter(|name| name.contains("{}")) {
        return write_each(args, session, pattern, &options, format);
    }
    let mut sink = session.sink(Some(format), OFFERED)?;
    #[cfg(feature = "print")]
    if format == Format::Pdf {
        let summary = write_book(args, look, &session, &mut sink)?;
        return session.finish([sink], &summary);
    }
    let picked = session.pick(args.pick.record, "render")?;
    if picked.puzzle.is_err() {
        return Ok(Ending::Faulty);
    }
    render(&session.pipeline, &picked, &options, &mut sink)?;
    session.finish([sink], "")
}

fn write_each(
    args: &Args,
    session: Session,
    pattern: &str,
    options: &RenderOptions,
    format: Format,
) -> Result<Ending, Failure> {
    session.refuse_shard("a file for each puzzle")?;
    if format == Format::Pdf || args.pick.record.is_some() {
        return Err("{} gives each record a picture of its own, so it takes neither a book nor --record".into());
    }
    let pictures = render_each(&session.pipeline, session.readers(), options, format, |number, picture| {
        session
            .write_at_once(pattern.replace("{}", &number.to_string()).as_ref(), &picture)
            .map_err(Error::bad_argument)
    })?;
    let summary = session.timed(&counted(pictures, "picture"));
    session.finish([], &summary)
}

/// Returns the closing summary.
#[cfg(feature = "print")]
fn write_book(
    args: &Args,
    look: Look,
    session: &Session,
    sink: &mut crate::output::Sink<'_>,
) -> Result<String, Failure> {
    use crate::picture::{Book, BookOptions};
    use crate::{Batch, input::Reader, jobs::Picked};
    session.refuse_shard("a book")?;
    let (flags, usual) = (&args.book, BookOptions::default());
    let mut book = Book::new(BookOptions {
        title: flags.title.clone().unwrap_or(usual.title),
        title_page: flags.subtitle.clone().or(flags.title_page.then(String::new)),
        sections: flags.sections,
        look,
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
    Ok(session.timed(&format!("a book of {}", counted(book.len() as u64, "puzzle"))))
}
