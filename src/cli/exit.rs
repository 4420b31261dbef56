//! The ways in which the process ends.

use super::{Failure, advice, console};
use lanedoku_records::report::file::{remove_temporaries, remove_temporaries_when_settled};
use std::sync::atomic::{AtomicBool, Ordering};

const FAILED: u8 = 2;

/// How a command that did its work ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Clean,
    /// A record was invalid or undecided, or a check failed.
    Faulty,
}

/// The one place that picks the exit code of a command that returned.
pub fn code(result: Result<Ending, Failure>) -> u8 {
    match result {
        Ok(Ending::Clean) => 0,
        Ok(Ending::Faulty) => 1,
        Err(failure) => {
            console::error(&advice::message(&failure));
            FAILED
        }
    }
}

/// Ends the process without waiting for its other threads, which may be blocked on input or deep in a search.
pub fn now(result: Result<Ending, Failure>) -> ! {
    remove_temporaries();
    std::process::exit(code(result).into())
}

/// Sees to it that neither a signal, a panic nor a shrinking input leaves a temporary file behind.
pub fn clean_up_on_sudden_death() {
    let report_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        // The decoder of a damaged file may panic, which its caller reports as damage.
        if lanedoku_records::expects_panic() {
            return;
        }
        report_panic(panic);
        now(Err("this is a bug in lanedoku; no output file was replaced".into()));
    }));
    lanedoku_records::mapping::on_mapping_fault(remove_temporaries);
    // Caught, this signal becomes an error from the write that passed the limit on file size.
    #[cfg(unix)]
    signal_hook::flag::register(libc::SIGXFSZ, Default::default()).expect("SIGXFSZ can be caught");
}

/// Starts to watch for the signals that end a process. Only a run with temporary files needs that.
pub fn clean_up_on_signals() -> std::io::Result<()> {
    static WATCHING: AtomicBool = AtomicBool::new(false);
    if WATCHING.swap(true, Ordering::Relaxed) { Ok(()) } else { watch_signals() }
}

#[cfg(unix)]
fn watch_signals() -> std::io::Result<()> {
    let wanted = deadly_signals().filter(|&signal| !lanedoku_records::mapping::signal_is_ignored(signal));
    let mut signals = signal_hook::iterator::Signals::new(wanted)?;
    std::thread::Builder::new().spawn(move || {
        if let Some(signal) = signals.forever().next() {
            remove_temporaries_when_settled();
            // Dying of the signal itself tells a shell to end its loop too.
            signal_hook::low_level::emulate_default_handler(signal).ok();
            std::process::exit(128 + signal);
        }
    })?;
    Ok(())
}

#[cfg(windows)]
fn watch_signals() -> std::io::Result<()> {
    /// `STATUS_CONTROL_C_EXIT`, with which Windows itself would end the process.
    const INTERRUPTED: i32 = 0xC000_013A_u32.cast_signed();
    let end = || {
        remove_temporaries_when_settled();
        std::process::exit(INTERRUPTED)
    };
    ctrlc::set_handler(end).map_err(std::io::Error::other)
}

/// Every signal that ends a process and can be caught, but for those that report a crash.
#[cfg(unix)]
fn deadly_signals() -> impl Iterator<Item = i32> {
    use libc::{SIGABRT, SIGALRM, SIGHUP, SIGINT, SIGPROF, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGVTALRM, SIGXCPU};
    let signals = [SIGHUP, SIGINT, SIGQUIT, SIGABRT, SIGALRM, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU, SIGVTALRM, SIGPROF];
    #[cfg(target_os = "linux")]
    let signals = signals.into_iter().chain([libc::SIGIO, libc::SIGPWR]).chain(libc::SIGRTMIN()..=libc::SIGRTMAX());
    IntoIterator::into_iter(signals)
}
