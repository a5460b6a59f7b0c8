//! Sharing work between a budget's threads, or doing it in turn without the feature `threads`.

use crate::Budget;

#[cfg(feature = "threads")]
impl Budget {
    /// Runs `work` so that each [`Self::try_map`] within it shares this budget's threads.
    #[doc(hidden)]
    pub fn in_parallel<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        const STACK_BYTES: usize = 16 << 20;
        if rayon::current_thread_index().is_some() {
            return work();
        }
        let mut tries =
            std::iter::successors(Some(self.threads()), |&threads| (threads > 1).then_some(threads / 2));
        let pool = tries.find_map(|threads| {
            rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build().ok()
        });
        match pool {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }

    /// What `work` makes of each item, in order, unless it fails on any.
    #[doc(hidden)]
    pub fn try_map<T: Send, R: Send, E: Send>(
        &self,
        items: Vec<T>,
        work: impl Fn(T) -> Result<R, E> + Send + Sync,
    ) -> Result<Vec<R>, E> {
        use rayon::prelude::*;

        /// The items may differ greatly in cost, so they are dealt in at least this many tasks.
        const TASKS: usize = 1024;
        let longest = (items.len() / TASKS).max(1);
        self.in_parallel(|| items.into_par_iter().with_max_len(longest).map(work).collect())
    }
}

#[cfg(not(feature = "threads"))]
impl Budget {
    #[doc(hidden)]
    pub fn in_parallel<T>(&self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[doc(hidden)]
    pub fn try_map<T, R, E>(&self, items: Vec<T>, work: impl Fn(T) -> Result<R, E>) -> Result<Vec<R>, E> {
        items.into_iter().map(work).collect()
    }
}
