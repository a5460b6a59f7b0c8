//! Holding a solve to its budget from outside.

use impasse_algo::Budget;

use crate::Error;

/// Runs `work` on a thread of its own, so that the time limit holds even in a phase that cannot be
/// interrupted, and so that a fault in a solver comes back as an error. `None` if it overstays.
#[cfg(feature = "threads")]
pub(crate) fn run<T: Send + 'static>(
    budget: &Budget,
    work: impl FnOnce(&Budget) -> Result<T, Error> + Send + 'static,
) -> Option<Result<T, Error>> {
    use std::sync::mpsc::{self, RecvTimeoutError};
    use std::time::{Duration, Instant};

    /// How long past its budget a solver, and the check of what it found, may take to come back.
    const GRACE: Duration = Duration::from_millis(700);
    /// How often the budget is looked at while the solver runs.
    const PATIENCE: Duration = Duration::from_millis(50);
    /// Searches recurse once for each piece or move. Only the pages that they touch take memory.
    const STACK_BYTES: usize = 128 << 20;

    let fault = |message: &str| Some(Err(Error::new(crate::ErrorKind::Internal, message)));
    let (sender, receiver) = mpsc::channel();
    let its_budget = budget.clone();
    // Nobody is listening if the time ran out long ago.
    let send = move || sender.send(work(&its_budget)).ok();
    if let Err(error) = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(send) {
        return fault(&format!("cannot start the solver: {error}"));
    }
    let mut spent: Option<Instant> = None;
    while spent.is_none_or(|since| since.elapsed() < GRACE) {
        match receiver.recv_timeout(PATIENCE) {
            Ok(answer) => return Some(answer),
            Err(RecvTimeoutError::Disconnected) => return fault("the solver stopped on a fault in impasse"),
            Err(RecvTimeoutError::Timeout) if spent.is_none() && budget.check().is_err() => {
                spent = Some(Instant::now());
            }
            Err(RecvTimeoutError::Timeout) => {}
        }
    }
    None
}

/// With no thread to watch from, the work keeps to its budget by itself.
#[cfg(not(feature = "threads"))]
pub(crate) fn run<T: Send + 'static>(
    budget: &Budget,
    work: impl FnOnce(&Budget) -> Result<T, Error>,
) -> Option<Result<T, Error>> {
    Some(work(budget))
}
