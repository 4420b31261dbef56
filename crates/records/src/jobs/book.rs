//! A book: every record, numbered and graded, and then the solutions.

use crate::batches::answers::{Answer, Answers};
use crate::batches::{Batch, Reader};
use crate::pipeline::Pipeline;
use crate::report::text::printable;
use lanedoku_core::logic::{Grade, Rater};
use lanedoku_core::{Error, Limits, Puzzle, Status};
use lanedoku_pictures::print::{Document, Figure, Layout, Paper};

/// Beyond this, the digits of a 9x9 are too small to read.
const MOST_PER_PAGE: usize = 48;
/// The records that one thread grades at a time.
const PIECE: usize = 256;

/// How a [`Book`] looks.
#[derive(Clone, Debug)]
pub struct BookOptions {
    /// The heading of each page. The default is "Sudoku".
    pub title: String,
    /// Puzzles on a page, from 1 to 48. `None` means 4, or 1 above side 12.
    pub per_page: Option<usize>,
    /// Whether the solutions follow, smaller, on pages of their own.
    pub solutions: bool,
    /// The size of the pages.
    pub paper: Paper,
    /// Give a puzzle up as undecided after this many guesses.
    pub max_guesses: Option<u64>,
}

impl Default for BookOptions {
    fn default() -> Self {
        Self { title: "Sudoku".into(), per_page: None, solutions: false, paper: Paper::A4, max_guesses: None }
    }
}

/// Puzzles to print. It holds them in memory.
///
/// ```
/// use lanedoku::input::{ReadOptions, Reader};
/// use lanedoku::picture::{Book, BookOptions};
///
/// let mut options = BookOptions::default();
/// options.solutions = true;
/// let (pipeline, mut book) = (lanedoku::Pipeline::new(None)?, Book::new(options)?);
/// book.add(&pipeline, &mut Reader::from_stream("small", &b"1.....2..3.....4"[..], &ReadOptions::default())?)?;
/// assert!(book.pdf(&pipeline)?.starts_with(b"%PDF"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Book {
    options: BookOptions,
    entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
struct Entry {
    line: u64,
    puzzle: Option<Puzzle>,
    solution: Option<Vec<u8>>,
    status: Status,
    grade: Option<Grade>,
}

impl Entry {
    fn new(answer: &Answer<'_>, rater: &mut Rater) -> Result<Self, Error> {
        let (puzzle, status) = (answer.record.to_puzzle().ok(), answer.outcome.status);
        let grade = answer.unique_puzzle().map(|(shape, cells, marks)| rater.grade_unique(shape, cells, marks));
        let (solution, grade) = (answer.solution().map(Vec::from), grade.transpose()?);
        Ok(Self { line: answer.record.line(), puzzle, solution, status, grade })
    }

    fn remark(&self) -> &'static str {
        match self.status {
            Status::Unique => self.grade.map_or("", Grade::name),
            Status::Multiple => "several solutions",
            Status::Unsolvable => "no solution",
            status => status.name(),
        }
    }
}

impl Book {
    /// An empty book, if the options can be met.
    pub fn new(options: BookOptions) -> Result<Self, Error> {
        match options.per_page {
            None | Some(1..=MOST_PER_PAGE) => Ok(Self { options, entries: Vec::new() }),
            Some(count) => Err(Error::bad_argument(format!("a page holds 1 to {MOST_PER_PAGE} puzzles, not {count}"))),
        }
    }

    /// The number of records so far.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are no records yet.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Solves and grades every record. One without exactly one solution keeps its number, with a caption that says so,
    /// and the pipeline's observer hears of it.
    pub fn add(&mut self, pipeline: &Pipeline, reader: &mut Reader) -> Result<(), Error> {
        let (name, observer) = (reader.name().to_owned(), pipeline.observer());
        let limits = Limits::UNIQUE.with_max_guesses(self.options.max_guesses.unwrap_or(u64::MAX));
        let tools = || (Answers::new(pipeline.solver()), Rater::new().with_stop(pipeline.stop().clone()));
        let study = |(answers, rater): &mut (Answers, Rater), batch: &Batch| {
            answers.solve(batch, limits);
            answers.of(batch).map(|answer| Entry::new(&answer, rater)).collect::<Result<Vec<_>, _>>()
        };
        pipeline.run_in_pieces(reader, PIECE, tools, study, |entries| {
            for entry in entries? {
                let news = || {
                    Error::bad_input(format!("{}; the book says so", entry.remark())).in_file(&name).at_line(entry.line)
                };
                match entry.status {
                    Status::Multiple | Status::Unsolvable => observer.warning(&news()),
                    Status::Undecided => observer.fault(&news()),
                    _ => {}
                }
                self.entries.push(entry);
            }
            Ok::<_, Error>(())
        })?;
        Ok(())
    }

    /// The bytes of the PDF file. It fails if the book is empty, or the pipeline is stopped.
    pub fn pdf(&self, pipeline: &Pipeline) -> Result<Vec<u8>, Error> {
        let sides = self.entries.iter().filter_map(|entry| Some(entry.puzzle.as_ref()?.shape().side()));
        let (puzzles_per_page, solutions_per_page) = match sides.max() {
            None => return Err(Error::bad_input("there is no puzzle to print")),
            Some(..=9) => (4, 12),
            Some(10..=12) => (4, 6),
            Some(13..=16) => (1, 6),
            Some(_) => (1, 2),
        };
        let (title, per_page) = (printable(&self.options.title), self.options.per_page.unwrap_or(puzzles_per_page));
        let mut document = Document::new(self.options.paper.size());
        let mut draw = |heading: &str, per_page: usize, is_solved: bool| {
            let figures = Vec::from_iter((1..).zip(&self.entries).map(|(number, entry)| {
                let solution = entry.solution.as_deref().filter(|_| is_solved);
                Figure { number, remark: entry.remark(), puzzle: entry.puzzle.as_ref(), solution }
            }));
            let layout = Layout::new(self.options.paper, per_page);
            figures.chunks(per_page).try_for_each(|figures| {
                layout.draw_page(&mut document, heading, figures);
                pipeline.stop().check()
            })
        };
        draw(&title, per_page, false)?;
        if self.options.solutions {
            draw("Solutions", solutions_per_page.max(per_page), true)?;
        }
        Ok(document.finish(&title))
    }
}
