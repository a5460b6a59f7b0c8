//! The solvers of the `wreath` family.
