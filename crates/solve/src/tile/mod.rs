//! The solvers of the `tile` family.
