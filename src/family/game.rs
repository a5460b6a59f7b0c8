//! The library's `game` question.
