//! `impasse tile`, as a user runs it.
