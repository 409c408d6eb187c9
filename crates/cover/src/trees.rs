//! Raising the bound of one cover by one at a time: first by weights alone, then by trees that
//! are recorded as certificates, and, once those grow too large, by trees that are checked as they grow, and forgotten.
//!
//! Each step costs several times the one before, so little is lost by not aiming at the optimum at once, and whenever
//! time runs out there is a bound to show.

use std::sync::Arc;

use linefree_model::cover::Outline;
use linefree_run::Result;
use linefree_run::engine::{Engine, Forecast, Share};
use linefree_run::meter::{MILLION, Turn};
use linefree_run::notebook::Notes;

use crate::branch::{CaseTree, Decision, Outcome};
use crate::client::{Client, Evidence, Trust};
use crate::growth::Growth;
use crate::lp::Program;
use crate::model::Cover;
use crate::watch::Watch;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Recording,
    Searching,
    Spent,
}

pub struct Trees {
    cover: Arc<Cover>,
    program: Program,
    tree: Option<CaseTree>,
    stage: Stage,
    most_cases: usize,
    growth: Growth,
    /// Where to keep the closed cases of its trees.
    notes: Notes,
}

impl<C: Client> Engine<C> for Trees {
    /// Once another search has settled the cover, it goes on for a certificate that can be checked.
    fn share(&self, client: &C) -> Option<Share> {
        let trust = if self.is_recording() { Trust::Checkable } else { Trust::Any };
        let percent = if client.bound(Trust::Any) < client.ceiling() { client.percent() } else { 100 };
        (client.bound(trust) < client.ceiling()).then_some(Share::Proving(percent))
    }

    fn forecast(&self, client: &C) -> Forecast {
        let running = self.tree.as_ref().map(|tree| (tree.decision.target(), tree.spent));
        match self.stage {
            _ if self.is_recording() => Forecast::NotYet,
            Stage::Spent => Forecast::Ticks(f64::INFINITY),
            _ => Forecast::Ticks(self.growth.forecast(running, client.ceiling())),
        }
    }

    fn advance(&mut self, turn: Turn, client: &mut C) -> Result<()> {
        if let Some(optimal) = self.grow(turn, client).filter(|removed| self.cover.cost(removed) < client.ceiling()) {
            client.offer_optimal(&optimal);
        }
        client.expect_tree(if self.stage == Stage::Spent {
            0
        } else {
            (self.program.value + Self::SHORT_REACH) as u64
        });
        Ok(())
    }
}

impl Trees {
    /// What a certificate calls a tree that was not recorded.
    pub const NAME: &str = "branch and bound";
    /// The ticks of a tree that is quicker to search again than to keep.
    const WORTH_NOTING: u64 = 50 * MILLION;
    /// Past this much above the linear program, only trees that have come so far by themselves go on.
    pub const REACH: f64 = 20.0;
    /// Up to this much above it, a tree takes seconds.
    const SHORT_REACH: f64 = 9.0;
    /// A case has a weight for each row, so past this many rows a cover gets fewer cases.
    const USUAL_ROWS: usize = 600;

    pub fn new(cover: Arc<Cover>, most_cases: usize, notes: Notes) -> Self {
        let stage = if cover.variables() <= Outline::MAX_DEPTH { Stage::Recording } else { Stage::Spent };
        let most_cases = most_cases.min(most_cases.saturating_mul(Self::USUAL_ROWS) / cover.rows.len().max(1));
        Self {
            program: Program::unloaded(&cover),
            cover,
            tree: None,
            stage,
            most_cases,
            growth: Growth::default(),
            notes,
        }
    }

    fn is_recording(&self) -> bool {
        !self.program.settled || self.stage == Stage::Recording
    }

    /// Returns an optimal solution if it comes upon one.
    fn grow(&mut self, turn: Turn, client: &mut dyn Client) -> Option<Vec<u32>> {
        self.program.load(&self.cover, &mut Watch::new(turn.budget)).ok()?;
        if !self.program.settled
            && let Some((bound, denominator, weights)) =
                self.program.advance(client.bound(Trust::Checkable), &mut turn.meter())
        {
            client.offer_bound(bound, Evidence::Weights { denominator, weights });
        }
        while self.program.settled && self.stage != Stage::Spent {
            let recorded = self.stage == Stage::Recording;
            let target = 1 + client.bound(if recorded { Trust::Checkable } else { Trust::Any });
            if target > client.ceiling() {
                return None;
            }
            let dearest = f64::from(self.cover.costs.iter().copied().max().unwrap_or(1));
            let is_far = target as f64 > self.program.value + Self::REACH * dearest;
            let next_stage = if recorded { Stage::Searching } else { Stage::Spent };
            if is_far
                && !self.growth.has_proved(target - 1)
                && [target - 1, target].map(|bound| self.notes.cases(bound)) == [Outline::Open, Outline::Open]
            {
                (self.tree, self.stage) = (None, next_stage);
                continue;
            }
            if let Some(overtaken) = self.tree.take_if(|tree| tree.decision.target() != target) {
                self.growth.abandon(overtaken.decision.target(), overtaken.spent);
            }
            let mut tree =
                self.tree.take().unwrap_or_else(|| self.plant(client.symmetries(recorded), target, recorded));
            let outcome = tree.advance(turn, turn.budget.memory() / 8);
            self.note(&tree);
            match outcome {
                None => {
                    self.tree = Some(tree);
                    return None;
                }
                Some(Outcome::Board(board)) => return Some(board),
                Some(Outcome::Exhausted(records)) if recorded || self.is_closed(&tree) => {
                    self.growth.record(target, tree.spent);
                    client.offer_bound(
                        target,
                        if recorded { Evidence::Cases(records) } else { Evidence::Search(Self::NAME) },
                    );
                }
                Some(_) => self.stage = next_stage,
            }
        }
        None
    }

    fn plant(&self, symmetries: Vec<Vec<u32>>, target: u64, recorded: bool) -> CaseTree {
        let mut decision = Decision::new(self.cover.clone(), symmetries, target, recorded);
        let mut open = if recorded { Outline::Open } else { self.notes.cases(target) }.open_cases(&[]);
        open.reverse();
        let open = decision.restart(&open, &self.program.point()).unwrap_or_default();
        CaseTree::new(decision, open, self.most_cases)
    }

    fn note(&self, CaseTree { decision, spent, .. }: &CaseTree) {
        if self.notes.are_kept() && !decision.recorded && *spent > Self::WORTH_NOTING {
            self.notes.add_cases(decision.target(), decision.tree.outline());
        }
    }

    /// Whether the checker has closed every case, in this run or an earlier one.
    fn is_closed(&self, CaseTree { decision, .. }: &CaseTree) -> bool {
        let mut outline = self.notes.cases(decision.target());
        outline.add(decision.tree.outline());
        outline == Outline::Closed
    }
}
