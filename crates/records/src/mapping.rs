//! Memory-mapped files: pages are released behind the reader, and a file that shrinks gets a message.
#![allow(unsafe_code)]

use memmap2::Mmap;
use std::sync::{Arc, Mutex, PoisonError};
use std::{fs::File, io, ops::Range};

pub(crate) const SHRANK: &str = "the file shrank while it was being read; run again once nothing is writing to it";

/// Pages are released in spans of one page table. The kernel maps a faulting page's neighbours too, but never across
/// tables, so a released span stays released.
const SPAN: usize = 2 << 20;

/// The addresses of each live mapping, and what to say if touching them faults.
static LIVE: Mutex<Vec<(Range<usize>, String)>> = Mutex::new(Vec::new());

struct Map(Mmap);

impl Map {
    fn address(&self) -> usize {
        self.0.as_ptr().addr()
    }
}

impl Drop for Map {
    fn drop(&mut self) {
        LIVE.lock().unwrap_or_else(PoisonError::into_inner).retain(|(range, _)| range.start != self.address());
    }
}

/// Keeps one span resident until the last of its readers is done.
struct Lease {
    map: Arc<Map>,
    range: Range<usize>,
}

impl Lease {
    fn starting_at(map: &Arc<Map>, start: usize) -> Arc<Self> {
        let end = (map.address() + start + 1).next_multiple_of(SPAN) - map.address();
        Arc::new(Self { map: Arc::clone(map), range: start..end.min(map.0.len()) })
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        #[cfg(unix)]
        // SAFETY: the mapping is shared and read-only, so a released page comes back from the file unchanged.
        let _ = unsafe {
            self.map.0.unchecked_advise_range(memmap2::UncheckedAdvice::DontNeed, self.range.start, self.range.len())
        };
    }
}

/// A file that is mapped whole and handed out from front to back.
pub struct Mapping {
    current: Arc<Lease>,
}

impl Mapping {
    pub fn new(file: &File, name: &str) -> io::Result<Self> {
        // SAFETY: nothing can stop another process from changing the file. The parsers check every index and treat
        // the text as plain bytes, and truncation raises SIGBUS, which `on_mapping_fault` explains.
        let map = Arc::new(Map(unsafe { Mmap::map(file) }?));
        let printable: String = name.chars().map(|char| if char.is_control() { '?' } else { char }).collect();
        let entry = (map.address()..map.address() + map.0.len(), format!("{printable}: {SHRANK}\n"));
        LIVE.lock().unwrap_or_else(PoisonError::into_inner).push(entry);
        Ok(Self { current: Lease::starting_at(&map, 0) })
    }

    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &self.current.map.0
    }

    /// Hands out `range`, and lets go of everything before its end.
    pub fn take(&mut self, range: Range<usize>) -> MappedBytes {
        let mut leases = Vec::new();
        while self.current.range.end < range.end {
            let next = Lease::starting_at(&self.current.map, self.current.range.end);
            leases.push(std::mem::replace(&mut self.current, next));
        }
        leases.push(Arc::clone(&self.current));
        MappedBytes { map: Arc::clone(&self.current.map), _leases: leases, range }
    }

    /// All of it, without keeping any page resident.
    pub fn whole(&self) -> MappedBytes {
        MappedBytes { map: Arc::clone(&self.current.map), _leases: Vec::new(), range: 0..self.bytes().len() }
    }
}

/// A part of a mapped file.
pub struct MappedBytes {
    map: Arc<Map>,
    _leases: Vec<Arc<Lease>>,
    range: Range<usize>,
}

impl MappedBytes {
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &self.map.0[self.range.clone()]
    }
}

impl AsRef<[u8]> for MappedBytes {
    fn as_ref(&self) -> &[u8] {
        self.bytes()
    }
}

/// Makes a mapped input that shrinks end the process with a message and exit code 2. Any other SIGBUS ends it as it
/// would have. Either way `cleanup` comes first, and must be async-signal-safe.
///
/// `signal-hook` would call Rust's own handler first, which uninstalls both before a second thread can fault.
#[cfg(unix)]
pub fn on_mapping_fault(cleanup: fn()) {
    static CLEANUP: std::sync::OnceLock<fn()> = std::sync::OnceLock::new();

    extern "C" fn handle(signal: libc::c_int, info: *mut libc::siginfo_t, _: *mut libc::c_void) {
        // SAFETY: with SA_SIGINFO the kernel passes a valid `info`.
        let (address, was_sent) = unsafe { ((*info).si_addr().addr(), (*info).si_code <= 0) };
        CLEANUP.get().inspect(|cleanup| cleanup());
        // Whoever holds the lock lets go at once, unless it is the thread that the signal interrupted.
        let live = (0..1 << 24).find_map(|_| LIVE.try_lock().ok());
        let ours = live.as_ref().and_then(|live| live.iter().find(|(range, _)| range.contains(&address)));
        // SAFETY: these calls are async-signal-safe, and the lock keeps the message alive.
        unsafe {
            if let Some((_, message)) = ours.filter(|_| !was_sent) {
                libc::write(libc::STDERR_FILENO, message.as_ptr().cast(), message.len());
                libc::_exit(2);
            }
            libc::signal(signal, libc::SIG_DFL);
            libc::raise(signal);
        }
    }

    if CLEANUP.set(cleanup).is_ok() {
        let mut action = present_action(libc::SIGBUS);
        action.sa_sigaction = handle as *const () as usize;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
        // SAFETY: `handle` has the signature that SA_SIGINFO asks for.
        unsafe { libc::sigaction(libc::SIGBUS, &action, std::ptr::null_mut()) };
    }
}

/// Elsewhere a mapped file cannot be truncated.
#[cfg(not(unix))]
pub fn on_mapping_fault(_cleanup: fn()) {}

/// Whether the parent process, such as `nohup`, wants this signal ignored.
#[cfg(unix)]
pub fn signal_is_ignored(signal: libc::c_int) -> bool {
    present_action(signal).sa_sigaction == libc::SIG_IGN
}

#[cfg(unix)]
fn present_action(signal: libc::c_int) -> libc::sigaction {
    // SAFETY: all zeros is a valid `sigaction`, and without a new action the call only reads the present one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action
    }
}

/// Has glibc keep freed buffers for the next batch. It would give a table's back to the kernel after each, and mapping
/// their pages again takes longer than solving. This is for the whole process, so only the command asks for it.
pub fn keep_freed_buffers() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: these calls only set two thresholds of the allocator.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 8 << 20);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 64 << 20);
    }
}
