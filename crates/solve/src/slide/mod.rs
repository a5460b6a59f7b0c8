//! The solvers of the `slide` family.
