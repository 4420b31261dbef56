//! Times whole processes, ours and the peers', in turns.

use super::args::{Args, Mode};
use super::corpus::Corpus;
use super::judge::Judge;
use super::measurement::{Measurement, Scope, Spread};
use super::peer::Peer;
use super::probe::Probes;
use crate::cli::Failure;
use lanedoku_core::simd::Backend;
use lanedoku_core::{Puzzle, Symbols};
use lanedoku_records::report::file::Scratch;
use std::io::{BufWriter, Write};

/// Runs are made this many times as long as starting the process.
const STARTS_PER_RUN: f64 = 20.0;
/// Rounds are not added beyond an input file of this many bytes.
const LARGEST_INPUT: u64 = 512 << 20;

pub fn compare(corpus: &Corpus, args: &Args, backend: Backend) -> Result<Vec<Measurement>, Failure> {
    let probes = Probes::like(corpus, args.limits());
    let files = Files {
        one_round: write_puzzles(&corpus.puzzles, corpus.round)?,
        probes: write_puzzles(&probes.puzzles, probes.puzzles.len())?,
        trivial: write_puzzles(probes.trivial.as_ref().map_or(&corpus.puzzles, std::slice::from_ref), 1)?,
    };
    let own = super::own::this_program(corpus, args, backend)?;
    let peers: Vec<&Peer> = std::iter::once(&own).chain(&args.vs).collect();
    let mut entrants = Vec::from_iter(peers.iter().map(|peer| Entrant::admit(peer, corpus, args, &probes, &files)));
    // In turns, so that a slow minute on the machine falls on all alike.
    for _ in 0..args.repeats {
        for slot in &mut entrants {
            let Ok(entrant) = slot else { continue };
            match entrant.run() {
                Ok(seconds) => entrant.seconds_per_round.push(seconds / entrant.rounds as f64),
                Err(fault) => *slot = Err(fault),
            }
        }
    }

    let mut rows = Vec::from_iter(peers.iter().zip(&entrants).map(|(peer, entrant)| match entrant {
        Ok(entrant) => Measurement {
            rounds: entrant.rounds,
            start_seconds: Some(entrant.start_seconds),
            ..Measurement::new(corpus, &peer.name, Scope::Process, &entrant.seconds_per_round)
        },
        Err(fault) => {
            Measurement { fault: Some(fault.to_string()), ..Measurement::new(corpus, &peer.name, Scope::Process, &[]) }
        }
    }));
    (rows[0].backend, rows[0].threads) = (Some(backend), Some(1));
    if let Some(ours) = entrants[0].as_ref().ok().filter(|_| !rows[0].is_swayed_by_starting()) {
        for (row, theirs) in rows.iter_mut().zip(&entrants).skip(1).filter(|(row, _)| !row.is_swayed_by_starting()) {
            let theirs = theirs.as_ref().ok();
            row.ratio = theirs.and_then(|theirs| Spread::of_ratios(&theirs.seconds_per_round, &ours.seconds_per_round));
        }
    }
    Ok(rows)
}

/// The inputs that all solvers share.
struct Files {
    one_round: Scratch,
    probes: Scratch,
    trivial: Scratch,
}

/// A solver that has answered rightly so far, with an input that suits its speed.
struct Entrant<'a> {
    peer: &'a Peer,
    corpus: &'a Corpus,
    args: &'a Args,
    judge: Judge<'a>,
    files: &'a Files,
    rounds: usize,
    /// The input, if it has more than one round.
    longer: Option<Scratch>,
    start_seconds: f64,
    seconds_per_round: Vec<f64>,
}

impl<'a> Entrant<'a> {
    /// Checks the solver and finds its number of rounds, which also warms it up.
    fn admit(
        peer: &'a Peer,
        corpus: &'a Corpus,
        args: &'a Args,
        probes: &Probes,
        files: &'a Files,
    ) -> Result<Self, Failure> {
        let mut entrant = Self {
            peer,
            corpus,
            args,
            judge: Judge::new(&corpus.puzzles, &corpus.counts, args.mode, args.limits()),
            files,
            rounds: 1,
            longer: None,
            start_seconds: f64::INFINITY,
            seconds_per_round: Vec::new(),
        };
        let seconds = entrant.run()?;
        entrant.probe(probes).map_err(|fault| {
            let mode = args.mode.name();
            format!("unfit for --mode {mode}: on puzzles with several solutions or none, {fault}; try --mode first")
        })?;
        for _ in 0..3 {
            entrant.start_seconds = entrant.start_seconds.min(peer.run(files.trivial.path(), args.timeout)?.seconds);
        }
        entrant.lengthen(seconds)?;
        Ok(entrant)
    }

    /// On unique puzzles alone, a solver that stops at the first solution prints what one that proves it would.
    fn probe(&self, probes: &Probes) -> Result<(), Failure> {
        if self.args.mode == Mode::First || probes.puzzles.is_empty() {
            return Ok(());
        }
        // A failing exit status is a fair way to report such puzzles.
        let run = self.peer.run(self.files.probes.path(), self.args.timeout)?;
        let mut judge = Judge::new(&probes.puzzles, &probes.counts, self.args.mode, self.args.limits());
        judge.judge(&run.printed, probes.puzzles.len())
    }

    /// Adds rounds until a run, which now takes `seconds`, is long enough or can grow no more.
    fn lengthen(&mut self, mut seconds: f64) -> Result<(), Failure> {
        let wanted = self.args.min_time.as_secs_f64().max(STARTS_PER_RUN * self.start_seconds);
        let wanted = wanted.min(self.args.timeout.as_secs_f64() / 4.0);
        let most = (LARGEST_INPUT / self.files.one_round.path().metadata()?.len()) as usize;
        while seconds < wanted && self.rounds < most {
            // What is left after starting may be all noise, so it is not trusted to be very small.
            let working = (seconds - self.start_seconds).max(seconds / 10.0);
            self.rounds = ((self.rounds as f64 * 1.2 * wanted / working).ceil() as usize).min(most);
            self.longer = Some(write_puzzles(&self.corpus.puzzles, self.rounds * self.corpus.round)?);
            seconds = self.run()?;
        }
        Ok(())
    }

    /// The seconds that one run with right answers took.
    fn run(&mut self) -> Result<f64, Failure> {
        let run = self.peer.run(self.longer.as_ref().unwrap_or(&self.files.one_round).path(), self.args.timeout)?;
        if let Some(failure) = run.failure {
            return Err(failure.into());
        }
        self.judge.judge(&run.printed, self.rounds * self.corpus.round)?;
        Ok(run.seconds)
    }
}

/// The first `count` lines of the puzzles, repeated as needed: in the standard symbols, with `.` blanks, and after a
/// tab the map of any irregular regions.
pub fn write_puzzles(puzzles: &[Puzzle], count: usize) -> Result<Scratch, Failure> {
    let lines = Vec::from_iter(puzzles.iter().take(count).map(|puzzle| {
        let standard = puzzle.clone().with_symbols(Symbols::standard(puzzle.shape().side())).expect("they fit");
        format!("{standard}{}\n", puzzle.shape().region_map().map(|map| format!("\t{map}")).unwrap_or_default())
    }));
    let write = || {
        crate::cli::exit::clean_up_on_signals()?;
        let (file, scratch) = Scratch::create_in(&std::env::temp_dir())?;
        let mut out = BufWriter::with_capacity(1 << 16, file);
        lines.iter().cycle().take(count).try_for_each(|line| out.write_all(line.as_bytes()))?;
        out.flush().map(|()| scratch)
    };
    Ok(write().map_err(|error| format!("cannot write the puzzles to the temporary folder: {error}"))?)
}
