//! `lanedoku neighbours`.

use super::{lasting, summary};
use crate::cli::Failure;
use crate::cli::datasets::Against;
use crate::cli::exit;
use crate::cli::flags::{Budget, Common};
use crate::cli::formats::{Format, grids, one_of};
use crate::cli::session::{Ending, Session};
use lanedoku_core::words::{counted, grouped};
use lanedoku_records::batches::measures::{Measure, MeasureOptions};
use lanedoku_records::jobs::dataset::Condition;
use lanedoku_records::jobs::hunt::{Journal, NeighbourOptions, close_in_journal, neighbours, writing_to};
use lanedoku_records::report::file::uncompressed_name;
use std::path::{Path, PathBuf};

/// Find the unique 9x9 puzzles that are a few clues away from each record
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lanedoku neighbours list.txt --against list.txt
  lanedoku neighbours --remove 2 --add 1 --minimal list.txt
  lanedoku neighbours --closure seeds.txt -o found.txt
  lanedoku neighbours --closure --where 'depth>=2' --best bxb --visits 100 seeds.txt -o hard.txt")]
pub struct Args {
    /// Take N clues away
    #[arg(long, value_name = "N", default_value_t = 1)]
    remove: usize,
    /// Then place M, in any blank cells
    #[arg(long, value_name = "M", default_value_t = 1)]
    add: usize,
    /// Keep only minimal puzzles
    #[arg(long)]
    minimal: bool,
    /// Leave out every class that this file has; may be repeated
    #[arg(long, value_name = "FILE")]
    against: Vec<PathBuf>,
    /// Go on from each new class until there are none. The file of -o grows as they are found, and the same command
    /// goes on from it
    #[arg(long)]
    closure: bool,
    /// Keep and search from only the new classes that pass this test of a measure, as in `select`; may be repeated
    #[arg(long = "where", value_name = "TEST", requires = "closure")]
    conditions: Vec<Condition>,
    /// Always search next from the class that is highest in this measure
    #[arg(long, value_name = "MEASURE", value_parser = Measure::named, requires = "closure")]
    best: Option<&'static Measure>,
    /// Stop after searching from N classes. With -o, the same command goes on for N more
    #[arg(long, value_name = "N", requires = "closure")]
    visits: Option<u64>,
    #[command(flatten)]
    budget: Budget,
    /// Write each record's distinct results as they are, rather than each class once as its minlex form
    #[arg(long, conflicts_with = "closure")]
    raw: bool,
    /// A table has the record's file and line before each result [default: by the name of -o, else line]
    #[arg(long, value_parser = one_of(&grids(&[Format::Line])))]
    format: Option<Format>,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Args) -> Result<Ending, Failure> {
    let mut session = Session::open(&args.common)?;
    if args.closure {
        session.refuse_shard("--closure")?;
    }
    let against = Against::new(&mut session, &args.against, &args.common.files)?;
    let &Args { remove, add, minimal, raw, closure, best, visits, format, .. } = args;
    let (conditions, measuring) =
        (args.conditions.clone(), MeasureOptions { max_guesses: args.budget.max_guesses, ..Default::default() });
    let options = NeighbourOptions { remove, add, minimal, raw, closure, conditions, best, visits, measuring };
    let (totals, sink) = if let Some(path) = lasting(args.common.running.output.as_deref()).filter(|_| closure) {
        let journal = open_journal(&session, path, format)?;
        (close_in_journal(&session.pipeline, session.readers(), against.readers(), &options, journal)?, None)
    } else {
        // A pipe gets each class of a closure as it is found.
        session.writes_at_once |= closure;
        let mut sink = session.sink(format, &grids(&[Format::Line]))?;
        let totals = neighbours(
            &session.pipeline,
            session.readers(),
            against.readers(),
            &options,
            writing_to(&mut sink, false)?,
        )?;
        (totals, Some(sink))
    };
    let new = if closure || !args.against.is_empty() { "new " } else { "" };
    let found = match totals.found {
        found if raw => counted(found, &format!("{new}neighbour")),
        1 => format!("1 {new}class"),
        found => format!("{} {new}classes", grouped(found)),
    };
    let summary = summary(&found, &totals, &session);
    session.finish(sink, &summary)
}

/// The file may be an input too: it only grows, and the inputs are read before it does.
fn open_journal(session: &Session, path: &Path, format: Option<Format>) -> Result<Journal, Failure> {
    let name = path.display();
    if uncompressed_name(path) != path {
        return Err(format!("{name}: --closure appends plain text as it goes; give a name such as .txt").into());
    }
    // A limit on the size of files then gives an error, and not a silent death.
    exit::clean_up_on_signals()?;
    let journal = Journal::open(path, format)?;
    if journal.resumed() > 0 {
        session.console.note(&format!("{name}: going on from its {}", counted(journal.resumed(), "puzzle")));
    }
    Ok(journal)
}
