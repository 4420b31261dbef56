//! `lanedoku export`.

use super::Failure;
use super::flags::{Common, Pick};
use super::formats::{Format, one_of};
use super::session::{Ending, Session};
use lanedoku_records::report::model::Model;

const MODELS: &[Format] = &[Format::Lp, Format::Mps, Format::Cnf];

/// Write one puzzle as a model for an integer programming or SAT solver
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lanedoku export --format cnf --record 3 puzzles.txt | cadical
  lanedoku export puzzle.txt -o puzzle.lp")]
pub struct Args {
    /// CPLEX LP, free-format MPS or DIMACS CNF [default: by the name of -o, else lp]
    #[arg(long, value_parser = one_of(MODELS))]
    format: Option<Format>,
    #[command(flatten)]
    pick: Pick,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Args) -> Result<Ending, Failure> {
    let mut session = Session::open(&args.common)?;
    let mut sink = session.sink(args.format, MODELS)?;
    // An invalid record has been reported, and must not replace an older file with nothing.
    let Ok(puzzle) = session.pick(args.pick.record, "export")?.puzzle else { return Ok(Ending::Faulty) };
    puzzle.shape().require_no_rules("a model to export")?;
    let (model, mut text) = (Model::new(&puzzle), Vec::new());
    match sink.format() {
        Format::Mps => model.write_mps(&mut text)?,
        Format::Cnf => model.write_cnf(&mut text)?,
        _ => model.write_lp(&mut text)?,
    }
    sink.write_document(text)?;
    session.finish([sink], "")
}
