//! Keeping count of the conflicts of each variable with those that are kept.
//!
//! A *conflict* is a set of variables whose stones hold a copy. The kept variables may have conflicts among themselves.
//! `table` serves rules of up to three stones and remembers what it has worked out. `ledger` serves any rule, and holds
//! only what follows from the kept variables: in lists, or on a small board in a `tally` of masks.

mod ledger;
mod table;
mod tally;

use std::sync::Arc;

use linefree_cover::Interrupted;

use crate::effort::Effort;
use crate::figures::Figures;
use crate::fold::Fold;
use crate::ground::Ground;
use crate::groups::Group;

/// After an interruption it is of no more use.
pub trait Conflicts: Send {
    fn fold(&self) -> &Fold;

    fn kept(&self) -> &[u32];

    fn add(&mut self, variable: u32, effort: &mut Effort) -> Result<(), Interrupted>;

    fn remove(&mut self, variable: u32, effort: &mut Effort) -> Result<(), Interrupted>;

    /// For each variable that is not kept, the conflicts that it would bring, as far as they are known.
    fn counts(&self) -> &[u16];

    /// Those, and how many of them the kept variable at this place has a share in.
    fn counts_and_shares(&mut self, place: usize, effort: &mut Effort) -> Result<(&[u16], &[u16]), Interrupted>;

    /// Makes all conflicts of a variable known.
    fn reveal(&mut self, variable: u32, effort: &mut Effort) -> Result<Revealed, Interrupted>;

    /// For each kept variable, its conflicts with the others.
    fn broken(&self, broken: &mut Vec<u16>);

    /// Whether the kept variable at this place is in every conflict.
    fn is_to_blame(&self, place: usize) -> bool;

    fn bytes(&self) -> usize;
}

#[derive(PartialEq)]
pub enum Revealed {
    Nothing,
    MoreConflicts,
    /// Its own stones hold a copy.
    Void,
}

/// With nothing kept. `None` if no board has this group.
pub fn new(
    ground: &Ground,
    figures: &Arc<Figures>,
    group: &Group,
    is_trusted: bool,
    effort: &mut Effort,
) -> Result<Option<Box<dyn Conflicts>>, Interrupted> {
    effort.spend(10 * ground.cells())?;
    if figures.most_stones() <= 3 && group.members.len() <= table::MAX_VARIABLES {
        return Ok(table::Table::new(ground, figures, group, is_trusted, effort)?.map(|table| Box::new(table) as _));
    }
    let fold = Fold::new(ground, group, is_trusted, |_| Ok(true))?;
    Ok(fold.map(|fold| Box::new(ledger::Ledger::new(fold, figures)) as _))
}
