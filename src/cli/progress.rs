//! The progress line on standard error, and stopping on Ctrl-C.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use impasse_algo::Progress;
use indicatif::{ProgressBar, ProgressStyle};

/// Work shorter than this shows no progress.
const DELAY: Duration = Duration::from_millis(800);

/// The line on show, with the task that it is about.
static LINE: Mutex<Option<(String, ProgressBar)>> = Mutex::new(None);

/// A listener that shows progress once the work has run a while, if standard error is a terminal.
pub(super) fn listener() -> impl Fn(Progress<'_>) + Send + Sync + 'static {
    let (start, visible) = (Instant::now(), io::stderr().is_terminal());
    move |progress| {
        if !visible || start.elapsed() < DELAY {
            return;
        }
        let Ok(mut line) = LINE.try_lock() else { return };
        let (task, bar) = line.get_or_insert_with(|| (String::new(), ProgressBar::no_length()));
        if task != progress.task {
            let template = match progress.total {
                Some(_) => "{msg} [{bar:30}] {percent}%, {elapsed}",
                None => "{spinner} {msg}: {human_pos} steps, {elapsed}",
            };
            if let Ok(style) = ProgressStyle::with_template(template) {
                bar.set_style(style.progress_chars("=> "));
            }
            progress.task.clone_into(task);
            bar.set_message(task.clone());
        }
        if let Some(total) = progress.total {
            bar.set_length(total);
        }
        bar.set_position(progress.done);
    }
}

/// Takes the progress line off the screen, before anything else is printed.
pub(super) fn clear() {
    if let Some((_, bar)) = LINE.lock().unwrap_or_else(PoisonError::into_inner).take() {
        bar.finish_and_clear();
    }
}

/// The flag that Ctrl-C sets. A command that has not ended soon after, such as one that is waiting
/// for input, is ended as any interrupted program is.
pub(super) fn interrupted() -> Arc<AtomicBool> {
    const TIME_TO_REPORT: Duration = Duration::from_secs(1);
    const INTERRUPTED: i32 = 130;
    static FLAG: OnceLock<Arc<AtomicBool>> = OnceLock::new();
    Arc::clone(FLAG.get_or_init(|| {
        let flag = Arc::new(AtomicBool::new(false));
        let raised = Arc::clone(&flag);
        // Without the handler, Ctrl-C still ends the process.
        ctrlc::set_handler(move || {
            raised.store(true, Ordering::Relaxed);
            std::thread::sleep(TIME_TO_REPORT);
            clear();
            super::guard::without_draft(|| std::process::exit(INTERRUPTED));
        })
        .ok();
        flag
    }))
}
