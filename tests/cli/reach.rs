//! `impasse reach`, as a user runs it.
