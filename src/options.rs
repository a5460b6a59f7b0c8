//! What a solver may spend.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use impasse_algo::{Budget, Progress};

/// The time limit, seed and threads of one solve.
///
/// ```
/// use std::time::Duration;
///
/// let options = impasse::Options::default().time_limit(Duration::from_secs(5)).threads(1);
/// ```
#[derive(Clone)]
pub struct Options {
    time_limit: Duration,
    budget: Budget,
    /// Whether the question is only to be read, and its answer left `unknown`.
    pub(crate) is_only_reading: bool,
}

impl Default for Options {
    /// Sixty seconds, seed 0, and one thread for each core.
    fn default() -> Self {
        Self { time_limit: Duration::from_secs(60), budget: Budget::default(), is_only_reading: false }
    }
}

impl Options {
    /// Sets how long each solve may take. Past it, the verdict is `unknown`.
    #[must_use]
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// Sets the seed of every random choice.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { budget: self.budget.with_seed(seed), ..self }
    }

    /// Sets how many threads a solve may use.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { budget: self.budget.with_threads(threads), ..self }
    }

    /// Stops a solve, as if its time had run out, once `flag` is set from any thread.
    #[must_use]
    pub fn cancel_on(self, flag: Arc<AtomicBool>) -> Self {
        Self { budget: self.budget.with_cancellation(flag), ..self }
    }

    pub(crate) fn on_progress(self, listener: impl Fn(Progress<'_>) + Send + Sync + 'static) -> Self {
        Self { budget: self.budget.with_progress(listener), ..self }
    }

    pub(crate) fn only_reading(self) -> Self {
        Self { is_only_reading: true, ..self.time_limit(Duration::ZERO) }
    }

    /// The same, with one time limit from now for all the solves that follow.
    pub(crate) fn starting_now(self) -> Self {
        Self { budget: self.budget(), ..self }
    }

    /// A budget whose clock starts now.
    pub(crate) fn budget(&self) -> Budget {
        self.budget.clone().with_time_limit(self.time_limit)
    }
}
