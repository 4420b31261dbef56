//! Tells the user how a long count goes.

use crate::cli::console::Console;
use lanedoku_core::counting::{Gauge, Progress};
use lanedoku_records::jobs::CountWatch;
use lanedoku_records::report::text::{counted, grouped};
use std::io::IsTerminal;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Once};
use std::time::{Duration, Instant};

const TICK: Duration = Duration::from_millis(250);
/// After this long on one puzzle, a count whose end is not near mentions `--estimate`.
const SOON: Duration = Duration::from_secs(2);
/// An end within so many seconds is near.
const NEAR: f64 = 10.0;
/// After this long in preparing, which cannot tell how far it is, it is mentioned too.
const LONG: Duration = Duration::from_secs(5);

pub struct Watch {
    console: Arc<Console>,
    advised: Once,
}

impl CountWatch for Watch {
    fn still_counting(&self) {
        let advice = "still counting; --estimate approximates a huge count in seconds, and --limit N stops at N";
        self.advised.call_once(|| self.console.note(advice));
    }

    fn follow(&self, place: &str, gauge: &Gauge, count: &mut dyn FnMut()) {
        std::thread::scope(|scope| {
            let (_counting, ended) = mpsc::channel();
            // If no thread can be had, the count goes on unwatched.
            std::thread::Builder::new().spawn_scoped(scope, move || self.show(place, gauge, &ended)).ok();
            count();
        });
    }
}

impl Watch {
    pub fn new(console: Arc<Console>) -> Self {
        Self { console, advised: Once::new() }
    }

    fn show(&self, place: &str, gauge: &Gauge, ended: &Receiver<()>) {
        let (start, mut next_line, mut shown) = (Instant::now(), SOON, false);
        while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            let (progress, elapsed) = (gauge.read(), start.elapsed());
            let share = progress.share().filter(|&share| share > 0.0);
            let left = share.map(|share| elapsed.as_secs_f64() * (1.0 - share) / share);
            let message = format!("{place}: {}", describe(&progress, left));
            self.console.describe_progress(&message);
            shown = true;
            let is_preparing = progress.jobs().1 == 0 && elapsed < LONG;
            if elapsed >= next_line && !is_preparing && left.is_none_or(|left| left > NEAR) {
                // A log has no bar, so it gets a line each time the wait has doubled.
                if !std::io::stderr().is_terminal() {
                    self.console.note(&message);
                }
                self.still_counting();
                next_line = 2 * elapsed;
            }
        }
        if shown {
            self.console.describe_progress("");
        }
    }
}

fn describe(progress: &Progress, seconds_left: Option<f64>) -> String {
    let done = match (progress.share(), progress.jobs()) {
        (Some(share), _) => format!("{:.1}% done", (1000.0 * share).floor() / 10.0),
        (None, (_, 0)) => return "preparing".into(),
        (None, (done, jobs)) => format!("{} of {} done", grouped(done as u64), counted(jobs as u64, "uneven part")),
    };
    let left = seconds_left.map_or("no end in sight".into(), |seconds| format!("about {} left", span(seconds)));
    let expected = progress.expected().map(|expected| format!(" of roughly {expected:.0e}")).unwrap_or_default();
    format!("{done}, {left}; {} so far{expected}", solutions(progress.solutions))
}

/// A time in the largest unit of which it has two.
fn span(seconds: f64) -> String {
    let units = [(365.25 * 86_400.0, "years"), (86_400.0, "days"), (3600.0, "hours"), (60.0, "minutes")];
    let (length, name) = units.into_iter().find(|(length, _)| seconds >= 2.0 * length).unwrap_or((1.0, "s"));
    let number = (seconds / length).ceil();
    if number < 1000.0 { format!("{number} {name}") } else { format!("{number:.0e} {name}") }
}

/// "1 solution", "2,000 solutions".
pub fn solutions(number: u128) -> String {
    fn wide(number: u128) -> String {
        u64::try_from(number).map_or_else(|_| format!("{},{:03}", wide(number / 1000), number % 1000), grouped)
    }
    format!("{} solution{}", wide(number), if number == 1 { "" } else { "s" })
}

#[test]
fn spans_and_wide_numbers_are_readable() {
    assert_eq!([0.2, 119.0, 7200.0, 1e20].map(span), ["1 s", "119 s", "2 hours", "3e12 years"]);
    assert_eq!([1, 1 << 70].map(solutions), ["1 solution", "1,180,591,620,717,411,303,424 solutions"]);
}
