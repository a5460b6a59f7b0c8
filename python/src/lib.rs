//! The native module of the Python package. It takes a `Question` as JSON, and `python/impasse` has all the rest.

#![cfg(feature = "extension")]

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use impasse::{Error, binding};
use pyo3::prelude::*;

/// The exception that `impasse._errors` makes of a fault.
fn exception(py: Python<'_>, error: &Error) -> PyErr {
    let made = py.import("impasse._errors").and_then(|it| it.call_method1("of", (binding::fault(error),)));
    made.map_or_else(|failure| failure, PyErr::from_value)
}

/// Does `work` on a thread of its own, while Python runs its other threads and hears signals. If a
/// signal's handler raises, as on Ctrl-C, the flag tells the work to stop and nobody waits for it.
fn interruptible<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(Arc<AtomicBool>) -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    const PATIENCE: Duration = Duration::from_millis(50);
    /// The checker recurses as deeply as a solver. Only the pages that it touches take memory.
    const STACK_BYTES: usize = 128 << 20;

    let stop = Arc::new(AtomicBool::new(false));
    let (sender, receiver) = mpsc::channel();
    let its_stop = Arc::clone(&stop);
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || sender.send(work(its_stop)).ok())?;
    let receiver = Mutex::new(receiver);
    loop {
        match py.detach(|| receiver.lock().expect("no other thread has it").recv_timeout(PATIENCE)) {
            Ok(result) => return result.map_err(|error| exception(py, &error)),
            Err(RecvTimeoutError::Disconnected) => return Err(exception(py, &binding::panicked())),
            Err(RecvTimeoutError::Timeout) => {
                py.check_signals().inspect_err(|_| stop.store(true, Ordering::Relaxed))?;
            }
        }
    }
}

#[pymodule]
mod _native {
    use std::ffi::OsString;
    use std::path::PathBuf;
    use std::sync::Arc;
    use std::time::Duration;

    use impasse::{Error, Options, binding};
    use pyo3::prelude::*;

    use super::{exception, interruptible};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// An answer or a theorem that the checker has accepted.
    #[pyclass(frozen, module = "impasse._native")]
    struct Reply(Arc<impasse::Reply>);

    impl Reply {
        fn work<T: Send + 'static>(
            &self,
            py: Python<'_>,
            work: impl FnOnce(&impasse::Reply) -> Result<T, Error> + Send + 'static,
        ) -> PyResult<T> {
            let reply = Arc::clone(&self.0);
            interruptible(py, move |_| work(&reply))
        }
    }

    #[pymethods]
    impl Reply {
        fn summary(&self) -> (String, bool, Vec<String>) {
            binding::summary(&self.0)
        }

        fn headline(&self, py: Python<'_>) -> PyResult<String> {
            self.work(py, |reply| Ok(binding::headline(reply)))
        }

        fn details(&self, py: Python<'_>) -> PyResult<String> {
            self.work(py, |reply| Ok(binding::details(reply)))
        }

        fn html(&self, py: Python<'_>, hints: Option<usize>) -> PyResult<String> {
            self.work(py, move |reply| Ok(binding::html(reply, hints)))
        }

        fn files(&self, py: Python<'_>, path: PathBuf, hints: Option<usize>) -> PyResult<binding::Files> {
            self.work(py, move |reply| binding::files(reply, path, hints))
        }

        fn at(&self, py: Python<'_>, values: Vec<(String, i64)>) -> PyResult<Self> {
            self.work(py, move |reply| binding::theorem(reply)?.at(&borrowed(&values)))
                .map(|answer| Self(Arc::new(impasse::Reply::Answer(answer))))
        }

        fn verdict_at(&self, py: Python<'_>, values: Vec<(String, i64)>) -> PyResult<String> {
            let verdict =
                binding::theorem(&self.0).and_then(|theorem| theorem.verdict_at(&borrowed(&values)));
            verdict.map(|verdict| verdict.to_string()).map_err(|error| exception(py, &error))
        }
    }

    fn borrowed(values: &[(String, i64)]) -> Vec<(&str, i64)> {
        values.iter().map(|(letter, value)| (letter.as_str(), *value)).collect()
    }

    #[pyfunction]
    fn ask(
        py: Python<'_>,
        question: String,
        seconds: f64,
        seed: u64,
        threads: Option<usize>,
    ) -> PyResult<Reply> {
        let time_limit = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        let mut options = Options::default().time_limit(time_limit).seed(seed);
        if let Some(threads) = threads {
            options = options.threads(threads);
        }
        let work = move |stop| impasse::ask(binding::question(&question)?, &options.cancel_on(stop));
        Ok(Reply(Arc::new(interruptible(py, work)?)))
    }

    #[pyfunction]
    fn check(py: Python<'_>, certificate: String) -> PyResult<Reply> {
        Ok(Reply(Arc::new(interruptible(py, move |_| impasse::Reply::check(&certificate))?)))
    }

    #[pyfunction]
    fn decode(py: Python<'_>, name: String, content: Vec<u8>) -> PyResult<String> {
        interruptible(py, move |_| binding::decode(name, content))
    }

    #[pyfunction]
    fn examples() -> String {
        binding::examples()
    }

    #[pyfunction]
    fn style() -> &'static str {
        binding::STYLE
    }

    #[pyfunction]
    fn command(py: Python<'_>, launcher: Vec<OsString>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| impasse::cli::run(Some(launcher), arguments))
    }
}
