//! `impasse moves`, as a user runs it.
