//! A book: every record, numbered and graded, and then the solutions.

use super::render::Look;
use crate::batches::answers::{Answer, Answers};
use crate::batches::{Batch, Reader};
use crate::pipeline::Pipeline;
use crate::report::text::printable;
use lanedoku_core::logic::{Grade, Rater};
use lanedoku_core::{Error, Limits, Puzzle, Status};
use lanedoku_pictures::print::{Document, Figure, Layout, Paper, unprintable};
use std::cmp::Reverse;

/// Beyond this, the digits of a 9x9 are too small to read.
const MOST_PER_PAGE: usize = 48;
/// The records that one thread grades at a time.
const PIECE: usize = 256;

/// How a [`Book`] looks.
#[derive(Clone, Debug)]
pub struct BookOptions {
    /// The heading of each page. The default is "Sudoku".
    pub title: String,
    /// Begin with a page that has the title, and this line below it.
    pub title_page: Option<String>,
    /// Sort the puzzles by grade and then by size, and give each grade its own pages and a bookmark.
    pub sections: bool,
    /// How the puzzles look.
    pub look: Look,
    /// Puzzles on a page, from 1 to 48. `None` means as many as suit each size: 4 of 9x9 on A4.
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
        let (title_page, sections, look, per_page, solutions, paper, max_guesses) = Default::default();
        Self { title: "Sudoku".into(), title_page, sections, look, per_page, solutions, paper, max_guesses }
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
    fn new(answer: &Answer<'_>, look: &Look, rater: &mut Rater) -> Result<Self, Error> {
        let puzzle = answer.record.to_puzzle().ok().map(|puzzle| look.spelt(puzzle)).transpose();
        let (puzzle, status) = (puzzle.map_err(|error| error.at_line(answer.record.line()))?, answer.outcome.status);
        let grade = answer.unique_puzzle().map(|(shape, cells, marks)| rater.grade_unique(shape, cells, marks));
        let (solution, grade) = (answer.solution().map(Vec::from), grade.transpose()?);
        Ok(Self { line: answer.record.line(), puzzle, solution, status, grade })
    }

    /// How many such puzzles suit a page, and how many of their solutions.
    fn per_page(&self, paper: Paper) -> Option<[usize; 2]> {
        let (puzzle, is_small) = (self.puzzle.as_ref()?, paper.size().0 < 500.0);
        Some(match (puzzle.shape().side(), is_small) {
            // The sums of cages are a third as tall as digits.
            (7..=12, _) if puzzle.rules().iter().any(|rule| !rule.kind.is_global()) => {
                if is_small {
                    [1, 6]
                } else {
                    [2, 6]
                }
            }
            (..=9, false) => [4, 12],
            (..=9, true) => [2, 6],
            (10..=12, false) => [4, 6],
            (10..=16, _) => [1, if is_small { 2 } else { 6 }],
            _ => [1, if is_small { 1 } else { 2 }],
        })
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
        let headings = [Some(&options.title), options.title_page.as_ref()];
        if let Some(symbol) = headings.into_iter().flatten().find_map(|text| unprintable(&printable(text))) {
            return Err(Error::bad_argument(format!("the book's font cannot print the {symbol:?} in its title")));
        }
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
        let look = self.options.look;
        let tools = || (Answers::new(pipeline.solver()), Rater::new().with_stop(pipeline.stop().clone()));
        let study = |(answers, rater): &mut (Answers, Rater), batch: &Batch| {
            answers.solve(batch, limits);
            answers.of(batch).map(|answer| Entry::new(&answer, &look, rater)).collect::<Result<Vec<_>, _>>()
        };
        pipeline.run_in_pieces(reader, PIECE, tools, study, |entries| {
            for entry in entries.map_err(|error| error.in_file(&name))? {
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
        let BookOptions { paper, per_page, sections, look, .. } = self.options;
        let (title, mut document) = (printable(&self.options.title), Document::new(paper.size()));
        let mut entries = Vec::from_iter(&self.entries);
        let mut counts = self.entries.iter().find_map(|entry| entry.per_page(paper));
        counts.ok_or_else(|| Error::bad_input("there is no puzzle to print"))?;
        let section_of = |entry: &Entry| sections.then(|| (entry.grade.is_none(), entry.grade));
        // Within a section, puzzles of one size stay together and so share pages.
        let size_of =
            |entry: &Entry| (Reverse(entry.per_page(paper)), entry.puzzle.as_ref().map(|it| it.shape().side()));
        entries.sort_by_key(|entry| section_of(entry).map(|section| (section, size_of(entry))));
        // An invalid record takes a place beside the puzzle before it.
        let entries = Vec::from_iter((1..).zip(entries).map(|(number, entry)| {
            counts = entry.per_page(paper).or(counts);
            let [puzzles, solutions] = counts.expect("there is a puzzle");
            (number, entry, [per_page.unwrap_or(puzzles), solutions.max(per_page.unwrap_or(0))])
        }));
        if let Some(subtitle) = &self.options.title_page {
            Layout::new(paper, 1, look.black).draw_title_page(&mut document, &title, &printable(subtitle));
        }
        let mut draw = |heading: &str, bookmark: Option<&str>, entries: &[Numbered<'_>], is_solved: bool| {
            bookmark.inspect(|name| document.bookmark(name));
            let count = |(.., counts): &Numbered<'_>| counts[usize::from(is_solved)];
            let mut pages = entries.chunk_by(|a, b| count(a) == count(b)).flat_map(|run| run.chunks(count(&run[0])));
            pages.try_for_each(|page| {
                let figures = Vec::from_iter(page.iter().map(|&(number, entry, _)| {
                    let solution = entry.solution.as_deref().filter(|_| is_solved);
                    Figure { number, remark: entry.remark(), puzzle: entry.puzzle.as_ref(), solution }
                }));
                Layout::new(paper, count(&page[0]), look.black).draw_page(&mut document, heading, &figures);
                pipeline.stop().check()
            })
        };
        for section in entries.chunk_by(|a, b| section_of(a.1) == section_of(b.1)) {
            let (initial, rest) = section[0].1.grade.map_or("others", Grade::name).split_at(1);
            let name = sections.then(|| initial.to_uppercase() + rest);
            draw(
                &name.as_ref().map_or(title.to_string(), |name| format!("{title}: {name}")),
                name.as_deref(),
                section,
                false,
            )?;
        }
        if self.options.solutions {
            draw("Solutions", sections.then_some("Solutions"), &entries, true)?;
        }
        Ok(document.finish(&title))
    }
}

/// An entry with its number in the book, and how many puzzles and solutions share its pages.
type Numbered<'a> = (usize, &'a Entry, [usize; 2]);
