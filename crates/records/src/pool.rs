//! One bounded, ordered, parallel map. It knows no Sudoku.

use crate::errands::Errands;
use lanedoku_core::crew::{Crew, lock};
use std::collections::VecDeque;
use std::convert::Infallible;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, PoisonError};
use std::{io, num::NonZeroUsize};
use web_time::Instant;

/// Jobs that may be started but not yet delivered, per thread. This bounds memory.
const WINDOW_PER_THREAD: u64 = 4;

/// Up to a fixed number of workers. The caller is the first, and each other thread starts when there is work for it.
#[derive(Debug)]
pub struct Pool {
    threads: rayon::ThreadPool,
    spare: Mutex<Threads>,
    errands: Errands,
    /// The nanoseconds that its maps have spent on what one thread does at a time, and on what all can do at once.
    serial: AtomicU64,
    parallel: AtomicU64,
}

fn timed<T>(total: &AtomicU64, work: impl FnOnce() -> T) -> T {
    let (start, result) = (Instant::now(), work());
    total.fetch_add(start.elapsed().as_nanos() as u64, Relaxed);
    result
}

#[derive(Debug, Default)]
struct Threads {
    unstarted: Vec<rayon::ThreadBuilder>,
    started: usize,
    /// The workers that the maps under way have called for.
    called: usize,
}

impl Threads {
    /// Says whether a thread will take a call. If none can start, the workers that there are do the work.
    fn call(&mut self) -> bool {
        if self.called >= self.started
            && let Some(thread) = self.unstarted.pop()
        {
            self.started += usize::from(std::thread::Builder::new().spawn(|| thread.run()).is_ok());
        }
        self.called += usize::from(self.started > 0);
        self.started > 0
    }
}

impl Pool {
    /// `None` means one thread for each CPU.
    pub fn new(threads: Option<NonZeroUsize>) -> io::Result<Self> {
        let threads = threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
        let mut spare = Threads::default();
        let builder = rayon::ThreadPoolBuilder::new().num_threads(threads).spawn_handler(|thread| {
            spare.unstarted.push(thread);
            Ok(())
        });
        let threads = builder.build().map_err(io::Error::other)?;
        let (errands, serial, parallel) = Default::default();
        Ok(Self { threads, spare: Mutex::new(spare), errands, serial, parallel })
    }

    pub fn threads(&self) -> usize {
        self.threads.current_num_threads()
    }

    /// What its workers do between jobs.
    pub fn errands(&self) -> &Errands {
        &self.errands
    }

    /// The share of the work so far that went into making jobs and taking results, which threads cannot share.
    pub fn serial_share(&self) -> f64 {
        let (serial, parallel) = (self.serial.load(Relaxed) as f64, self.parallel.load(Relaxed) as f64);
        serial / (serial + parallel).max(1.0)
    }

    /// The window of [`Pool::map`].
    pub fn window(&self) -> u64 {
        WINDOW_PER_THREAD * self.threads() as u64
    }

    /// Runs `worker` on this thread. It may call for one more, and so may that, until there are `most`.
    fn work<'scope>(
        &'scope self,
        scope: &rayon::Scope<'scope>,
        most: usize,
        worker: &'scope (impl Fn(&dyn Fn()) + Sync),
    ) {
        worker(&|| {
            if most > 1 && lock(&self.spare).call() {
                scope.spawn(move |scope| {
                    self.work(scope, most - 1, worker);
                    lock(&self.spare).called -= 1;
                });
            }
        });
    }

    /// Runs `work` on each job and hands the results to `sink` in the jobs' order.
    ///
    /// Each thread makes one `State`. An error among the jobs is returned after the results before it were delivered;
    /// an error from `sink` ends the run at once. A panic on any thread ends the others and is passed on.
    pub fn map<Job, State, Out: Send, E: Send>(
        &self,
        jobs: impl Iterator<Item = Result<Job, E>> + Send,
        init: impl Fn() -> State + Sync,
        work: impl Fn(&mut State, Job, &Turn<'_, Out>) -> Out + Sync,
        sink: impl FnMut(Out) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        self.map_within(self.window(), jobs, init, work, sink)
    }

    /// As [`Pool::map`], with at most `window` jobs started but not delivered. Small results of uneven jobs want a
    /// wide window, or one slow job idles the other threads.
    pub fn map_within<Job, State, Out: Send, E: Send>(
        &self,
        window: u64,
        jobs: impl Iterator<Item = Result<Job, E>> + Send,
        init: impl Fn() -> State + Sync,
        work: impl Fn(&mut State, Job, &Turn<'_, Out>) -> Out + Sync,
        mut sink: impl FnMut(Out) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let sink = |out| timed(&self.serial, || sink(out));
        let source = Mutex::new(Source { jobs, taken: 0, exhausted: false, error: None });
        let order = Order {
            window,
            queue: Mutex::new(Queue { delivered: 0, ready: VecDeque::new(), waiting: 0, aborted: false }),
            moved: Condvar::new(),
            sink: Mutex::new((sink, None)),
        };
        let worker = |call_another: &dyn Fn()| {
            let (_guard, _runner) = (AbortOnPanic(&order), self.errands.runner());
            let run_errands = || timed(&self.parallel, || self.errands.run_all());
            let (mut state, mut has_called) = (None, false);
            loop {
                // A statement of its own, so that the lock is released before the work.
                let next = lock(&source).take(&order, &self.serial);
                let Some((number, job, is_only)) = next else { break };
                if !is_only && !std::mem::replace(&mut has_called, true) {
                    call_another();
                }
                let send_early = |part| {
                    let is_sent = order.wait_until(|delivered| delivered == number) && order.send(part);
                    self.errands.run_all();
                    is_sent
                };
                let out = timed(&self.parallel, || work(state.get_or_insert_with(&init), job, &Turn(&send_early)));
                order.deliver(number, out);
                run_errands();
            }
        };
        self.threads.in_place_scope(|scope| self.work(scope, self.threads(), &worker));
        let error = lock(&order.sink).1.take().or_else(|| lock(&source).error.take());
        error.map_or(Ok(()), Err)
    }
}

impl Crew for Pool {
    fn run(&self, most: usize, work: &(dyn Fn() + Sync)) {
        let calls = (0..most.clamp(1, self.threads())).map(Ok::<_, Infallible>);
        let Ok(()) = self.map(calls, || (), |(), _, _| work(), Ok);
    }
}

/// Lets a job whose result is too large to hold deliver it in parts.
pub struct Turn<'a, Out>(&'a dyn Fn(Out) -> bool);

impl<Out> Turn<'_, Out> {
    /// Waits until every earlier job is delivered, then delivers `part`. Returns false if the run has ended.
    pub fn send(&self, part: Out) -> bool {
        (self.0)(part)
    }
}

struct Source<Jobs, E> {
    jobs: Jobs,
    taken: u64,
    exhausted: bool,
    error: Option<E>,
}

impl<Job, E, Jobs: Iterator<Item = Result<Job, E>>> Source<Jobs, E> {
    /// A job, with its number and whether it seems to be the only one.
    fn take<Out, Sink>(&mut self, order: &Order<Out, Sink, E>, time: &AtomicU64) -> Option<(u64, Job, bool)> {
        if self.exhausted || !order.wait_until(|delivered| self.taken < delivered + order.window) {
            return None;
        }
        // Stays set if `next` panics, or brings anything but a job.
        self.exhausted = true;
        let job = timed(time, || self.jobs.next())?.map_err(|error| self.error = Some(error)).ok()?;
        self.exhausted = false;
        self.taken += 1;
        Some((self.taken - 1, job, self.taken == 1 && self.jobs.size_hint().1 == Some(0)))
    }
}

struct Queue<Out> {
    delivered: u64,
    /// A place for each result from the oldest that is not yet delivered.
    ready: VecDeque<Option<Out>>,
    /// The threads that wait for a delivery. Waking none would still cost a system call.
    waiting: usize,
    aborted: bool,
}

struct Order<Out, Sink, E> {
    window: u64,
    queue: Mutex<Queue<Out>>,
    moved: Condvar,
    sink: Mutex<(Sink, Option<E>)>,
}

impl<Out, Sink, E> Order<Out, Sink, E> {
    /// Returns false if the run ended first.
    fn wait_until(&self, ready: impl Fn(u64) -> bool) -> bool {
        let mut queue = lock(&self.queue);
        queue.waiting += 1;
        let queue = self.moved.wait_while(queue, |queue| !queue.aborted && !ready(queue.delivered));
        let mut queue = queue.unwrap_or_else(PoisonError::into_inner);
        queue.waiting -= 1;
        !queue.aborted
    }

    fn abort(&self) {
        lock(&self.queue).aborted = true;
        self.moved.notify_all();
    }
}

impl<Out, E, Sink: FnMut(Out) -> Result<(), E>> Order<Out, Sink, E> {
    fn send(&self, out: Out) -> bool {
        let (sink, error) = &mut *lock(&self.sink);
        *error = error.take().or_else(|| sink(out).err());
        if error.is_some() {
            self.abort();
        }
        error.is_none()
    }

    /// The thread that completes the oldest job also delivers whatever was waiting for it. The others go back to work.
    fn deliver(&self, number: u64, out: Out) {
        let mut queue = lock(&self.queue);
        let (place, places) = ((number - queue.delivered) as usize, queue.ready.len());
        queue.ready.resize_with(places.max(place + 1), || None);
        queue.ready[place] = Some(out);
        while !queue.aborted {
            let Some(out) = queue.ready.front_mut().and_then(Option::take) else { break };
            drop(queue);
            self.send(out);
            queue = lock(&self.queue);
            queue.delivered += 1;
            queue.ready.pop_front();
            if queue.waiting > 0 {
                self.moved.notify_all();
            }
        }
    }
}

struct AbortOnPanic<'a, Out, Sink, E>(&'a Order<Out, Sink, E>);

impl<Out, Sink, E> Drop for AbortOnPanic<'_, Out, Sink, E> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.abort();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
    use std::{panic, thread, time::Duration};

    fn pool(threads: usize) -> Pool {
        Pool::new(NonZeroUsize::new(threads)).unwrap()
    }

    #[test]
    fn results_and_their_parts_arrive_in_order_within_the_window() {
        for threads in [1, 2, 7] {
            let (started, mut seen) = (AtomicU64::new(0), Vec::new());
            let jobs = (0..300).map(|job| Ok::<_, ()>(started.fetch_add(1, SeqCst).min(job)));
            let work = |(): &mut (), job: u64, turn: &Turn<'_, (u64, u8)>| {
                thread::sleep(Duration::from_micros(job * 7919 % 300));
                assert!(!job.is_multiple_of(5) || turn.send((job, 0)));
                (job, 1)
            };
            let sink = |(job, part)| {
                assert!(started.load(SeqCst) <= job + WINDOW_PER_THREAD * threads as u64);
                seen.push((job, part));
                Ok(())
            };
            pool(threads).map(jobs, || (), work, sink).unwrap();
            assert_eq!(seen.len(), 360);
            assert!(seen.is_sorted());
        }
    }

    #[test]
    fn threads_start_only_for_work_and_then_all_work_at_once() {
        let wide = pool(4096);
        wide.map([Ok::<_, ()>(1)].into_iter(), || (), |(), job: u8, _| job, |_| Ok(())).unwrap();
        assert_eq!(lock(&wide.spare).started, 0);
        let together = std::sync::Barrier::new(7);
        pool(7).map((0..14).map(Ok::<_, ()>), || (), |(), _: u8, _| together.wait(), |_| Ok(())).unwrap();
    }

    #[test]
    fn a_source_error_comes_after_the_earlier_results() {
        let mut seen = Vec::new();
        let jobs = (0..).map(|job| if job == 40 { Err("broken") } else { Ok(job) });
        let sink = |out| {
            seen.push(out);
            Ok(())
        };
        assert_eq!(pool(3).map(jobs, || (), |(), job, _| job, sink), Err("broken"));
        assert_eq!(seen, Vec::from_iter(0..40));
    }

    #[test]
    fn a_sink_error_ends_an_endless_run() {
        let sink = |out| if out == 10 { Err("full") } else { Ok(()) };
        assert_eq!(pool(3).map((0..).map(Ok), || (), |(), job: u64, _| job, sink), Err("full"));
    }

    #[test]
    fn a_panic_anywhere_ends_an_endless_run() {
        for place in ["source", "work", "sink"] {
            let pass = |here: &str, job: u64| if here == place && job == 10 { panic!("in the {here}") } else { job };
            let jobs = (0..).map(|job| Ok::<_, ()>(pass("source", job)));
            let sink = |out| Ok(_ = pass("sink", out));
            let run = || pool(3).map(jobs, || (), |(), job, _| pass("work", job), sink);
            assert!(panic::catch_unwind(panic::AssertUnwindSafe(run)).is_err());
        }
    }
}
