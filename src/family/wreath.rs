//! The library's `wreath` question.
