//! The one interface of all engines, as the [`Scheduler`](crate::Scheduler) sees them.
//!
//! An *engine* is one way of working on a problem, which can stop after any turn and go on later. The engines of a search
//! never call each other. They read and improve its *standings*: the best solution so far, the bounds, and the like.

use std::time::Duration;

use crate::meter::Turn;
use crate::{Budget, Result};

pub trait Engine<Standings: ?Sized> {
    /// The time that it asks for now, or `None` if it has nothing to do. A search ends when no engine asks.
    fn share(&self, standings: &Standings) -> Option<Share>;

    /// Only an engine that is [`Share::Proving`] is asked.
    fn forecast(&self, _: &Standings) -> Forecast {
        Forecast::Never
    }

    /// Works for one turn. After [`Error::TooLarge`](crate::Error::TooLarge) the others go on without it.
    fn advance(&mut self, turn: Turn, standings: &mut Standings) -> Result<()>;

    /// Called when the budget ends with work left, to save a state that is too large to note after every turn.
    fn pause(&mut self) {}
}

/// What an engine works for, and its percent of the time that goes to that.
#[derive(Clone, Copy)]
pub enum Share {
    /// Better solutions.
    Finding(u64),
    /// Better bounds, with no promise to reach the optimum.
    Bounding(u64),
    /// The optimum and its proof.
    Proving(u64),
    /// A percent of the whole turn, however the search is going.
    Steady(u64),
}

/// How long an engine will take to settle the problem.
#[derive(Clone, Copy)]
pub enum Forecast {
    /// It cannot tell, so it keeps the share that it asks for.
    Never,
    /// It can tell once it has worked for a while.
    NotYet,
    /// About this many ticks in all, on all threads together.
    Ticks(f64),
}

/// What the scheduler must know of the standings.
pub trait Standings {
    /// Whether no more work can change the answer.
    fn is_settled(&self) -> bool;

    /// The value of the best solution, and the bound. They show which engines are helping.
    fn score(&self) -> Score {
        Score::default()
    }

    /// Whether an unfinished proof is worth nothing, so that one that is out of reach may be given up.
    fn may_give_up_proof(&self) -> bool {
        false
    }

    /// Whether a proof is taken to be out of reach until one is in sight.
    fn doubts_proof(&self) -> bool {
        false
    }

    /// The time to keep free before the deadline.
    fn time_to_finish(&self) -> Duration {
        Duration::ZERO
    }

    /// Called when one engine has had its turn, to draw what follows from its news.
    fn after_turn(&mut self) {}

    /// Called when each engine has had its turn, to report and to save.
    fn after_round(&mut self, _: &Budget) -> Result<()> {
        Ok(())
    }
}

#[derive(Clone, Copy, Default)]
pub struct Score {
    pub best: u64,
    pub bound: u64,
}

/// An engine with no state but what its closure holds. It takes a steady percent of each turn until the search is settled.
pub struct Steady<Work>(pub u64, pub Work);

impl<S: Standings, Work: FnMut(Turn, &mut S) -> Result<()>> Engine<S> for Steady<Work> {
    fn share(&self, standings: &S) -> Option<Share> {
        (!standings.is_settled()).then_some(Share::Steady(self.0))
    }

    fn advance(&mut self, turn: Turn, standings: &mut S) -> Result<()> {
        (self.1)(turn, standings)
    }
}
