//! `impasse game`, as a user runs it.
