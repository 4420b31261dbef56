//! `lanedoku bench`: a fair comparison of solvers.

mod args;
mod corpus;
mod judge;
mod kernel;
mod measurement;
mod own;
mod peer;
mod plot;
mod probe;
mod process;
mod serial;
mod tables;

use super::Failure;
use super::formats::{Format, tables as with_tables};
use super::session::{Ending, Session};
pub use args::Args;
use args::Mode;
use corpus::Corpus;
use lanedoku_core::simd::Backend;
use measurement::{Measurement, Setting};

const PICTURES: &[Format] = &[Format::Svg, Format::Png, Format::Pdf];

pub fn run(args: &Args) -> Result<Ending, Failure> {
    if args.limit.is_some() && args.mode != Mode::Count {
        return Err("--limit is for --mode count".into());
    }
    let mut session = Session::open(&args.common)?;
    session.refuse_shard("bench")?;
    let sink = session.sink(None, &with_tables(&[&[Format::Markdown], PICTURES].concat()))?;
    let others = [session.side_table(&args.csv)?, session.side_sink(&args.plot, PICTURES)?];
    let mut sinks = Vec::from_iter([sink].into_iter().chain(others.into_iter().flatten()));
    let backends = args.common.running.backend.0.map_or_else(|| Backend::available().collect(), |named| vec![named]);
    let setting = Setting::here(args.mode.name(), args.limit, (!args.no_permute).then_some(args.seed), args.repeats);
    let most = session.pipeline.threads();
    let thread_counts = (2..=most).filter(|&threads| threads.is_power_of_two() || threads == most);
    let mut setups = Vec::from_iter(backends.iter().map(|&backend| (backend, 1)));
    setups.extend(thread_counts.map(|threads| (backends[0], threads)));

    let mut rows: Vec<Measurement> = Vec::new();
    for reader in session.readers() {
        let corpus = Corpus::prepare(&session, &mut reader?, args)?;
        session.console.note(&format!("timing {}", corpus.name));
        rows.extend(kernel::throughput(&corpus, args, &setups)?);
        rows.push(kernel::latency(&corpus, args, backends[0])?);
        let mut processes = process::compare(&corpus, args, backends[0])?;
        processes[0].serial_share = serial::share(&corpus, args, processes[0].rounds, backends[0], most)?;
        rows.extend(processes);
    }

    for sink in &mut sinks {
        match sink.format() {
            Format::Markdown => sink.write_document(tables::markdown(&setting, &rows)),
            format if PICTURES.contains(&format) => sink.write_document(plot::draw(&setting, &rows, format)?),
            _ => tables::write(&setting, &rows, sink),
        }?;
    }
    let mut ending = Ending::Clean;
    for row in &rows {
        let (corpus, solver) = (&row.corpus, &row.solver);
        if let Some(fault) = &row.fault {
            super::console::error(&format!("{corpus}: {solver}: {fault}"));
            ending = Ending::Faulty;
        } else if row.is_swayed_by_starting() {
            session.console.note(&format!(
                "warning: {corpus}: starting {solver} is over a tenth of its time, so no ratio is taken with it; \
                 raise --timeout, or use harder puzzles"
            ));
        } else if row.is_noisy() {
            let scope = row.scope.name();
            session.console.note(&format!(
                "warning: {corpus}: {solver}'s {scope} runs differ by over a quarter; close other programs, or raise \
                 --min-time"
            ));
        }
    }
    let finished = session.finish(sinks, "")?;
    Ok(if finished == Ending::Clean { ending } else { finished })
}
