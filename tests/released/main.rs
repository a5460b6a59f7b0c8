//! What release 0.1.0 promised: a program written against it builds and runs, and its files open.
//!
//! Nothing in this folder is edited to make a test pass. A release only adds to it.

mod files;
mod library;
mod matching;
