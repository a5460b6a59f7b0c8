//! The solvers of the `game` family.
