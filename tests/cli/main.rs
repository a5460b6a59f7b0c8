//! The command, run as a user runs it.

mod mutation;
mod run;

mod frame;
mod game;
mod judge_blackboard;
mod judge_wreath;
mod manual;
mod moves;
mod reach;
mod slide;
mod tile;
mod wreath;
