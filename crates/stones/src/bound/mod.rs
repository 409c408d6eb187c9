//! Proving lower bounds: every method that suits the board, turn by turn.

mod blocks;
mod evidence;
mod ladder;
mod library;
mod prover;
mod rungs;
#[cfg(test)]
mod tests;
mod weights;

pub use blocks::apply_lemmas;
pub use evidence::{Bound, Bounds};
pub use ladder::Ladder;
pub use library::Library;
pub use prover::BoardProver;

use linefree_cover::Trust;
use linefree_cover::frontier_dp::{Diagram, Sweep, Tally};
use linefree_cover::lp::MAX_CELLS;
use linefree_run::meter::{MILLION, Turn};
use linefree_run::notebook::SharedNotebook;

use super::board::Draft;
use super::instance::Instance;
use super::options::SolveOptions;
use super::strip::Strip;

use weights::BoxWeights;

/// What a certificate calls frontier dynamic programming.
pub const SWEEP: &str = "sweep";

/// The name under which a notebook has the trees of the board itself.
pub const OWN_TREES: &str = "board";

/// How far the sweep of the whole board has come.
enum Sweeping {
    NotBegun,
    Valuing(Box<dyn Sweep>),
    /// The optimum is known, and no board so far reaches it.
    Tracing(Box<dyn Diagram>),
    Over,
}

/// The search for bounds.
pub struct Proofs<'a> {
    instance: &'a Instance<'a>,
    pub library: Library,
    pub bounds: Bounds,
    ladder: Ladder,
    prover: Option<BoardProver>,
    strip: Option<Strip<'a>>,
    sweeping: Sweeping,
    boxed: Vec<BoxWeights>,
    /// The versions of the library that were last packed, and last weighed.
    packed: u64,
    weighed: u64,
}

impl<'a> Proofs<'a> {
    /// A sweep with fewer states than this ends before a tree has started.
    const INSTANT_STATES: f64 = 1e4;
    /// In percent of a turn: a sweep that is likely to end first gets several, since it shows nothing until then.
    const SWEEP_SHARE: u64 = 300;
    /// What a tree and a sweep get while the other is likely to end first.
    const SIDE_SHARE: u64 = 10;
    const SIDE_SWEEP_SHARE: u64 = 25;

    /// It goes on from `bounds`, and from the trees in the notebook.
    pub fn new(
        instance: &'a Instance<'a>,
        options: &SolveOptions,
        mut bounds: Bounds,
        notebook: Option<SharedNotebook>,
    ) -> Self {
        let (task, library) = (instance.task, Library::new(instance.task));
        let packs_badly = !task.is_full() || !task.packs_in_blocks() && instance.volume <= MAX_CELLS;
        if let Some(grid) = instance.grid.as_ref().filter(|_| packs_badly || !task.has_crystals()) {
            bounds.offer(weights::disjoint_sets(grid));
        }
        apply_lemmas(&library, task, &mut bounds);
        let covering = instance.covering.clone().filter(|_| instance.volume <= MAX_CELLS);
        let mut prover = covering.map(|covering| BoardProver::new(covering, options.max_cases));
        let (mut ladder, version) = (Ladder::new(task, &library, options.max_cases), library.version);
        ladder.notebook = notebook.clone();
        if let Some((prover, notebook)) = prover.as_mut().zip(notebook) {
            prover.engine.notes = Some((notebook, OWN_TREES.into()));
        }
        Self {
            instance,
            library,
            bounds,
            ladder,
            prover,
            strip: Strip::new(task),
            sweeping: Sweeping::NotBegun,
            boxed: vec![],
            packed: version,
            weighed: version,
        }
    }

    /// Gives one turn to the lemmas and to what they prove for the board.
    pub fn advance_lemmas(&mut self, turn: Turn, ceiling: u64) {
        self.ladder.climb(turn.percent(60), &mut self.library);
        // Short turns are left to the proofs that can be checked.
        if turn.ticks > 2 * MILLION {
            self.ladder.sweep_strips(turn.percent(40), &mut self.library);
        }
        if turn.budget.exhausted() && self.packed == self.library.version {
            return;
        }
        if std::mem::replace(&mut self.packed, self.library.version) != self.library.version {
            apply_lemmas(&self.library, self.instance.task, &mut self.bounds);
        }
        let (Some(covering), Some(_)) = (&self.instance.covering, &self.prover) else { return };
        if self.bounds.best.value == ceiling || turn.budget.exhausted() {
            return;
        }
        self.boxed.retain(|weights| !weights.program.settled);
        if self.boxed.is_empty() && std::mem::replace(&mut self.weighed, self.packed) != self.packed {
            self.boxed.extend(
                [Trust::Checkable, Trust::Any]
                    .into_iter()
                    .filter_map(|trust| BoxWeights::new(covering, &self.library, trust)),
            );
        }
        for weights in &mut self.boxed {
            weights.advance(covering, &mut self.bounds, &mut turn.percent(15).meter());
        }
    }

    /// About the ticks that the prover needs to prove `ceiling`. `None` while a sweep may end sooner.
    pub fn forecast(&self, ceiling: u64) -> Option<f64> {
        let is_sweeping = matches!(self.sweeping, Sweeping::Valuing(_) | Sweeping::Tracing(_));
        let prover = self.prover.as_ref().filter(|prover| !prover.engine.is_recording());
        prover.filter(|_| !is_sweeping && self.strip.is_none()).map(|prover| prover.engine.forecast(ceiling))
    }

    /// Gives one turn to the board itself. Returns an optimal board if it comes upon one.
    pub fn advance_board(&mut self, turn: Turn, ceiling: u64) -> Option<Draft> {
        if let Some(strip) = &mut self.strip {
            match strip.advance(&mut turn.percent(Self::SWEEP_SHARE).meter(), turn.budget.memory() / 2) {
                Ok(Some(board)) => {
                    self.bounds.offer(Bound::searched(&self.instance.task.shape, board.removed, SWEEP));
                    self.strip = None;
                    return Some(board);
                }
                Ok(None) => {}
                Err(()) => self.strip = None,
            }
        }
        self.prove(turn, ceiling).map(|holes| Draft::listed(holes.into_iter().map(|hole| hole as usize)))
    }

    fn prove(&mut self, turn: Turn, ceiling: u64) -> Option<Vec<u32>> {
        // A tree grows with the gap above the linear program, and a sweep with the width alone.
        let tree_first = self.prover.as_ref().is_some_and(|prover| prover.engine.is_within_reach(ceiling))
            && self.instance.task.likely_states() > Self::INSTANT_STATES;
        let sweeping = matches!(self.sweeping, Sweeping::Valuing(_) | Sweeping::Tracing(_));
        let share = if sweeping && !tree_first && self.instance.task.has_crystals() { Self::SIDE_SHARE } else { 100 };
        let sweep_share = if tree_first { Self::SIDE_SWEEP_SHARE } else { Self::SWEEP_SHARE };
        let found =
            self.prover.as_mut().and_then(|prover| prover.advance(turn.percent(share), &mut self.bounds, ceiling));
        if found.is_some() || self.bounds.best.value == ceiling {
            return found;
        }
        let memory = turn.budget.memory() / 8 * 5;
        let (next, board) = match std::mem::replace(&mut self.sweeping, Sweeping::Over) {
            Sweeping::NotBegun => {
                (self.instance.plan(memory).map(|plan| Sweeping::Valuing(<dyn Sweep>::new(plan, Tally::Fewest))), None)
            }
            Sweeping::Valuing(mut sweep) => {
                match (sweep.advance(turn.percent(sweep_share), memory), sweep.result(), sweep.fewest().last()) {
                    (Ok(()), Some(_), Some(&fewest)) => {
                        self.bounds.offer(Bound::searched(&self.instance.task.shape, fewest, SWEEP));
                        let plan = (fewest < ceiling).then(|| self.instance.plan(memory)).flatten();
                        (plan.map(|plan| Sweeping::Tracing(<dyn Diagram>::new(plan))), None)
                    }
                    (outcome, ..) => (outcome.ok().map(|()| Sweeping::Valuing(sweep)), None),
                }
            }
            Sweeping::Tracing(mut diagram) => match diagram.advance(&mut turn.percent(sweep_share).meter(), memory) {
                Ok(None) => (Some(Sweeping::Tracing(diagram)), None),
                boards => (None, boards.ok().flatten().and_then(|mut boards| boards.next())),
            },
            Sweeping::Over => (None, None),
        };
        self.sweeping = next.unwrap_or(Sweeping::Over);
        board.zip(self.instance.grid.as_ref()).map(|(variables, grid)| grid.stones_of(&variables))
    }

    /// Once a search has settled the board, gives a turn to a certificate that can be checked. Says whether more would help.
    pub fn certify(&mut self, turn: Turn) -> bool {
        let best = self.bounds.best.value;
        let Some(prover) =
            self.prover.as_mut().filter(|prover| prover.engine.is_recording() && self.bounds.best.searched)
        else {
            return false;
        };
        prover.advance(turn, &mut self.bounds, best);
        true
    }
}
