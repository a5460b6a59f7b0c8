//! The library's `reach` question.
