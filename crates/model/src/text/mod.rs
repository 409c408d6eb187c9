//! Results in words, for `Display`, the command line and the captions of pictures. No verdict depends on any of it.

mod counts;
mod crystal;
mod diagram;
mod grid;
mod queens;
mod size;
mod stones;

pub use diagram::diagram;
pub use grid::layer_name;

pub use crate::words::{counted, sentence};
