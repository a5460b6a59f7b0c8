//! Maximum matching.
