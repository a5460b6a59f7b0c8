//! `impasse wreath`, as a user runs it.
