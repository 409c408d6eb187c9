//! Puzzles for people: solving them step by step, grading them and making them.
//!
//! A board is a `grid` of bit sets. On it, `techniques` and `confined` find the steps that take no
//! guess, and `cases` those that try a queen and see her fail. `explain` takes the simplest each time.
//! `generate` changes a puzzle until the steps of a level solve it, and `repair` a draft until it has one solution.

mod cases;
mod confined;
mod explain;
mod finding;
mod generate;
mod grid;
mod levels;
mod mistake;
mod repair;
mod techniques;

pub(super) use explain::short_refutation;
pub use explain::{Explanation, explain};
pub use generate::{GenerateOptions, MAX_GENERATED_SIDE, Puzzles, generate};
pub use repair::{RepairOptions, repair};

/// The longest side of a puzzle that is explained.
pub const MAX_PUZZLE_SIDE: usize = 64;
/// The most stars to a row in a puzzle that is explained or generated.
pub const MAX_PUZZLE_STARS: usize = 6;

/// Evaluates `$work` with `$words` as the constant number of words that hold a board of this side.
macro_rules! for_side {
    ($side:expr, $words:ident => $work:expr) => {
        match $side {
            ..=11 => {
                const $words: usize = 2;
                $work
            }
            12..=16 => {
                const $words: usize = 4;
                $work
            }
            17..=32 => {
                const $words: usize = 16;
                $work
            }
            _ => {
                const $words: usize = 64;
                $work
            }
        }
    };
}
use for_side;
