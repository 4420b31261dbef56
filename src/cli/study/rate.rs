//! `lanedoku rate`.

use crate::cli::Failure;
use crate::cli::flags::{Budget, Common};
use crate::cli::session::{Ending, Session};
use lanedoku_core::logic::{Rater, Rating, Score, Technique};
use lanedoku_core::words::counted;
use lanedoku_core::{Error, ErrorKind, Status, grid_text};
use lanedoku_records::batches::answers::{Answer, Answers};
use lanedoku_records::input::{Content, Records};
use std::io::Write;
use std::num::NonZeroU64;

/// The most puzzles that a thread takes at a time, once chains may make one slow.
const SLOW_PIECE: usize = 32;

/// Rate 9x9 puzzles by the hardest technique they need, on the Sudoku Explainer scale
#[derive(clap::Args)]
#[command(after_help = "\
Each record becomes a rating, a tab and the technique. Past the XYZ-Wing the rating is >4.4, unless --full or --max \
raises that cap. A record without exactly one solution gets its status instead.

Examples:
  lanedoku rate --full puzzles.txt
  lanedoku rate --max 7.0 puzzles.txt | sort | uniq -c
  lanedoku rate --format se hardest.txt")]
pub struct Args {
    /// Use every technique of the scale, which ends near 11.9
    #[arg(long, conflicts_with = "max")]
    full: bool,
    /// Give a puzzle up as >RATING as soon as it is known to rate higher [default: 4.4]
    #[arg(long, value_name = "RATING")]
    max: Option<Score>,
    /// What to write for each puzzle
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    #[command(flatten)]
    budget: Budget,
    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// The rating, a tab and the technique
    Text,
    /// PUZZLE ED=ER/EP/ED, as the forums write it; implies --full
    Se,
}

#[derive(Default)]
struct Rated {
    text: Vec<u8>,
    faults: Vec<Error>,
    above_cap: u64,
}

pub fn run(args: &Args) -> Result<Ending, Failure> {
    let mut session = Session::open(&args.common)?;
    let mut output = session.output(args.common.running.output.as_deref())?;
    let chosen_cap = args.max.or((args.full || args.format == Format::Se).then_some(Score::MAX));
    let (cap, pipeline) = (chosen_cap.unwrap_or(Score::BASIC), &session.pipeline);
    let (limits, mut puzzles, mut above_cap) = (args.budget.limits(NonZeroU64::new(2)), 0, 0);
    for reader in session.readers() {
        let mut reader = reader?;
        let name = reader.name().to_owned();
        puzzles += pipeline.stream(
            &mut reader,
            (cap > Score::BASIC).then_some(SLOW_PIECE),
            || (Answers::new(pipeline.solver()), Rater::new().with_cap(cap).with_stop(pipeline.stop().clone())),
            |(answers, rater), records: &Records, _| {
                answers.solve(records, limits);
                answers.of(records).try_fold(Rated::default(), |rated, answer| rated.add(&answer, rater, args.format))
            },
            |rated| {
                let rated = rated?;
                rated.faults.into_iter().for_each(|fault| pipeline.observer().fault(&fault.in_file(&name)));
                above_cap += rated.above_cap;
                output.put_ok(rated.text)
            },
        )?;
    }
    let mut summary = format!("{} in {:.3} s", counted(puzzles, "puzzle"), session.elapsed().as_secs_f64());
    if above_cap > 0 && chosen_cap.is_none() {
        summary += &format!("; {above_cap} above {cap}, which --full would rate");
    }
    session.finish([output], &summary)
}

impl Rated {
    fn add(mut self, answer: &Answer, rater: &mut Rater, format: Format) -> Result<Self, Error> {
        let (content, status) = (answer.record.content(), answer.status());
        let rating = match content {
            Content::Puzzle(puzzle) if !puzzle.shape().is_classic() => {
                let reason = format!("ratings are for 9x9 with 3x3 boxes, but this is {}; try explain", puzzle.shape());
                self.faults.push(Error::new(ErrorKind::Unsupported, reason).at_line(answer.record.line()));
                Err(Status::Invalid)
            }
            Content::Grid(grid) if status == Status::Unique => Ok(rater.rate_unique(grid, None)?),
            Content::Puzzle(puzzle) if status == Status::Unique => {
                Ok(rater.rate_unique(puzzle.cells(), puzzle.pencilmarks())?)
            }
            _ => Err(status),
        };
        if rating == Err(Status::Undecided) {
            self.faults.extend(answer.undecided());
        }
        self.above_cap += u64::from(rating.is_ok_and(|rating| rating.er().is_none()));
        self.write(content, rating, format).expect("it writes to memory");
        Ok(self)
    }

    fn write(&mut self, content: Content, rating: Result<Rating, Status>, format: Format) -> std::io::Result<()> {
        let text = &mut self.text;
        match (format, content) {
            (Format::Text, _) => {}
            (Format::Se, Content::Grid(grid)) => text.extend(grid_text(grid, b'.')),
            (Format::Se, Content::Puzzle(puzzle)) => puzzle.write(b'.', text),
            (Format::Se, _) => return writeln!(text, "{}", Status::Invalid),
        }
        match (format, rating) {
            (Format::Text, Ok(rating)) => {
                let unnamed = if rating.er() == Some(Score::default()) { "none" } else { "unknown" };
                writeln!(text, "{}\t{}", rating, rating.technique().map_or(unnamed, Technique::name))
            }
            (Format::Text, Err(status)) => writeln!(text, "{status}\tnone"),
            (Format::Se, Ok(rating)) => writeln!(text, " ED={rating:#}"),
            (Format::Se, Err(status)) => writeln!(text, " {status}"),
        }
    }
}
