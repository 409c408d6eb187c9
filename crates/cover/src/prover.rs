//! Raising the bound of one cover by one at a time: first by weights alone, then by trees that
//! are recorded as certificates, and, once those grow too large, by trees that are checked as they grow, and forgotten.
//!
//! Each step costs several times the one before, so little is lost by not aiming at the optimum at once, and whenever
//! time runs out there is a bound to show. Where the linear program is weak, the searches of `keep` do better. Each
//! forecasts its own end, and the one that will end first gets most of the time.

use std::sync::Arc;

use itertools::Itertools;
use linefree_model::cover::Outline;
use linefree_run::meter::{MILLION, Turn};
use linefree_run::notebook::{SharedNotebook, tree_name};

use super::branch::{CaseTree, Decision, Outcome, Record};
use super::forecast::Growth;
use super::keep::{self, KeepSearch};
use super::lp::Program;
use super::model::Cover;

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
    growth: Growth,
    rivals: Vec<Box<dyn KeepSearch>>,
    /// Where to keep the closed cases of its trees, and the name of this cover there.
    pub notes: Option<(SharedNotebook, String)>,
}

impl Prover {
    /// What a certificate calls a tree that was not recorded.
    pub const TREES: &str = "branch and bound";
    /// The ticks of a tree that is quicker to search again than to keep.
    const WORTH_NOTING: u64 = 50 * MILLION;
    /// Past this much above the linear program, only trees that have come so far by themselves go on.
    pub const REACH: f64 = 20.0;
    /// Up to this much above it, a tree takes seconds.
    const SHORT_REACH: f64 = 9.0;
    /// A case has a weight for each row, so past this many rows a cover gets fewer cases.
    const USUAL_ROWS: usize = 600;
    /// The percent of a turn for each search that is forecast to end later, in case the forecast is wrong.
    const HEDGE: u64 = 8;
    /// One that is forecast to take this many times as long gets the least.
    const HOPELESS: f64 = 30.0;

    pub fn new(cover: Arc<Cover>, most_cases: usize) -> Self {
        let stage = if cover.variables() <= Outline::MAX_DEPTH { Stage::Recording } else { Stage::Spent };
        let most_cases = most_cases.min(most_cases.saturating_mul(Self::USUAL_ROWS) / cover.rows.len().max(1));
        Self {
            program: Program::new(&cover),
            cover,
            tree: None,
            stage,
            most_cases,
            growth: Growth::default(),
            rivals: vec![],
            notes: None,
        }
    }

    /// Lets the searches of `keep` compete, if the cover is small enough. The variables that exclude most should rank first.
    pub fn add_rivals(&mut self, rank: impl Fn(u32) -> usize, client: &mut dyn Client) {
        self.rivals = keep::searches(&self.cover, rank, || client.symmetries(false));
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
        self.forecasts(ceiling).fold(f64::INFINITY, f64::min)
    }

    /// That of the trees, and then of each rival.
    fn forecasts(&self, ceiling: u64) -> impl Iterator<Item = f64> {
        let running = self.tree.as_ref().map(|tree| (tree.decision.target(), tree.spent));
        let of_trees = if self.stage == Stage::Spent { f64::INFINITY } else { self.growth.forecast(running, ceiling) };
        std::iter::once(of_trees).chain(self.rivals.iter().map(|rival| rival.forecast()))
    }

    /// Works for one turn, up to a bound of `ceiling`. Returns an optimal solution if it comes upon one below that.
    pub fn advance(&mut self, turn: Turn, client: &mut dyn Client, ceiling: u64) -> Option<Vec<u32>> {
        let rivals = if client.bound(Trust::Any) < ceiling { self.rivals.len() as u64 } else { 0 };
        let (forecasts, recording) = (self.forecasts(ceiling).collect_vec(), self.is_recording());
        let soonest = forecasts.iter().copied().fold(f64::INFINITY, f64::min);
        let share = |search: usize| match forecasts[search] / soonest {
            _ if recording || rivals == 0 => turn.percent(100 / (1 + rivals)),
            Self::HOPELESS.. => turn.percent(1),
            _ if forecasts.iter().position(|&ticks| ticks == soonest) == Some(search) => turn,
            _ => turn.percent(Self::HEDGE),
        };
        let mut found = self.grow_trees(share(0), client, ceiling);
        for (search, rival) in (1..).zip(&mut self.rivals) {
            if found.is_none() && client.bound(Trust::Any) < ceiling {
                found = rival.advance(share(search), ceiling);
                if rival.bound() > client.bound(Trust::Any) {
                    client.offer(rival.bound(), Evidence::Search(rival.name()));
                }
            }
        }
        found.filter(|removed| self.cover.cost(removed) < ceiling)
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
            let is_far = target as f64 > self.program.value + Self::REACH * dearest;
            let next_stage = if recorded { Stage::Searching } else { Stage::Spent };
            if is_far
                && !self.growth.has_proved(target - 1)
                && [target - 1, target].map(|bound| self.noted(bound)) == [Outline::Open, Outline::Open]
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
                    client
                        .offer(target, if recorded { Evidence::Cases(records) } else { Evidence::Search(Self::TREES) });
                }
                Some(_) => self.stage = next_stage,
            }
        }
        None
    }

    fn plant(&self, symmetries: Vec<Vec<u32>>, target: u64, recorded: bool) -> CaseTree {
        let mut decision = Decision::new(self.cover.clone(), symmetries, target, recorded);
        let mut open = if recorded { Outline::Open } else { self.noted(target) }.open_cases(&[]);
        open.reverse();
        let open = decision.restart(&open, &self.program.point()).unwrap_or_default();
        CaseTree::new(decision, open, self.most_cases)
    }

    /// What the notebook has of the tree for this bound.
    fn noted(&self, bound: u64) -> Outline {
        let noted =
            |(notebook, board): &(SharedNotebook, String)| notebook.lock().cases(&tree_name(board, bound)).clone();
        self.notes.as_ref().map(noted).unwrap_or_default()
    }

    fn note(&self, CaseTree { decision, spent, .. }: &CaseTree) {
        if let Some((notebook, board)) =
            self.notes.as_ref().filter(|_| !decision.recorded && *spent > Self::WORTH_NOTING)
        {
            notebook.lock().add_cases(&tree_name(board, decision.target()), decision.tree.outline());
        }
    }

    /// Whether the checker has closed every case, in this run or an earlier one.
    fn is_closed(&self, CaseTree { decision, .. }: &CaseTree) -> bool {
        let mut outline = self.noted(decision.target());
        outline.add(decision.tree.outline());
        outline == Outline::Closed
    }
}
