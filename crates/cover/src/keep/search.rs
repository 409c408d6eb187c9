//! What the prover asks of a search that picks the cells to keep.

use linefree_run::meter::Turn;

use super::list::Batches;

/// The names of the searches, as certificates have them.
pub const CLIQUES: &str = "clique search";
pub const DOLLS: &str = "Russian doll search";

pub trait KeepSearch: Send {
    fn name(&self) -> &'static str;
    /// Carries on for one turn. Gives an optimal solution once it has one, though perhaps only if that costs less than `ceiling`.
    fn advance(&mut self, turn: Turn, ceiling: u64) -> Option<Vec<u32>>;
    /// What it has shown that every solution costs.
    fn bound(&self) -> u64;
    /// About the ticks that it takes in all.
    fn forecast(&self) -> f64;
    /// Every solution that costs `optimum`, which must be the least. The turn is for what has to be solved first.
    fn optima(self: Box<Self>, optimum: u64, turn: Turn) -> Batches;
}
