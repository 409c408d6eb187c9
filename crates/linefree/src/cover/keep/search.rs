//! What the prover asks of a search that picks the cells to keep.

use crate::run::meter::Turn;

pub trait KeepSearch: Send {
    fn name(&self) -> &'static str;
    /// Carries on for one turn, from the bound `known` up to `ceiling`. Gives an optimal solution if it finds one.
    fn advance(&mut self, turn: Turn, known: u64, ceiling: u64) -> Option<Vec<u32>>;
    /// What it has shown that every solution costs.
    fn bound(&self) -> u64;
    /// About the ticks that proving `ceiling` takes.
    fn forecast(&self, ceiling: u64) -> f64;
}
