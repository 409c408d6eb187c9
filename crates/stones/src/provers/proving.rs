//! The standings of the provers on one board. It tells those of covers its symmetries, and makes certificates of their evidence.

use std::sync::Arc;

use linefree_cover::branch::Record;
use linefree_cover::{Client, Evidence, Trust};
use linefree_model::Shape;
use linefree_model::stones::{Mirror, Proof, Step};
use linefree_run::engine::Standings;
use linefree_run::notebook::Notes;
use linefree_run::{Budget, Error, Result};

use crate::board::Draft;
use crate::bound::{Bound, Bounds};
use crate::covering::Covering;
use crate::symmetries;

pub struct Proving {
    shape: Shape,
    /// The model, unless the board is too large for one.
    covering: Option<Arc<Covering>>,
    pub bounds: Bounds,
    /// The fewest removals that are known to be enough.
    pub ceiling: u64,
    /// The optimum and a board that reaches it, as far as a prover has come upon them.
    pub optimum: Option<u64>,
    pub optimal: Option<Draft>,
    /// What is saved after each round, where the provers run by themselves.
    pub notes: Notes,
    /// About the states of the sweep, while one is running.
    pub(super) sweep_states: Option<f64>,
    /// The highest bound that a tree is likely to prove in seconds.
    tree_reach: u64,
    mirrors: Vec<(Mirror, Vec<u32>)>,
}

impl Proving {
    pub fn new(shape: &Shape, covering: Option<Arc<Covering>>) -> Self {
        Self {
            shape: shape.clone(),
            covering,
            bounds: Bounds::zero(shape),
            ceiling: u64::MAX,
            optimum: None,
            optimal: None,
            notes: Notes::default(),
            sweep_states: None,
            tree_reach: 0,
            mirrors: vec![],
        }
    }

    pub fn covering(&self) -> Result<Arc<Covering>> {
        self.covering.clone().ok_or_else(|| Error::TooLarge(format!("a board of {} has too large a model", self.shape)))
    }

    /// The search of this name has found the optimum.
    pub fn offer_optimum(&mut self, optimum: u64, method: &str) {
        self.bounds.offer(Bound::searched(&self.shape, optimum, method));
        self.optimum = Some(optimum);
    }

    pub fn offer_optimal_board(&mut self, board: Draft) {
        self.ceiling = self.ceiling.min(board.removed);
        self.optimum = Some(board.removed);
        self.optimal = Some(board);
    }

    /// A tree grows with the gap above the linear program, and a sweep with the width alone.
    pub(super) fn is_sweep_first(&self) -> bool {
        /// A sweep with fewer states than this ends before a tree has started.
        const INSTANT_STATES: f64 = 1e4;
        self.sweep_states.is_some_and(|states| states <= INSTANT_STATES || self.ceiling > self.tree_reach)
    }

    fn model(&self) -> &Covering {
        self.covering.as_ref().expect("the engines of covers start only where there is one")
    }
}

impl Standings for Proving {
    fn is_settled(&self) -> bool {
        self.bounds.best.value >= self.ceiling
    }

    fn after_round(&mut self, _: &Budget) -> Result<()> {
        self.notes.save_if_due();
        Ok(())
    }
}

impl Client for Proving {
    fn bound(&self, trust: Trust) -> u64 {
        self.bounds.get(trust).value
    }

    fn ceiling(&self) -> u64 {
        self.ceiling
    }

    fn percent(&self) -> u64 {
        /// What is left to the others while a sweep is likely to end first.
        const BESIDE_A_SWEEP: u64 = 10;
        if self.is_sweep_first() && self.model().grid.task.has_crystals() { BESIDE_A_SWEEP } else { 100 }
    }

    fn expect_tree(&mut self, up_to: u64) {
        self.tree_reach = up_to;
    }

    fn offer_optimal(&mut self, removed: &[u32]) {
        self.offer_optimal_board(Draft::of_variables(&self.model().grid, removed));
    }

    fn offer_bound(&mut self, bound: u64, evidence: Evidence) {
        let proof = match evidence {
            Evidence::Weights { denominator, weights } => {
                let rows = (0..self.model().named_rows()).filter(|&row| weights[row] > 0);
                let (parts, weights) = rows.map(|row| (self.model().part(row), weights[row])).unzip();
                Proof::Weighted { denominator, parts, weights }
            }
            Evidence::Cases(records) => self.branching(records),
            Evidence::Search(method) => Proof::Search(method.into()),
        };
        self.bounds.offer(Bound::new(&self.shape, bound, proof, vec![]));
    }

    fn symmetries(&mut self, recorded: bool) -> Vec<Vec<u32>> {
        let grid = &self.model().grid.clone();
        if self.mirrors.is_empty() {
            self.mirrors = symmetries::mirrors(grid);
        }
        if recorded {
            self.mirrors.iter().map(|(_, images)| images.clone()).collect()
        } else {
            symmetries::with_shifts(grid, &self.mirrors)
        }
    }
}

impl Proving {
    fn branching(&self, records: Vec<Record>) -> Proof {
        let (grid, rows) = (&self.model().grid, self.model().named_rows());
        let step = |record: Record| match record {
            Record::Leaf { denominator, mut weights } => {
                weights.truncate(rows);
                Step::Leaf { denominator, weights }
            }
            Record::Split { cell, symmetries } => Step::Split {
                cell: grid.shape.cell(grid.first_cell(cell) as usize),
                mirrors: symmetries.iter().map(|&number| self.mirrors[number as usize].0.clone()).collect(),
            },
        };
        let parts = (0..rows).map(|row| self.model().part(row)).collect();
        Proof::Branching { parts, steps: records.into_iter().map(step).collect() }
    }
}
