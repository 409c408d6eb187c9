//! Frontier dynamic programming on the whole board: one pass for the optimum, and if no board so far reaches it, one for a board.

use std::sync::Arc;

use linefree_cover::Client;
use linefree_cover::frontier_dp::{Diagram, Plan, Sweep, Tally};
use linefree_run::engine::{Engine, Share, Standings};
use linefree_run::meter::Turn;
use linefree_run::notebook::{Ending, Notes, Snapshot};
use linefree_run::{Error, Result, Spending};

use super::proving::Proving;
use super::setup::{Purpose, Setup};
use crate::covering::Covering;

/// What a certificate calls frontier dynamic programming.
pub const SWEEP: &str = "sweep";

/// A sweep that is likely to end first gets several turns' worth, since it shows nothing until then.
pub(super) const FIRST: Share = Share::Proving(300);
const BESIDE_A_TREE: Share = Share::Proving(25);

pub struct BoardSweep {
    covering: Arc<Covering>,
    is_alone: bool,
    stage: Stage,
    notes: Notes,
}

enum Stage {
    NotBegun,
    Valuing(Snapshot<dyn Sweep>),
    Tracing(Snapshot<dyn Diagram>),
    Over,
}

impl BoardSweep {
    pub fn new(covering: Arc<Covering>, setup: &Setup) -> Self {
        Self {
            covering,
            is_alone: setup.purpose == Purpose::Replay,
            stage: Stage::NotBegun,
            notes: setup.notes.clone(),
        }
    }

    /// Beside other engines, it does not try what is unlikely to fit.
    fn plan(&self, memory: usize) -> Result<Plan> {
        if self.is_alone { self.covering.plan() } else { self.covering.plan_within(memory) }
            .ok_or_else(|| too_wide(memory))
    }

    fn next_stage(&mut self, turn: Turn, memory: usize, proving: &mut Proving) -> Result<Stage> {
        Ok(match std::mem::replace(&mut self.stage, Stage::Over) {
            Stage::NotBegun => match self.notes.fact(SWEEP)? {
                Some(optimum) => self.after_valuing(optimum, memory, proving)?,
                None => {
                    let sweep = <dyn Sweep>::new(self.plan(memory)?, Tally::Fewest);
                    Stage::Valuing(Snapshot::new(sweep, &self.notes, Ending::SWEEP))
                }
            },
            Stage::Valuing(mut sweep) => {
                let advanced = sweep.advance(turn.budget, |sweep| sweep.advance(turn, memory))?;
                advanced.transpose().map_err(|_| too_wide(memory))?;
                if sweep.engine.result().is_none() {
                    if self.is_alone {
                        turn.budget.report(sweep.engine.progress());
                    }
                    return Ok(Stage::Valuing(sweep));
                }
                let optimum = sweep.engine.fewest().last().copied().unwrap_or(0);
                drop(sweep);
                // The second pass takes over the snapshot's file.
                self.notes.set_fact(SWEEP, &optimum);
                self.notes.save();
                self.after_valuing(optimum, memory, proving)?
            }
            Stage::Tracing(mut diagram) => {
                let advanced = diagram.advance(turn.budget, |diagram| diagram.advance(&mut turn.meter(), memory))?;
                let Some(mut boards) = advanced.transpose().map_err(|_| too_wide(memory))?.flatten() else {
                    return Ok(Stage::Tracing(diagram));
                };
                boards.next().inspect(|removed| proving.offer_optimal(removed));
                Stage::Over
            }
            Stage::Over => Stage::Over,
        })
    }

    fn after_valuing(&self, optimum: u64, memory: usize, proving: &mut Proving) -> Result<Stage> {
        proving.offer_optimum(optimum, SWEEP);
        if proving.is_settled() {
            return Ok(Stage::Over);
        }
        Ok(Stage::Tracing(Snapshot::new(<dyn Diagram>::new(self.plan(memory)?), &self.notes, Ending::SWEEP)))
    }
}

impl Engine<Proving> for BoardSweep {
    fn share(&self, proving: &Proving) -> Option<Share> {
        let has_work = !proving.is_settled() && !matches!(self.stage, Stage::Over);
        has_work.then(|| if proving.is_sweep_first() { FIRST } else { BESIDE_A_TREE })
    }

    fn advance(&mut self, turn: Turn, proving: &mut Proving) -> Result<()> {
        let memory = if self.is_alone { turn.budget.memory() } else { turn.budget.memory() / 8 * 5 };
        proving.sweep_states = None;
        self.stage = self.next_stage(turn, memory, proving)?;
        if !matches!(self.stage, Stage::Over) {
            proving.sweep_states = Some(self.covering.grid.task.likely_states());
        }
        Ok(())
    }

    fn pause(&mut self) {
        match &mut self.stage {
            Stage::Valuing(sweep) => sweep.pause(),
            Stage::Tracing(diagram) => diagram.pause(),
            Stage::NotBegun | Stage::Over => {}
        }
    }
}

pub(super) fn too_wide(memory: usize) -> Error {
    Error::TooLarge(format!("its states pass the memory limit of {} MB", memory / 1_000_000))
}
