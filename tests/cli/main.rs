//! The command, run as a user runs it.

#![cfg(feature = "cli")]

mod mutation;
mod run;

mod attempt;
mod best;
mod examples;
mod frame;
mod game;
mod handouts;
mod judge_blackboard;
mod judge_wreath;
mod kernel;
mod manual;
mod moves;
mod pictures;
mod play;
mod process;
mod question;
mod reach;
mod safety;
mod saved_files;
mod serve;
mod shake;
mod slide;
mod sweep;
mod theorem;
mod tile;
mod tour;
mod wreath;
