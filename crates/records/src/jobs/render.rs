//! Pictures of single puzzles.

use super::pick::Picked;
use crate::batches::answers::undecided;
use crate::batches::{Batch, Reader};
use crate::output::{Format, Sink};
use crate::pipeline::Pipeline;
use lanedoku_core::logic::differences;
use lanedoku_core::{Error, Limits, Puzzle, Status, Symbols};
use lanedoku_pictures::{svg_highlighting, write_boxed};
use std::{ops::ControlFlow, str::FromStr};

/// The records that one thread draws at a time.
const PIECE: usize = 16;

/// How a puzzle looks, in a picture or in a book.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look {
    /// Use black and greys only. Letters then tell lines apart that colours would.
    pub black: bool,
    /// Draw the digits as these, and not as the input has them.
    pub symbols: Option<Lettering>,
}

/// What digits are drawn as. It is written `numbers`, `letters`, or as the symbols in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lettering(Symbols);

impl FromStr for Lettering {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text {
            "numbers" => Ok(Self(Symbols::INTEGERS)),
            "letters" => Symbols::from_alphabet("ABCDEFGHIJKLMNOPQRSTUVWXYZ").map(Self),
            _ => Symbols::from_alphabet(text).map(Self),
        }
    }
}

impl Look {
    /// The puzzle in the symbols to draw, of which a smaller one takes the first.
    pub(super) fn spelt(&self, puzzle: Puzzle) -> Result<Puzzle, Error> {
        let (Some(Lettering(symbols)), side) = (self.symbols, puzzle.shape().side()) else { return Ok(puzzle) };
        let symbols = match symbols.alphabet().map(String::from_utf8_lossy) {
            None => {
                if side > 9 {
                    symbols
                } else {
                    Symbols::standard(side)
                }
            }
            Some(_) if !puzzle.shape().is_blind_to_digits() => {
                return Err(Error::bad_argument(format!("a {} must be drawn in numbers", puzzle.shape())));
            }
            Some(all) if all.len() < side => {
                return Err(Error::bad_argument(format!(
                    "there are {} symbols to draw, but the side is {side}",
                    all.len()
                )));
            }
            Some(all) => Symbols::from_alphabet(&all[..side])?,
        };
        puzzle.with_symbols(symbols)
    }
}

/// What [`render`] draws.
#[derive(Clone, Debug, Default)]
pub struct RenderOptions {
    /// Fill in the solution. Of several, draw one and shade the cells where a second differs.
    pub solved: bool,
    /// How it looks.
    pub look: Look,
    /// Give a puzzle up as undecided after this many guesses.
    pub max_guesses: Option<u64>,
}

struct Drawn {
    picture: Vec<u8>,
    /// Why it does not show the one solution that was asked for.
    remark: Option<(Status, Error)>,
}

/// Draws one record as [`Format::Svg`], `Png` or `Grid`. An invalid one is not drawn.
pub fn render(pipeline: &Pipeline, picked: &Picked, options: &RenderOptions, sink: &mut Sink<'_>) -> Result<(), Error> {
    let Picked { file, line, puzzle: Ok(puzzle) } = picked else { return Ok(()) };
    let drawn = draw(pipeline, puzzle.clone(), options, sink.format(), sink.has_colour());
    sink.write_document(drawn.map_err(|error| error.in_file(file).at_line(*line))?.told(pipeline, file, *line))
}

/// Gives `take` the picture of each valid record, with the record's number from 1. Returns the number of pictures.
pub fn render_each(
    pipeline: &Pipeline,
    inputs: impl IntoIterator<Item = Result<Reader, Error>>,
    options: &RenderOptions,
    format: Format,
    mut take: impl FnMut(u64, Vec<u8>) -> Result<(), Error> + Send,
) -> Result<u64, Error> {
    let (mut number, mut pictures) = (0, 0);
    for reader in inputs {
        let mut reader = reader?;
        let file = reader.name().to_owned();
        let work = |(): &mut (), batch: &Batch| {
            let drawn = |puzzle| draw(pipeline, puzzle, options, format, false);
            Vec::from_iter(batch.iter().map(|record| (record.line(), record.to_puzzle().ok().map(drawn))))
        };
        pipeline.run_in_pieces(
            &mut reader,
            PIECE,
            || (),
            work,
            |piece| {
                for (line, drawn) in piece {
                    number += 1;
                    let Some(drawn) = drawn else { continue };
                    take(
                        number,
                        drawn.map_err(|error| error.in_file(&file).at_line(line))?.told(pipeline, &file, line),
                    )?;
                    pictures += 1;
                }
                Ok::<_, Error>(())
            },
        )?;
    }
    Ok(pictures)
}

fn draw(
    pipeline: &Pipeline,
    puzzle: Puzzle,
    options: &RenderOptions,
    format: Format,
    colour: bool,
) -> Result<Drawn, Error> {
    let (puzzle, mut solutions, mut picture) = (options.look.spelt(puzzle)?, Vec::new(), Vec::new());
    let limits = Limits::UNIQUE.with_max_guesses(options.max_guesses.unwrap_or(u64::MAX));
    let outcome = options.solved.then(|| {
        pipeline.solver().enumerate(&puzzle, limits, |cells| {
            solutions.push(cells.to_vec());
            ControlFlow::Continue(())
        })
    });
    let remark = outcome.and_then(|outcome| {
        let shows = |what| Error::bad_input(format!("{}: the picture shows {what}", outcome.status));
        let remark = match outcome.status {
            Status::Multiple => shows("one of several solutions"),
            Status::Unsolvable => shows("only the puzzle"),
            Status::Undecided => undecided(outcome.guesses),
            _ => return None,
        };
        Some((outcome.status, remark))
    });
    let (solution, shaded) = (solutions.first().map(Vec::as_slice), differences(&solutions));
    match format {
        Format::Grid => {
            write_boxed(&puzzle, solution, colour, &mut picture);
            let described = |rule: &lanedoku_core::rules::Rule| format!("{}\n", rule.describe(puzzle.shape()));
            picture.extend(String::from_iter(puzzle.rules().iter().map(described)).bytes());
        }
        #[cfg(feature = "print")]
        Format::Png => {
            picture = lanedoku_pictures::print::png_highlighting(&puzzle, solution, &shaded, options.look.black)
        }
        Format::Svg => picture = svg_highlighting(&puzzle, solution, &shaded, options.look.black).into_bytes(),
        other => return Err(Error::bad_argument(format!("one puzzle cannot be drawn as {other}"))),
    }
    Ok(Drawn { picture, remark })
}

impl Drawn {
    /// The picture, once the observer has heard the remark.
    fn told(self, pipeline: &Pipeline, file: &str, line: u64) -> Vec<u8> {
        match self.remark.map(|(status, remark)| (status, remark.in_file(file).at_line(line))) {
            Some((Status::Undecided, remark)) => pipeline.observer().fault(&remark),
            Some((_, remark)) => pipeline.observer().warning(&remark),
            None => {}
        }
        self.picture
    }
}
