//! The solvers of the `moves` family.
