//! `lanedoku generate`.

use super::Failure;
use super::flags::{Running, parse_box, parse_clues, parse_regions, parse_size};
use super::formats::{Format, grids, one_of};
use super::session::{Ending, Session};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use lanedoku_core::generate::{Pattern, Recipe, Symmetry};
use lanedoku_core::logic::{Grade, RatingRange};
use lanedoku_core::words::{counted, grouped};
use lanedoku_core::{Error, Shape};
use lanedoku_records::jobs::generate::{GenerateOptions, generate_into, random_seed};
use lanedoku_records::output::Sink;
use lanedoku_records::pipeline::Observer;
use std::ops::RangeInclusive;
use std::time::Duration;

/// Make puzzles with one solution
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lanedoku generate -n 10 --grade medium
  lanedoku generate -n 1000 --size 6 --grade easy,hard -o puzzles.csv
  lanedoku generate -n 10 --no-minimal --symmetry rotate180 --clues 36..40
  lanedoku generate -n 1000000 --seed 1 -o puzzles.txt.zst
  lanedoku generate -n 10 --symmetry rotate180 --clues 24..28 --rating 2.6..3.4
  lanedoku generate -n 5 --box 2x3
  lanedoku generate -n 5 --rules killer --grade medium
  lanedoku generate -n 1 --box 5x5 --no-minimal
  lanedoku generate -n 3 --pattern .xx...xx.x..x.x..xx...x...xx..x.x..x.x..x..x..x.....x...x...x.....x.x.......x....")]
pub struct Args {
    /// How many
    #[arg(short = 'n', long = "number", value_name = "N")]
    count: u64,
    /// The same seed gives the same puzzles, at any thread count and on any back end [default: a fresh one, which the summary names]
    #[arg(long, value_name = "S", default_value = "random", hide_default_value = true, value_parser = parse_seed)]
    seed: Seed,
    /// Make puzzles of this grade; of several, as in easy,hard, make N of each
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = grade_parser(), conflicts_with = "rating")]
    grade: Vec<Grade>,
    /// Let puzzles keep clues that they do not need, as in newspapers; by default every clue is needed
    #[arg(long)]
    no_minimal: bool,
    /// Put clues in exactly these cells: a grid with . or 0 for a blank
    #[arg(long, value_name = "GRID", allow_hyphen_values = true)]
    pattern: Option<Pattern>,
    /// The symmetry of the clues
    #[arg(long, default_value = "none", value_parser = symmetry_parser())]
    symmetry: Symmetry,
    /// Keep only puzzles with this many clues, such as 24, 22..24 or 27..
    #[arg(long, value_name = "MIN..MAX", value_parser = parse_clues)]
    clues: Option<RangeInclusive<usize>>,
    /// Keep only puzzles with such a rating, such as 2.6..3.4, 7..8.5 or '>4.4'
    #[arg(long, value_name = "MIN..MAX")]
    rating: Option<RatingRange>,
    /// The rows and columns of a box, for sides up to 16, or 25 with --no-minimal
    #[arg(long = "box", value_name = "RxC", default_value = "3x3", value_parser = parse_box)]
    boxes: Shape,
    /// The side of the grid, such as 6, with its usual boxes
    #[arg(long, value_name = "N", value_parser = parse_size, conflicts_with_all = ["boxes", "regions"])]
    size: Option<Shape>,
    /// Irregular regions: one label per cell, row by row
    #[arg(long, value_name = "MAP", value_parser = parse_regions, conflicts_with = "boxes")]
    regions: Option<Shape>,
    /// Further rules: diagonal, windoku, disjoint, antiknight, antiking, nonconsecutive, killer, jigsaw
    #[arg(long, value_name = "LIST")]
    rules: Vec<String>,
    /// Give up after N attempts in a row that miss [default: 500000, fewer above side 9]
    #[arg(long, value_name = "N")]
    max_attempts: Option<u64>,
    /// What each puzzle becomes; a table also gets its solution and grade [default: by the name of -o, else line]
    #[arg(long, value_parser = one_of(&grids(&[Format::Line])))]
    format: Option<Format>,
    #[command(flatten)]
    running: Running,
}

#[derive(Clone, Copy)]
struct Seed {
    value: u64,
    is_random: bool,
}

impl Seed {
    /// The end of the summary, which tells a seed that the user does not know.
    fn origin(self) -> String {
        if self.is_random { format!(", from --seed {}", self.value) } else { String::new() }
    }
}

fn parse_seed(text: &str) -> Result<Seed, &'static str> {
    let is_random = text == "random";
    let value =
        if is_random { random_seed() } else { text.parse().map_err(|_| "expected a whole number, or random")? };
    Ok(Seed { value, is_random })
}

fn grade_parser() -> impl TypedValueParser<Value = Grade> {
    PossibleValuesParser::new(Grade::ALL.iter().map(|grade| grade.name())).try_map(|name| name.parse::<Grade>())
}

fn symmetry_parser() -> impl TypedValueParser<Value = Symmetry> {
    PossibleValuesParser::new(Symmetry::NAMED.map(|(name, _)| name)).try_map(|name| name.parse::<Symmetry>())
}

impl Args {
    fn shape(&self) -> Result<Shape, Error> {
        Ok(match (self.regions.as_ref().or(self.size.as_ref()), &self.pattern) {
            (Some(regions), _) => regions.clone(),
            (None, Some(pattern)) if self.boxes.is_classic() => Shape::with_side(pattern.side())?,
            (None, _) => self.boxes.clone(),
        })
    }

    fn recipe(&self) -> Result<Recipe, Error> {
        let recipe = Recipe::new(self.shape()?).with_rules(&self.rules.join(","))?;
        let recipe = recipe.with_seed(self.seed.value).with_symmetry(self.symmetry);
        let recipe = self.pattern.iter().cloned().fold(recipe.with_minimal(!self.no_minimal), Recipe::with_pattern);
        let recipe = self.clues.iter().cloned().fold(recipe, Recipe::with_clues);
        let recipe = self.rating.into_iter().fold(recipe, Recipe::with_rating);
        Ok(self.max_attempts.into_iter().fold(recipe, Recipe::with_max_attempts))
    }
}

pub fn run(args: &Args) -> Result<Ending, Failure> {
    let mut session = Session::without_input(&args.running)?;
    let mut sink = session.sink(args.format, &grids(&[Format::Line]))?;
    let options = GenerateOptions { count: args.count, grades: args.grade.clone() };
    make(args, &options, &session, &mut sink)?;
    let summary = session.timed(&counted(options.total(), "puzzle")) + &args.seed.origin();
    session.finish([sink], &summary)
}

fn make(args: &Args, options: &GenerateOptions, session: &Session, sink: &mut Sink<'_>) -> Result<(), Error> {
    let (mut made, mut attempts) = (0, 0);
    // A bar would promise an end before any attempt has met the wish.
    session.console.start_progress(None);
    let ended = generate_into(&session.pipeline, &args.recipe()?, options, sink, |puzzles, tried| {
        (made, attempts) = (made + puzzles, attempts + tried);
        session.console.advanced(puzzles, puzzles);
        session.console.describe_progress(&outlook(made, options.total(), attempts, session.elapsed()));
    });
    if ended.is_err() && made > 0 && args.seed.is_random {
        session.console.note(&format!("{}{}", counted(made, "puzzle"), args.seed.origin()));
    }
    ended
}

/// The time left is told only once there is a pace to go by.
fn outlook(made: u64, wanted: u64, attempts: u64, elapsed: Duration) -> String {
    let attempts = counted(attempts, "attempt");
    if made == 0 {
        return format!("({attempts}, and none has met the wish yet)");
    }
    let seconds = elapsed.as_secs_f64() * (wanted - made) as f64 / made as f64;
    format!("({attempts}; {} to go, about {} s)", grouped(wanted - made), grouped(seconds.ceil() as u64))
}
