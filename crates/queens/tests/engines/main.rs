//! The engines against brute force and each other.

mod complete;
mod puzzles;
mod repairs;
