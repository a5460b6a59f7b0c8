//! For each family, its named techniques, tried simplest first.
//!
//! Nothing here is trusted: what a solver finds goes through `impasse-check` before anyone sees it.
//! This crate serves the `impasse` crate and may change in any release.

pub mod game;
pub mod moves;
pub mod reach;
pub mod slide;
pub mod tile;
pub mod wreath;
