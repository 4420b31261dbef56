//! Everything that goes to standard error: messages, progress and the closing summary.

use super::advice::{advised, flag};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};
use lanedoku_core::{Error, Remedy};
use lanedoku_records::pipeline::Observer;
use lanedoku_records::report::text::{counted, grouped, printable};
use std::io::{IsTerminal, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

/// Faults beyond this many are only counted.
const SHOWN_FAULTS: u64 = 20;

/// A process has one standard error, so it has one bar. It is hidden until a run shows it.
static BAR: LazyLock<ProgressBar> = LazyLock::new(ProgressBar::hidden);

static FAULTS: AtomicU64 = AtomicU64::new(0);

pub fn has_faults() -> bool {
    FAULTS.load(Relaxed) > 0
}

fn say(line: &str) {
    // With standard error gone, there is nowhere left to complain.
    BAR.suspend(|| std::io::stderr().write_all(format!("{}\n", printable(line)).as_bytes()).ok());
}

/// Reports the failure that ends the run.
pub fn error(message: &str) {
    BAR.finish_and_clear();
    say(&format!("lanedoku: {message}"));
}

pub struct Console {
    quiet: bool,
    shows_progress: bool,
    warnings: AtomicU64,
    puzzles: Arc<AtomicU64>,
}

impl Console {
    pub fn new(quiet: bool, interactive: bool) -> Self {
        let shows_progress = !quiet && !interactive && std::io::stderr().is_terminal();
        Self { quiet, shows_progress, warnings: 0.into(), puzzles: Arc::default() }
    }

    /// Something that `-q` silences.
    pub fn note(&self, line: &str) {
        if !self.quiet {
            say(line);
        }
    }

    /// Shows a bar for `length` steps, or a spinner if that is unknown. [`Observer::advanced`] moves it.
    pub fn start_progress(&self, length: Option<u64>) {
        if !self.shows_progress {
            return;
        }
        self.puzzles.store(0, Relaxed);
        let puzzles = Arc::clone(&self.puzzles);
        let pace = move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
            let done = puzzles.load(Relaxed);
            let rate = done as f64 / state.elapsed().as_secs_f64().max(1e-3);
            write!(out, "{}, {}/s", counted(done, "puzzle"), grouped(rate as u64)).ok();
        };
        let template = match length {
            Some(_) => "{bar:24} {percent:>3}% {pace}, {eta} left {wide_msg}",
            None => "{spinner} {pace} {wide_msg}",
        };
        BAR.reset();
        BAR.set_length(length.unwrap_or(0));
        BAR.set_style(ProgressStyle::with_template(template).expect("a valid template").with_key("pace", pace));
        BAR.set_draw_target(ProgressDrawTarget::stderr());
        BAR.enable_steady_tick(Duration::from_millis(200));
    }

    /// Words beside the bar.
    pub fn describe_progress(&self, message: &str) {
        BAR.set_message(printable(message).into_owned());
    }

    pub fn end_progress(&self) {
        BAR.finish_and_clear();
        BAR.set_draw_target(ProgressDrawTarget::hidden());
    }

    /// Runs `write` with the bar out of its way.
    pub fn beside_progress<T>(write: impl FnOnce() -> T) -> T {
        BAR.suspend(write)
    }

    /// Accounts for the faults that were not shown, and says whether there were any at all.
    pub fn close(&self) -> bool {
        self.end_progress();
        let faults = FAULTS.load(Relaxed);
        if faults > SHOWN_FAULTS {
            say(&format!("... and {} more, {} in all", grouped(faults - SHOWN_FAULTS), grouped(faults)));
        }
        if let Some(unshown @ 1..) = self.warnings.load(Relaxed).checked_sub(SHOWN_FAULTS) {
            say(&format!("... and {}", counted(unshown, "more warning")));
        }
        faults > 0
    }
}

impl Observer for Console {
    fn started(&self, name: &str, steps: Option<u64>) {
        self.start_progress(steps);
        self.describe_progress(name);
    }

    fn advanced(&self, steps: u64, records: u64) {
        self.puzzles.fetch_add(records, Relaxed);
        BAR.inc(steps);
    }

    fn fault(&self, fault: &Error) {
        if FAULTS.fetch_add(1, Relaxed) < SHOWN_FAULTS {
            say(&advised(fault));
        }
    }

    fn warning(&self, warning: &Error) {
        if self.warnings.fetch_add(1, Relaxed) < SHOWN_FAULTS {
            say(&advised(&warning.clone().reworded(|reason| format!("warning: {reason}"))));
        }
    }

    fn spell(&self, remedy: &Remedy) -> Option<String> {
        Some(flag(remedy))
    }

    fn finished(&self) {
        self.end_progress();
    }
}
