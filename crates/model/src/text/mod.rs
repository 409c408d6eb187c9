//! Results in words, for `Display`, the command line and the captions of pictures. No verdict depends on any of it.
//!
//! The text of an answer is read back by `printed` in the crate `read`, so the two change together.

mod counts;
mod crystal;
mod diagram;
mod grid;
mod headline;
mod points;
mod queens;
mod rule;
mod size;
mod stones;

pub use diagram::diagram;
pub use grid::layer_name;
pub use headline::{RULES_IN_FULL, problem_in};
pub use points::{EMPTY_LISTED, FIXED_LISTED, MAX_CELLS_OF_POINTS, STONES_LISTED};
pub use rule::RULE_IN_WORDS;

pub use crate::words::{counted, sentence};
