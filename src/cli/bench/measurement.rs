//! The one record that every output of `bench` is made from.

use super::corpus::Corpus;
use lanedoku_core::simd::Backend;
use std::num::NonZeroU64;

pub const OWN_NAME: &str = "lanedoku";

/// What holds for a whole run.
pub struct Setting {
    pub cpu: String,
    pub compiler: &'static str,
    pub version: &'static str,
    pub mode: &'static str,
    /// Where counting stops, if the user said.
    pub limit: Option<NonZeroU64>,
    /// `None` if the puzzles were not permuted.
    pub seed: Option<u64>,
    pub repeats: u32,
}

impl Setting {
    pub fn here(mode: &'static str, limit: Option<NonZeroU64>, seed: Option<u64>, repeats: u32) -> Self {
        Self {
            cpu: cpu_name(),
            compiler: env!("LANEDOKU_RUSTC"),
            version: env!("CARGO_PKG_VERSION"),
            mode,
            limit,
            seed,
            repeats,
        }
    }
}

fn cpu_name() -> String {
    let described = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let field = |name: &str| {
        let mut pairs = described.lines().filter_map(|line| line.split_once(':'));
        pairs.find(|(key, _)| key.trim() == name).map(|(_, value)| value.trim())
    };
    match (field("model name"), field("cpu family"), field("model")) {
        // Virtual machines often hide the exact name.
        (Some(name), Some(family), Some(model)) => format!("{name} (family {family}, model {model})"),
        (name, ..) => name.unwrap_or(std::env::consts::ARCH).into(),
    }
}

/// What is under the clock.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// Solving parsed puzzles in batches.
    Kernel,
    /// Solving parsed puzzles one at a time.
    Alone,
    /// A whole process: starting, reading, solving and writing.
    Process,
}

impl Scope {
    pub fn name(self) -> &'static str {
        ["kernel", "alone", "process"][self as usize]
    }
}

/// The median and the extremes of repeated runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spread {
    pub median: f64,
    pub min: f64,
    pub max: f64,
}

impl Spread {
    pub fn of(values: impl IntoIterator<Item = f64>) -> Option<Self> {
        let mut values = Vec::from_iter(values);
        values.sort_by(f64::total_cmp);
        let (&min, &max, count) = (values.first()?, values.last()?, values.len());
        Some(Self { median: values[count / 2].midpoint(values[(count - 1) / 2]), min, max })
    }

    /// Of the ratios of two series of runs, turn by turn.
    pub fn of_ratios(above: &[f64], below: &[f64]) -> Option<Self> {
        Self::of(above.iter().zip(below).map(|(above, below)| above / below))
    }
}

pub struct Measurement {
    pub corpus: String,
    pub hash: String,
    /// In one round.
    pub puzzles: usize,
    /// In one run.
    pub rounds: usize,
    /// What a process takes for one trivial puzzle.
    pub start_seconds: Option<f64>,
    pub solver: String,
    pub scope: Scope,
    /// Neither is known of a peer.
    pub backend: Option<Backend>,
    pub threads: Option<usize>,
    /// Microseconds per puzzle. `None` if there is a fault.
    pub micros: Option<Spread>,
    /// A peer's time over ours, turn by turn.
    pub ratio: Option<Spread>,
    /// The kernel's speed over that of the first back end on one thread, turn by turn.
    pub speed_up: Option<Spread>,
    pub guesses_per_puzzle: Option<f64>,
    pub share_without_guess: Option<f64>,
    /// The 50th, 90th and 99th percentiles and the maximum, in microseconds.
    pub latency: Option<[f64; 4]>,
    /// The part of our work, from a file to a file, that threads cannot share.
    pub serial_share: Option<f64>,
    pub fault: Option<String>,
}

impl Measurement {
    /// From the seconds that a round took in each run.
    pub fn new(corpus: &Corpus, solver: &str, scope: Scope, seconds: &[f64]) -> Self {
        let puzzles = corpus.round;
        Self {
            corpus: corpus.name.clone(),
            hash: corpus.hash.clone(),
            puzzles,
            rounds: 1,
            start_seconds: None,
            solver: solver.into(),
            scope,
            backend: None,
            threads: None,
            micros: Spread::of(seconds.iter().map(|seconds| seconds * 1e6 / puzzles as f64)),
            ratio: None,
            speed_up: None,
            guesses_per_puzzle: None,
            share_without_guess: None,
            latency: None,
            serial_share: None,
            fault: None,
        }
    }

    pub fn own(corpus: &Corpus, scope: Scope, backend: Backend, threads: usize, seconds: &[f64]) -> Self {
        Self { backend: Some(backend), threads: Some(threads), ..Self::new(corpus, OWN_NAME, scope, seconds) }
    }

    pub fn puzzles_per_second(&self) -> Option<f64> {
        self.micros.map(|micros| 1e6 / micros.median)
    }

    /// Whether starting the process is over a tenth of a run, so that a ratio would say little about solving.
    pub fn is_swayed_by_starting(&self) -> bool {
        let run = self.micros.map(|micros| micros.median * (self.puzzles * self.rounds) as f64 / 1e6);
        run.zip(self.start_seconds).is_some_and(|(run, start)| start > run / 10.0)
    }

    pub fn is_noisy(&self) -> bool {
        self.micros.is_some_and(|micros| micros.max > 1.25 * micros.min)
    }
}

#[test]
fn a_spread_has_the_true_median() {
    assert_eq!(Spread::of([9.0, 1.0, 2.0]), Some(Spread { median: 2.0, min: 1.0, max: 9.0 }));
    assert_eq!(Spread::of([9.0, 1.0, 2.0, 4.0]), Some(Spread { median: 3.0, min: 1.0, max: 9.0 }));
    assert_eq!(Spread::of([]), None);
}
