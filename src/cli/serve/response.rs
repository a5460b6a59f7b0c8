//! What a response says of itself: its media type, or why it holds no answer.

use hyper::StatusCode;

pub(super) const JSON: &str = "application/json";

/// A request that gets no answer, and a sentence on why.
pub(super) struct Refusal(pub StatusCode, pub String);

impl Refusal {
    pub fn of(status: StatusCode, message: &str) -> Self {
        Self(status, message.to_owned())
    }
}

pub(super) fn media_type(extension: &str) -> &'static str {
    match extension {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "json" => JSON,
        _ => "text/plain; charset=utf-8",
    }
}
