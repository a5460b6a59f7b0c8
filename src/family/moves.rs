//! The library's `moves` question.
