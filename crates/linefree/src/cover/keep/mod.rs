//! Searches on bit sets that pick the cells to keep, for small covers in which few stay.

mod cliques;
mod conflicts;
mod count;
mod dive;
mod dolls;
mod pool;
mod search;

pub use conflicts::MAX_CELLS;
pub use count::count_by_cost;
pub use search::KeepSearch;

use super::model::Cover;
use cliques::Cliques;
use conflicts::{Clauses, Conflicts};
use dolls::Dolls;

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

/// The searches for a cover, if it is small enough. The dolls take the variables in their own order, and the cliques by `rank`.
pub fn searches(
    cover: &Cover,
    rank: impl Fn(u32) -> usize,
    symmetries: impl FnOnce() -> Vec<Vec<u32>>,
) -> Vec<Box<dyn KeepSearch>> {
    let Some(clauses) = Clauses::new(cover) else { return vec![] };
    by_words!(clauses.free.len(), W => vec![
        Box::new(Cliques::new(Conflicts::<W>::new(&clauses, rank), &symmetries())),
        Box::new(Dolls::new(Conflicts::<W>::new(&clauses, |variable| variable as usize))),
    ])
}
