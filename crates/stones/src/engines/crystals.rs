//! Boards that are cut from ever sparser crystals.

use std::time::Duration;

use linefree_run::Result;
use linefree_run::engine::{Engine, Share};
use linefree_run::meter::Turn;

use super::solving::Solving;
use crate::options::Method;

pub struct Crystals;

impl Crystals {
    pub fn new(solving: &Solving) -> Option<Self> {
        solving.boards.seeks_crystals().then_some(Self)
    }
}

impl Engine<Solving<'_>> for Crystals {
    fn share(&self, solving: &Solving) -> Option<Share> {
        let is_easily_searched = solving.boards.method != Method::Crystal && solving.instance.volume <= 1000;
        solving.finding(if is_easily_searched { 30 } else { 100 })
    }

    fn advance(&mut self, turn: Turn, Solving { instance, boards, .. }: &mut Solving) -> Result<()> {
        // Mending a crop takes a pass over the whole board, which must not start just before the deadline.
        let mending = Duration::from_nanos(if instance.task.is_full() { 0 } else { 400 * instance.volume as u64 });
        if turn.budget.time_left().is_none_or(|left| left > mending + Duration::from_nanos(turn.ticks).min(mending)) {
            boards.grow(turn);
        }
        Ok(())
    }
}
