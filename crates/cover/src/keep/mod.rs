//! Searches on bit sets that pick the cells to keep, for small covers in which few stay.

mod cliques;
mod conflicts;
mod count;
mod dive;
mod dolls;
mod list;
mod pool;
mod search;

pub use conflicts::MAX_CELLS;
pub use count::count_by_cost;
pub use list::Batches;
pub use search::{CLIQUES, DOLLS, KeepSearch};

use super::model::Cover;
use super::words::by_words;

use cliques::Cliques;
use conflicts::{Clauses, Conflicts};
use dolls::Dolls;

/// The searches for a cover, if it is small enough. The dolls take the variables in their own order, and the cliques by `rank`.
pub fn searches(
    cover: &Cover,
    rank: impl Fn(u32) -> usize,
    symmetries: impl FnOnce() -> Vec<Vec<u32>>,
) -> Vec<Box<dyn KeepSearch>> {
    let Some(clauses) = Clauses::new(cover) else { return vec![] };
    by_words!(clauses.free.len(), W in [1, 2, 3, MAX_CELLS / 64] => vec![
        Box::new(Cliques::new(Conflicts::<W>::new(&clauses, rank), &symmetries())),
        Box::new(Dolls::new(Conflicts::<W>::new(&clauses, |variable| variable as usize))),
    ])
}
