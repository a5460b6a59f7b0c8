//! `impasse tile`.

mod brute_force;
mod burr;
mod cases;
mod explanations;
mod exports;
mod forged;
mod grids;
mod input;
