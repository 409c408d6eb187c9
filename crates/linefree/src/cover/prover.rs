//! Raising the bound of one cover by one at a time: first by weights alone, then by trees that
//! are recorded as certificates, and, once those grow too large, by trees that are only searched.
//!
//! Each step costs several times the one before, so little is lost by not aiming at the optimum at once, and whenever
//! time runs out there is a bound to show. Where the linear program is weak, a Russian doll search does better. Both
//! grow steadily enough to forecast their ends, and the one that will end first gets most of the time.

use std::sync::Arc;

use super::branch::{CaseTree, Decision, Outcome, Record};
use super::doll::Dolls;
use super::lp::Program;
use super::model::Cover;
use crate::run::meter::Turn;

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
    fn offer(&mut self, bound: u64, evidence: Evidence);
    /// A group of symmetries of the cover, as images of its variables. A recorded tree names them by their positions.
    fn symmetries(&mut self, recorded: bool) -> Vec<Vec<u32>>;
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Recording,
    Searching,
    Spent,
}

pub struct Prover {
    cover: Arc<Cover>,
    program: Program,
    tree: Option<CaseTree>,
    stage: Stage,
    most_cases: usize,
    /// The target and the ticks of each tree that is finished.
    history: Vec<(u64, u64)>,
    dolls: Option<Box<dyn Dolls>>,
}

impl Prover {
    /// Past this much above the linear program, a tree would outlast anyone's patience.
    const REACH: f64 = 20.0;
    /// Up to this much above it, a tree takes seconds.
    const SHORT_REACH: f64 = 9.0;
    const MAX_TREE_CELLS: usize = 4096;
    /// A case has a weight for each row, so past this many rows a cover gets fewer cases.
    const USUAL_ROWS: usize = 600;
    /// The percent of a turn for the search that is forecast to end later, in case the forecast is wrong.
    const HEDGE: u64 = 8;

    pub fn new(cover: Arc<Cover>, most_cases: usize) -> Self {
        let stage = if cover.variables() <= Self::MAX_TREE_CELLS { Stage::Recording } else { Stage::Spent };
        let most_cases = most_cases.min(most_cases.saturating_mul(Self::USUAL_ROWS) / cover.rows.len().max(1));
        Self { program: Program::new(&cover), cover, tree: None, stage, most_cases, history: vec![], dolls: None }
    }

    /// Lets a Russian doll search compete, if the cover is small enough. It takes the variables from the last to the first.
    pub fn with_dolls(self) -> Self {
        Self { dolls: <dyn Dolls>::new(&self.cover), ..self }
    }

    /// Whether a tree is likely to prove `ceiling` in seconds.
    pub fn is_within_reach(&self, ceiling: u64) -> bool {
        self.stage != Stage::Spent && ceiling as f64 <= self.program.value + Self::SHORT_REACH
    }

    pub fn is_recording(&self) -> bool {
        !self.program.settled || self.stage == Stage::Recording
    }

    /// About the ticks, on all threads together, that proving `ceiling` will take.
    pub fn forecast(&self, ceiling: u64) -> f64 {
        self.tree_forecast(ceiling).min(self.dolls.as_ref().map_or(f64::INFINITY, |dolls| dolls.forecast()))
    }

    fn tree_forecast(&self, ceiling: u64) -> f64 {
        /// What each further step costs, as a multiple, until it has been measured; and the least that is believed.
        const USUAL_GROWTH: f64 = 4.0;
        const LEAST_GROWTH: f64 = 2.5;
        let growth = match self.history[..] {
            _ if self.stage == Stage::Spent => return f64::INFINITY,
            [.., (low, cheap), _, (high, dear)] if high > low => {
                (dear as f64 / cheap as f64).powf(1.0 / (high - low) as f64).max(LEAST_GROWTH)
            }
            _ => USUAL_GROWTH,
        };
        let running = self.tree.iter().map(|tree| (tree.decision.target, 2 * tree.spent));
        let known = self.history.last().copied().into_iter().chain(running);
        known
            .map(|(target, ticks)| ticks as f64 * growth.powi(ceiling.saturating_sub(target).min(1000) as i32))
            .fold(0.0, f64::max)
    }

    /// Works for one turn, up to a bound of `ceiling`. Returns an optimal solution if it comes upon one below that.
    pub fn advance(&mut self, turn: Turn, client: &mut dyn Client, ceiling: u64) -> Option<Vec<u32>> {
        let of_trees = match &self.dolls {
            Some(_) if client.bound(Trust::Any) >= ceiling => 100,
            Some(_) if self.is_recording() => 50,
            Some(dolls) if dolls.forecast() < self.tree_forecast(ceiling) => Self::HEDGE,
            Some(_) => 100 - Self::HEDGE,
            None => 100,
        };
        let found = self.grow_trees(turn.percent(of_trees), client, ceiling);
        let Some(dolls) = self.dolls.as_mut().filter(|_| found.is_none() && client.bound(Trust::Any) < ceiling) else {
            return found;
        };
        let optimal = dolls.advance(turn.percent(100 - of_trees));
        if dolls.bound() > client.bound(Trust::Any) {
            client.offer(dolls.bound(), Evidence::Search("Russian doll search"));
        }
        optimal.filter(|removed| self.cover.cost(removed) < ceiling)
    }

    fn grow_trees(&mut self, turn: Turn, client: &mut dyn Client, ceiling: u64) -> Option<Vec<u32>> {
        if !self.program.settled
            && let Some((bound, denominator, weights)) =
                self.program.advance(client.bound(Trust::Checkable), &mut turn.meter())
        {
            client.offer(bound, Evidence::Weights { denominator, weights });
        }
        while self.program.settled && self.stage != Stage::Spent {
            let recorded = self.stage == Stage::Recording;
            let target = 1 + client.bound(if recorded { Trust::Checkable } else { Trust::Any });
            if target > ceiling {
                return None;
            }
            let dearest = f64::from(self.cover.costs.iter().copied().max().unwrap_or(1));
            let outcome = if target as f64 > self.program.value + Self::REACH * dearest {
                Outcome::TooLarge
            } else {
                let current = self.tree.take().filter(|tree| tree.decision.target == target);
                let tree = current.unwrap_or_else(|| {
                    let symmetries = client.symmetries(recorded);
                    let decision = Decision { cover: self.cover.clone(), symmetries, target, recorded };
                    let root = decision.root(self.program.point());
                    CaseTree::new(decision, root, self.most_cases)
                });
                self.tree.insert(tree).advance(turn)?
            };
            let spent = self.tree.take().map_or(0, |tree| tree.spent);
            match outcome {
                Outcome::Board(board) => return Some(board),
                Outcome::TooLarge => self.stage = if recorded { Stage::Searching } else { Stage::Spent },
                Outcome::Refuted(records) => {
                    self.history.push((target, spent.max(1)));
                    client.offer(
                        target,
                        if recorded { Evidence::Cases(records) } else { Evidence::Search("branch and bound") },
                    );
                }
            }
        }
        None
    }
}
