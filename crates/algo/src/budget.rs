//! What a computation may spend, and how it is told to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use web_time::Instant;

/// The deadline passed, or the work was cancelled.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the time ran out, or the work was cancelled")]
pub struct Stopped;

/// A report from a long computation.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// What is being done, such as "searching for a tiling".
    pub task: &'a str,
    /// The steps taken so far.
    pub done: u64,
    /// The steps in all, where that is known.
    pub total: Option<u64>,
}

type Listener = Arc<dyn Fn(Progress<'_>) + Send + Sync>;

/// A deadline, a cancellation flag, a progress listener, a seed and a number of threads.
///
/// The default never runs out. The clock only ever stops work: a solver shares its effort between
/// techniques by counting steps, so that the same input gives the same answer on any machine.
#[derive(Clone, Default)]
pub struct Budget {
    deadline: Option<Instant>,
    cancelled: Vec<Arc<AtomicBool>>,
    listener: Option<Listener>,
    seed: u64,
    threads: Option<usize>,
}

impl Budget {
    /// Stops the work `limit` from now, unless it was to stop sooner.
    #[must_use]
    pub fn with_time_limit(mut self, limit: Duration) -> Self {
        let deadline = Instant::now().checked_add(limit);
        self.deadline = self.deadline.into_iter().chain(deadline).min();
        self
    }

    /// Also stops the work once `flag` is set.
    #[must_use]
    pub fn with_cancellation(mut self, flag: Arc<AtomicBool>) -> Self {
        self.cancelled.push(flag);
        self
    }

    /// Sends progress reports to `listener`, from any thread.
    #[must_use]
    pub fn with_progress(mut self, listener: impl Fn(Progress<'_>) + Send + Sync + 'static) -> Self {
        self.listener = Some(Arc::new(listener));
        self
    }

    /// Sets the seed of every random choice.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Sets how many threads the work may use. The default is one for each core.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.threads = Some(threads.max(1));
        self
    }

    /// The seed of every random choice.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// How many threads the work may use. Without the feature `threads` it is 1.
    pub fn threads(&self) -> usize {
        if !cfg!(feature = "threads") {
            return 1;
        }
        self.threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from))
    }

    /// The time until the deadline, if there is one.
    pub fn remaining(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// Fails once the work must stop. It reads the clock; a hot loop uses a [`Meter`] instead.
    pub fn check(&self) -> Result<(), Stopped> {
        let cancelled = self.cancelled.iter().any(|flag| flag.load(Ordering::Relaxed));
        if cancelled || self.remaining() == Some(Duration::ZERO) { Err(Stopped) } else { Ok(()) }
    }

    /// Tells the listener, if any, how far `task` has come.
    pub fn report(&self, task: &str, done: u64, total: Option<u64>) {
        if let Some(listener) = &self.listener {
            listener(Progress { task, done, total });
        }
    }

    /// A step counter for one loop, which reports its progress as `task`.
    pub fn meter<'a>(&'a self, task: &'a str) -> Meter<'a> {
        Meter { budget: self, task, steps: 0, next_look: Meter::STRIDE, limit: u64::MAX }
    }
}

/// Counts the steps of a hot loop, and looks at the [`Budget`] only once in a while.
pub struct Meter<'a> {
    budget: &'a Budget,
    task: &'a str,
    steps: u64,
    next_look: u64,
    limit: u64,
}

impl Meter<'_> {
    const STRIDE: u64 = 1 << 14;

    /// Also fails after this many steps, so that one technique leaves room for the next.
    /// [`Budget::check`] tells that from the end of the whole budget.
    #[must_use]
    pub fn limited(self, limit: u64) -> Self {
        Self { limit, next_look: self.next_look.min(limit), ..self }
    }

    /// Counts one step, of at most a few microseconds.
    #[inline]
    pub fn tick(&mut self) -> Result<(), Stopped> {
        self.spend(1)
    }

    /// Counts several steps at once.
    #[inline]
    pub fn spend(&mut self, steps: u64) -> Result<(), Stopped> {
        self.steps += steps;
        if self.steps < self.next_look { Ok(()) } else { self.look() }
    }

    /// The steps counted so far.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    #[cold]
    fn look(&mut self) -> Result<(), Stopped> {
        if self.steps >= self.limit {
            return Err(Stopped);
        }
        self.next_look = self.limit.min(self.steps + Self::STRIDE);
        self.budget.report(self.task, self.steps, None);
        self.budget.check()
    }
}
