//! Frontier dynamic programming on the whole board: one pass for the optimum, and if no board so far reaches it, one for a board.

use std::sync::Arc;

use linefree_cover::Client;
use linefree_cover::frontier_dp::{Diagram, OutOfMemory, Plan, Sweep, Tally};
use linefree_run::engine::{Engine, Share, Standings};
use linefree_run::meter::Turn;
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
}

enum Stage {
    NotBegun,
    Valuing(Box<dyn Sweep>),
    Tracing(Box<dyn Diagram>),
    Over,
}

impl BoardSweep {
    pub fn new(covering: Arc<Covering>, setup: &Setup) -> Self {
        Self { covering, is_alone: setup.purpose == Purpose::Replay, stage: Stage::NotBegun }
    }

    /// Beside other engines, it does not try what is unlikely to fit.
    fn plan(&self, memory: usize) -> Result<Plan, OutOfMemory> {
        if self.is_alone { self.covering.plan() } else { self.covering.plan_within(memory) }.ok_or(OutOfMemory)
    }

    fn next_stage(&mut self, turn: Turn, memory: usize, proving: &mut Proving) -> Result<Stage, OutOfMemory> {
        Ok(match std::mem::replace(&mut self.stage, Stage::Over) {
            Stage::NotBegun => Stage::Valuing(<dyn Sweep>::new(self.plan(memory)?, Tally::Fewest)),
            Stage::Valuing(mut sweep) => {
                sweep.advance(turn, memory)?;
                if sweep.result().is_none() {
                    if self.is_alone {
                        turn.budget.report(sweep.progress());
                    }
                    return Ok(Stage::Valuing(sweep));
                }
                proving.offer_optimum(sweep.fewest().last().copied().unwrap_or(0), SWEEP);
                drop(sweep);
                if proving.is_settled() { Stage::Over } else { Stage::Tracing(<dyn Diagram>::new(self.plan(memory)?)) }
            }
            Stage::Tracing(mut diagram) => {
                let Some(mut boards) = diagram.advance(&mut turn.meter(), memory)? else {
                    return Ok(Stage::Tracing(diagram));
                };
                boards.next().inspect(|removed| proving.offer_optimal(removed));
                Stage::Over
            }
            Stage::Over => Stage::Over,
        })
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
        self.stage = self.next_stage(turn, memory, proving).map_err(|OutOfMemory| too_wide(memory))?;
        if !matches!(self.stage, Stage::Over) {
            proving.sweep_states = Some(self.covering.grid.task.likely_states());
        }
        Ok(())
    }
}

pub(super) fn too_wide(memory: usize) -> Error {
    Error::TooLarge(format!("its states pass the memory limit of {} MB", memory / 1_000_000))
}
