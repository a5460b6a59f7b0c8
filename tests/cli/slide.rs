//! `impasse slide`, as a user runs it.
