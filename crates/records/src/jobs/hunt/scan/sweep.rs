//! Scans some grids on every thread. Many grids go one to a thread, and few are shared.

use crate::jobs::hunt::neighbourhood::roughly;
use crate::pipeline::Pipeline;
use lanedoku_core::scan::{Clues, Scan, Scanner};
use lanedoku_core::{Error, ErrorKind};
use std::ops::Range;
use std::sync::Arc;

/// The longest job, which is the most work that a killed run has to do again on each thread.
const LONGEST_JOB: f64 = 2.0;
/// Work that seems to need more seconds than this says so.
const LONG: f64 = 3600.0;
const JOBS_AHEAD_PER_THREAD: u64 = 8;
/// A job with more puzzles than this waits for its turn, and hands them over.
const MOST_HELD: usize = 1 << 14;

/// What a job has found, in the order of the grids and of their pieces.
pub(super) struct Swept {
    /// The grid's number.
    pub number: usize,
    pub scan: Arc<Scan>,
    pub puzzles: Vec<Clues>,
    /// The pieces that are now complete.
    pub pieces: Range<usize>,
}

/// Warns of work that takes so many `seconds` on one thread, if that is long. Returns whether it did.
pub(super) fn warn_if_long(pipeline: &Pipeline, seconds: f64, file: Option<&str>) -> bool {
    let seconds = seconds / pipeline.threads() as f64;
    if seconds > LONG {
        let warning = Error::new(ErrorKind::Limit, format!("this scan will take very long: {}", roughly(seconds)));
        pipeline.observer().warning(&file.into_iter().fold(warning, Error::in_file));
    }
    seconds > LONG
}

/// `scans` gives each grid's number, its scan and its first piece. All of them take about `seconds` on one thread. The
/// sink hears of each at least once.
pub(super) fn sweep(
    pipeline: &Pipeline,
    scans: impl Iterator<Item = (usize, Scan, usize)> + Send,
    seconds: f64,
    mut sink: impl FnMut(Swept) -> Result<(), Error> + Send,
) -> Result<(), Error> {
    let longest = LONGEST_JOB.min(seconds / pipeline.threads() as f64);
    let jobs = scans.flat_map(|(number, scan, first)| {
        let scan = Arc::new(scan);
        runs(&scan, first, longest).map(move |pieces| Ok((number, scan.clone(), pieces)))
    });
    pipeline.pool().map_within(
        JOBS_AHEAD_PER_THREAD * pipeline.threads() as u64,
        jobs,
        || Scanner::new(pipeline.solver(), pipeline.stop().clone()),
        |scanner, (number, scan, pieces), turn| {
            let swept = |puzzles, pieces| Swept { number, scan: scan.clone(), puzzles, pieces };
            let (mut held, none) = (Vec::new(), pieces.start..pieces.start);
            if !pieces.is_empty() {
                scanner.search(&scan, pieces.clone(), &mut |more| {
                    held.extend(more);
                    match held.len() < MOST_HELD || turn.send(Ok(swept(std::mem::take(&mut held), none.clone()))) {
                        true => Ok(()),
                        false => Err(lanedoku_core::hunt::stopped()),
                    }
                })?;
            }
            Ok(swept(held, pieces))
        },
        |swept: Result<Swept, Error>| sink(swept?),
    )
}

/// Runs of kindred pieces from `first` on that each take about `longest` seconds at most; or else one empty run.
fn runs(scan: &Scan, first: usize, longest: f64) -> impl Iterator<Item = Range<usize>> + use<> {
    let (kindred, all) = (scan.kindred_pieces(), scan.pieces());
    let cuts = (scan.seconds() * kindred as f64 / all as f64 / longest).ceil() as usize;
    let length = kindred.div_ceil(cuts.max(1));
    let from = move |start: usize| start..(start + length).min((start + 1).next_multiple_of(kindred)).min(all);
    std::iter::successors(Some(from(first.min(all))), move |last| (last.end < all).then(|| from(last.end)))
}
