//! The playground's solver, as `web/page/worker.js` calls it.

use std::time::Duration;

use impasse::playground::Playground;
use wasm_bindgen::prelude::*;

/// The most time that a request may ask for.
const TIME_LIMIT: Duration = Duration::from_secs(3600);

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(task: &str);

    #[wasm_bindgen(js_name = reportPanic)]
    fn report_panic(message: &str);
}

/// Answers the page's requests, one at a time.
#[wasm_bindgen]
pub struct Solver(Playground);

#[wasm_bindgen]
impl Solver {
    /// A solver that has answered nothing yet.
    pub fn start() -> Self {
        std::panic::set_hook(Box::new(|panic| report_panic(&panic.to_string())));
        Self(Playground::new(TIME_LIMIT).on_progress(report_progress))
    }

    /// The bytes of the reply. A refusal is thrown, as its JSON.
    pub fn respond(&mut self, request: &str) -> Result<Vec<u8>, String> {
        self.0.respond(request)
    }
}
