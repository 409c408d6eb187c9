//! The engines of a search for the fewest stones: those that find boards, those that prove lemmas, and the provers.

mod box_weights;
mod crystals;
mod folds;
mod ladder;
mod patches;
mod rungs;
mod solving;
mod strip_lemmas;
mod whole;

use linefree_run::engine::{Engine, Forecast, Share};
use linefree_run::meter::Turn;
use linefree_run::{Result, Scheduler};

pub use ladder::Ladder;
pub use solving::Solving;
pub use strip_lemmas::StripLemmas;

use crate::provers::{self, Proving, Purpose, Setup};

/// The name under which a notebook has the provers of the board itself.
pub const OWN_TREES: &str = "board";

/// Every engine that suits the board, in the order of their turns.
pub fn all<'a>(solving: &mut Solving<'a>, most_cases: usize) -> Scheduler<'a, Solving<'a>> {
    let (task, notes) = (solving.instance.task, solving.notes.notes.clone());
    let mut scheduler = Scheduler::default();
    scheduler.add_some(crystals::Crystals::new(solving));
    scheduler.add_some(whole::WholeBoard::new(solving));
    scheduler.add_some(patches::Patches::new(solving));
    scheduler.add_some(folds::Folds::new(solving));
    scheduler.add_some(Ladder::suits(task).then(|| Ladder::new(task, &solving.library, most_cases, &notes)));
    scheduler.add_some(StripLemmas::new(task, &solving.library, &notes));
    scheduler.add(box_weights::Packing::new(solving));

    let notes = notes.of(OWN_TREES);
    for prover in provers::start_all(&Setup { task, purpose: Purpose::Board, most_cases, notes }, &mut solving.proving)
    {
        scheduler.add(OnBoard(prover));
    }
    scheduler
}

/// A prover, which sees only its own part of the standings.
struct OnBoard(Box<dyn Engine<Proving>>);

impl Engine<Solving<'_>> for OnBoard {
    fn share(&self, solving: &Solving) -> Option<Share> {
        self.0.share(&solving.proving)
    }

    fn forecast(&self, solving: &Solving) -> Forecast {
        self.0.forecast(&solving.proving)
    }

    fn advance(&mut self, turn: Turn, solving: &mut Solving) -> Result<()> {
        self.0.advance(turn, &mut solving.proving)
    }

    fn pause(&mut self) {
        self.0.pause();
    }
}
