//! The plain transfer matrix, as a second method for what a sweep has found. It cannot pause, so only a replay runs it.

use std::sync::Arc;

use linefree_cover::transfer::{Summed, transfer};
use linefree_run::engine::{Engine, Share};
use linefree_run::meter::Turn;
use linefree_run::{Budget, Error, Result, Spending};

use super::proving::Proving;
use crate::covering::Covering;

pub const TRANSFER: &str = "a plain transfer matrix";

pub struct Transfer(pub Arc<Covering>);

impl Engine<Proving> for Transfer {
    fn share(&self, proving: &Proving) -> Option<Share> {
        proving.optimum.is_none().then_some(Share::Proving(100))
    }

    fn advance(&mut self, turn: Turn, proving: &mut Proving) -> Result<()> {
        proving.offer_optimum(transfer_backwards(&self.0, Summed::Cheapest, turn.budget)?.0, TRANSFER);
        Ok(())
    }
}

/// In the opposite order to the sweep's, and within the memory of a replay unless more is given.
pub fn transfer_backwards(covering: &Covering, summed: Summed, budget: &Budget) -> Result<(u64, u64)> {
    const MEMORY: usize = 500_000_000;
    let clauses = covering.clauses().ok_or_else(|| Error::TooLarge("the rules make too many clauses".into()))?;
    let order: Vec<usize> = covering.order().into_iter().rev().collect();
    let budget = budget.clone().with_memory(budget.stated_memory().unwrap_or(MEMORY));
    transfer(&clauses, &order, &covering.removable(), summed, &budget)
}
