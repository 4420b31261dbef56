//! `lanedoku export`.

use super::Failure;
use super::flags::Common;
use super::pick::Pick;
use super::session::{Ending, Session};
use lanedoku_records::report::model::Model;

/// Write one puzzle as a model for an integer programming or SAT solver
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lanedoku export --format cnf --record 3 puzzles.txt | cadical
  lanedoku export --format lp puzzle.txt -o puzzle.lp")]
pub struct Args {
    /// The file format of the model
    #[arg(long, value_enum)]
    format: Format,
    #[command(flatten)]
    pick: Pick,
    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// CPLEX LP
    Lp,
    /// Free-format MPS
    Mps,
    /// DIMACS CNF
    Cnf,
}

pub fn run(args: &Args) -> Result<Ending, Failure> {
    let mut session = Session::open(&args.common)?;
    let mut output = session.output(args.common.running.output.as_deref())?;
    // An invalid record has been reported, and must not replace an older file with nothing.
    let Ok(puzzle) = args.pick.read(&session, "export")?.puzzle else { return Ok(Ending::Faulty) };
    let (model, mut text) = (Model::new(&puzzle), Vec::new());
    match args.format {
        Format::Lp => model.write_lp(&mut text)?,
        Format::Mps => model.write_mps(&mut text)?,
        Format::Cnf => model.write_cnf(&mut text)?,
    }
    output.put(text);
    session.finish([output], "")
}
