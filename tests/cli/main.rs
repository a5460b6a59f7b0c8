//! The command, run as a user runs it.

mod mutation;
mod run;

mod game;
mod judge_blackboard;
mod judge_wreath;
mod moves;
mod reach;
mod slide;
mod tile;
mod wreath;
