//! The engines' prover on one board: it is told the board's symmetries, and its evidence becomes certificates.

use std::sync::Arc;

use linefree_cover::branch::Record;
use linefree_cover::{Client, Evidence, Prover, Trust};
use linefree_model::stones::{Mirror, Proof, Step};
use linefree_run::meter::Turn;

use super::evidence::{Bound, Bounds};
use crate::covering::Covering;
use crate::symmetries;

pub struct BoardProver {
    covering: Arc<Covering>,
    pub engine: Prover,
    mirrors: Vec<(Mirror, Vec<u32>)>,
}

impl BoardProver {
    pub fn new(covering: Arc<Covering>, most_cases: usize) -> Self {
        let (grid, mut mirrors) = (&covering.grid, vec![]);
        let mut engine = Prover::new(covering.cover.clone(), most_cases);
        if !grid.task.keeps_most_stones() {
            engine.add_rivals(
                |variable| grid.ring(variable),
                &mut Board { covering: &covering, mirrors: &mut mirrors, bounds: &mut Bounds::zero(&grid.shape) },
            );
        }
        Self { covering, engine, mirrors }
    }

    /// Works for one turn, up to a bound of `ceiling`. Returns an optimal board if it comes upon one below that.
    pub fn advance(&mut self, turn: Turn, bounds: &mut Bounds, ceiling: u64) -> Option<Vec<u32>> {
        let mut board = Board { covering: &self.covering, mirrors: &mut self.mirrors, bounds };
        self.engine.advance(turn, &mut board, ceiling).map(|variables| self.covering.grid.stones_of(&variables))
    }
}

struct Board<'a> {
    covering: &'a Covering,
    mirrors: &'a mut Vec<(Mirror, Vec<u32>)>,
    bounds: &'a mut Bounds,
}

impl Client for Board<'_> {
    fn bound(&self, trust: Trust) -> u64 {
        self.bounds.get(trust).value
    }

    fn offer(&mut self, bound: u64, evidence: Evidence) {
        let proof = match evidence {
            Evidence::Weights { denominator, weights } => {
                let rows = (0..self.covering.named_rows()).filter(|&row| weights[row] > 0);
                let (parts, weights) = rows.map(|row| (self.covering.part(row), weights[row])).unzip();
                Proof::Weighted { denominator, parts, weights }
            }
            Evidence::Cases(records) => self.branching(records),
            Evidence::Search(method) => Proof::Search(method.into()),
        };
        self.bounds.offer(Bound::new(&self.covering.grid.shape, bound, proof, vec![]));
    }

    fn symmetries(&mut self, recorded: bool) -> Vec<Vec<u32>> {
        let grid = &self.covering.grid;
        if self.mirrors.is_empty() {
            *self.mirrors = symmetries::mirrors(grid);
        }
        if recorded {
            self.mirrors.iter().map(|(_, images)| images.clone()).collect()
        } else {
            symmetries::with_shifts(grid, self.mirrors)
        }
    }
}

impl Board<'_> {
    fn branching(&self, records: Vec<Record>) -> Proof {
        let (grid, rows) = (&self.covering.grid, self.covering.named_rows());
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
        let parts = (0..rows).map(|row| self.covering.part(row)).collect();
        Proof::Branching { parts, steps: records.into_iter().map(step).collect() }
    }
}
