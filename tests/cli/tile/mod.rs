//! `impasse tile`.

mod brute_force;
mod cases;
mod explanations;
mod exports;
mod forged;
mod input;
