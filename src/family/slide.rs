//! The library's `slide` question.
