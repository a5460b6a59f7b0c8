//! From a checked answer to words and pictures.
//!
//! Each family explains itself as an [`Explanation`] and a [`Scene`], and [`render`] turns those
//! into every form of output. This crate serves the `impasse` crate and may change in any release.

#![forbid(unsafe_code)]

pub mod attempt;
mod colouring;
mod explanation;
mod grids;
mod invariance;
mod json;
pub mod render;
pub mod scene;
mod view;
pub mod words;

pub mod arrange;
pub mod game;
pub mod moves;
mod pack;
pub mod play;
pub mod process;
pub mod reach;
pub mod slide;
pub mod theorem;
pub mod tile;
pub mod tour;
pub mod wreath;

pub use explanation::{
    Argument, Author, Block, Explanation, Medium, Reveal, Step, explain, explain_by, steps,
};
pub use grids::drawing;
pub use json::Json;
pub use scene::Scene;
