//! `lanedoku generate`.

use super::Failure;
use super::flags::{Running, parse_box, parse_regions};
use super::session::{Ending, Session};
use crate::engines::generate::{Recipe, Symmetry, generate};
use crate::engines::logic::RatingRange;
use crate::engines::pipeline::Observer;
use crate::formats::report::text::counted;
use crate::values::Shape;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

/// Puzzles are written together, but none waits longer than this for the next.
const WRITE_INTERVAL: Duration = Duration::from_millis(20);

/// Make minimal puzzles with one solution
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lanedoku generate -n 1000000 --seed 1 -o puzzles.txt.zst
  lanedoku generate -n 10 --symmetry rotate180 --clues 24..28 --rating 2.6..3.4
  lanedoku generate -n 5 --box 2x3")]
pub struct Args {
    /// How many
    #[arg(short = 'n', long = "number", value_name = "N")]
    count: u64,
    /// The same seed gives the same puzzles, at any thread count and on any back end
    #[arg(long, value_name = "S", default_value = "0")]
    seed: u64,
    /// The pattern of the clues
    #[arg(long, default_value = "none", value_parser = symmetry_parser())]
    symmetry: Symmetry,
    /// Keep only puzzles with this many clues, such as 24, 22..24 or 27..
    #[arg(long, value_name = "MIN..MAX", value_parser = parse_clues)]
    clues: Option<RangeInclusive<usize>>,
    /// Keep only puzzles with such a rating, such as 2.6..3.4 or '>4.4' (9x9 only)
    #[arg(long, value_name = "MIN..MAX")]
    rating: Option<RatingRange>,
    /// The rows and columns of a box, for sides up to 16
    #[arg(long = "box", value_name = "RxC", default_value = "3x3", value_parser = parse_box)]
    boxes: Shape,
    /// Irregular regions: one label per cell, row by row
    #[arg(long, value_name = "MAP", value_parser = parse_regions, conflicts_with = "boxes")]
    regions: Option<Shape>,
    /// Give up after N attempts in a row that miss [default: 500000, fewer above side 9]
    #[arg(long, value_name = "N")]
    max_attempts: Option<u64>,
    #[command(flatten)]
    running: Running,
}

fn symmetry_parser() -> impl TypedValueParser<Value = Symmetry> {
    PossibleValuesParser::new(Symmetry::NAMED.map(|(name, _)| name)).try_map(|name| name.parse::<Symmetry>())
}

fn parse_clues(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let bound = |bound: &str, open| if bound.is_empty() { Some(open) } else { bound.parse().ok() };
    let range = bound(low, 0).zip(bound(high, usize::MAX)).map(|(low, high)| low..=high);
    range.filter(|range| !range.is_empty() && !text.is_empty()).ok_or("expected a number, or a range such as 22..24")
}

impl Args {
    fn recipe(&self) -> Recipe {
        let shape = self.regions.as_ref().unwrap_or(&self.boxes);
        let mut recipe = Recipe::new(shape.clone()).with_seed(self.seed).with_symmetry(self.symmetry);
        if let Some(clues) = &self.clues {
            recipe = recipe.with_clues(clues.clone());
        }
        if let Some(rating) = self.rating {
            recipe = recipe.with_rating(rating);
        }
        self.max_attempts.into_iter().fold(recipe, Recipe::with_max_attempts)
    }
}

pub fn run(args: &Args) -> Result<Ending, Failure> {
    let mut session = Session::without_input(&args.running)?;
    let mut output = session.output(args.running.output.as_deref())?;
    let (mut text, mut written) = (Vec::new(), Instant::now());
    session.console.start_progress(Some(args.count));
    let made = generate(
        &session.pipeline,
        &args.recipe(),
        args.count,
        || false,
        |puzzle| {
            puzzle.write(b'.', &mut text);
            text.push(b'\n');
            session.console.advanced(1, 1);
            if written.elapsed() > WRITE_INTERVAL {
                output.put(&text);
                text.clear();
                written = Instant::now();
            }
        },
    );
    output.put(text);
    made?;
    let summary = format!("{} in {:.3} s", counted(args.count, "puzzle"), session.elapsed().as_secs_f64());
    session.finish([output], &summary)
}
