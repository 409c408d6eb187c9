//! Searches on bit sets that pick the cells to keep, for small covers in which few stay.

mod cliques;
mod conflicts;
mod count;
mod dive;
mod dives;
mod dolls;
mod list;
mod noted;
mod orderly;
mod stabilisers;

use linefree_run::Result;
use linefree_run::meter::Turn;
use linefree_run::notebook::Notes;

pub use cliques::CLIQUES;
pub use conflicts::MAX_CELLS;
pub use count::{count_by_cost, has_counted};
pub use dolls::DOLLS;
pub use list::Optima;
pub use noted::OpenNodes;
pub use orderly::ORDERLY;

use crate::client::{Client, ForAnyClient};
use crate::model::Cover;
use crate::words::by_words;
use cliques::Cliques;
use conflicts::{Conflicts, SmallCover};
use dolls::Dolls;
use orderly::Orderly;

/// Evaluates `$call` with the conflicts of a cover, or returns `None` if it is too large.
macro_rules! with_conflicts {
    ($conflicts:ident of $cover:expr, $rank:expr => $call:expr) => {{
        let small = SmallCover::new($cover, &$rank)?;
        Some(by_words!(small.free.len(), W in [1, 2, 3, MAX_CELLS / 64] => {
            let $conflicts = Conflicts::<W>::new(&small);
            $call
        }))
    }};
}

/// The clique search, if the cover is small enough. The variables that exclude most should rank first.
pub fn cliques(
    cover: &Cover,
    rank: &dyn Fn(u32) -> usize,
    client: &mut dyn Client,
    notes: &Notes,
) -> Option<ForAnyClient> {
    with_conflicts!(conflicts of cover, rank => {
        ForAnyClient(Box::new(Cliques::new(conflicts, &client.symmetries(false), notes)))
    })
}

/// The Russian doll search, if the cover is small enough. It takes the variables in their own order.
pub fn dolls(cover: &Cover, notes: &Notes) -> Option<ForAnyClient> {
    with_conflicts!(conflicts of cover, |variable| variable as usize => {
        ForAnyClient(Box::new(Dolls::new(conflicts, notes)))
    })
}

/// The orderly search and the number of its symmetries, if the cover is small enough. Only then are their `generators` asked for.
pub fn orderly(cover: &Cover, generators: &dyn Fn() -> Vec<Vec<u32>>, notes: &Notes) -> Option<(ForAnyClient, f64)> {
    with_conflicts!(conflicts of cover, |variable| variable as usize => {
        let search = Orderly::new(conflicts, &generators(), notes);
        let symmetries = search.symmetries();
        (ForAnyClient(Box::new(search)), symmetries)
    })
}

/// Every solution that costs `optimum`, which must be the least, if `method` is one of these searches and suits the cover.
/// The turn is for what has to be solved first, which is nothing if the `notes` are those of the proof.
pub fn optima(
    cover: &Cover,
    method: &str,
    rank: &dyn Fn(u32) -> usize,
    optimum: u64,
    turn: Turn,
    notes: &Notes,
) -> Option<Result<Box<dyn Optima>>> {
    match method {
        CLIQUES | ORDERLY => with_conflicts!(conflicts of cover, rank => Ok(list::optima(conflicts, None, optimum))),
        DOLLS => with_conflicts!(conflicts of cover, |variable| variable as usize => {
            Dolls::new(conflicts, notes).optima(optimum, turn)
        }),
        _ => None,
    }
}
