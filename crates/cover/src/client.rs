//! The standings of a search, as the engines that prove things of a cover see them.

use linefree_run::Result;
use linefree_run::engine::{Engine, Forecast, Share};
use linefree_run::meter::Turn;

use crate::branch::Record;

/// Which bounds may be used.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trust {
    Checkable,
    Any,
}

/// Why a bound holds.
pub enum Evidence {
    /// One weight for each row.
    Weights { denominator: u32, weights: Vec<u32> },
    /// A tree of cases, in prefix order.
    Cases(Vec<Record>),
    /// A search that left no record, by its name.
    Search(&'static str),
}

/// Whoever knows what the variables stand for.
pub trait Client {
    /// The best bound so far, from any source.
    fn bound(&self, trust: Trust) -> u64;

    /// The cost of the best solution so far. No bound above it is sought.
    fn ceiling(&self) -> u64;

    fn offer_bound(&mut self, bound: u64, evidence: Evidence);

    /// Takes the removed variables of an optimal solution that costs less than the ceiling.
    fn offer_optimal(&mut self, removed: &[u32]);

    /// A group of symmetries of the cover, as images of its variables. A recorded tree names them by their positions.
    fn symmetries(&mut self, recorded: bool) -> Vec<Vec<u32>>;

    /// The percent of the time for proofs that these engines get. The client may have another that is likely to end first.
    fn percent(&self) -> u64 {
        100
    }

    /// Is told the highest bound that a tree is likely to prove in seconds, or 0 once no tree grows any more.
    fn expect_tree(&mut self, _up_to: u64) {}
}

/// An engine that serves any client, and so is compiled only once.
pub struct ForAnyClient(pub(crate) Box<dyn for<'a> Engine<dyn Client + 'a>>);

impl<C: Client> Engine<C> for ForAnyClient {
    fn share(&self, client: &C) -> Option<Share> {
        self.0.share(client)
    }

    fn forecast(&self, client: &C) -> Forecast {
        self.0.forecast(client)
    }

    fn advance(&mut self, turn: Turn, client: &mut C) -> Result<()> {
        self.0.advance(turn, client)
    }

    fn pause(&mut self) {
        self.0.pause();
    }
}
