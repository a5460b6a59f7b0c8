//! The solvers of the `reach` family.
