//! The library's `tile` question.
