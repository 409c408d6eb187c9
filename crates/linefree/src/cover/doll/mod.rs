//! Searches on bit sets that pick the cells to keep, for small covers in which few stay.

mod conflicts;
mod count;
mod search;

pub use conflicts::MAX_CELLS;
pub use count::count_by_cost;
pub use search::Dolls;

/// Calls a function that is generic over the words of a set, with the fewest that hold `$cells`.
macro_rules! by_words {
    ($cells:expr, $words:ident => $call:expr) => {
        match $cells {
            0..=64 => {
                const $words: usize = 1;
                $call
            }
            65..=128 => {
                const $words: usize = 2;
                $call
            }
            129..=192 => {
                const $words: usize = 3;
                $call
            }
            _ => {
                const $words: usize = 4;
                $call
            }
        }
    };
}
use by_words;
