//! Results in words, for `Display`, the command line and the captions of pictures. No verdict depends on any of it.
//!
//! The text of an answer is read back by `printed` in the crate `read`, so the two change together.

mod counts;
mod crystal;
mod diagram;
mod grid;
mod headline;
mod points;
mod puzzle;
mod queens;
mod rule;
mod size;
mod steps;
mod stones;

pub use diagram::diagram;
pub use grid::layer_name;
pub use headline::{RULES_IN_FULL, problem_in};
pub use points::{EMPTY_LISTED, FIXED_LISTED, MAX_CELLS_OF_POINTS, STONES_LISTED};
pub use puzzle::moves_in_words;
pub use rule::RULE_IN_WORDS;
pub use steps::contradiction;

pub use crate::words::{counted, sentence};
