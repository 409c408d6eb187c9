//! Branch and bound: is there a solution that costs less than `target`?
//!
//! A node removes every stone that is the last hope of a row, and then looks for weights that
//! rule the node out. Failing that, it splits on a cell, and `lex_leader` drops the boards that have an image elsewhere in the tree.
//!
//! A tree that is recorded becomes a certificate. One that is not may also decide, without a split,
//! each cell whose other assignment the weights already rule out.

use std::sync::Arc;

use itertools::Itertools;

use super::lex_leader::LexLeader;
use crate::cover::lp::{Assignment, Point, Relaxation};
use crate::cover::model::{Cover, System};
use crate::run::meter::Meter;

/// A node of a recorded tree, in the engine's own numbers.
pub enum Record {
    Split { cell: u32, symmetries: Vec<u32> },
    Leaf { denominator: u32, weights: Vec<u32> },
}

#[derive(Clone)]
pub struct Node {
    pub assignments: Vec<Assignment>,
    live: Vec<u32>,
    pub point: Point,
    /// How often a batch has put it back for more passes.
    pub retries: u8,
    pub leader: LexLeader,
    /// The rows that forced a removal, each with its cost.
    forcing: Vec<(u32, u32)>,
    /// The way from the root: `true` for "kept". Sorting by it puts a tree in the order of a certificate.
    path: Vec<bool>,
}

impl Node {
    fn cost(&self, system: &System) -> u64 {
        let removed = self.assignments.iter().zip(&system.costs).filter(|cell| *cell.0 == Assignment::Removed);
        removed.map(|(_, &cost)| u64::from(cost)).sum()
    }

    pub fn removed(&self) -> Vec<u32> {
        (0..self.assignments.len() as u32)
            .filter(|&cell| self.assignments[cell as usize] == Assignment::Removed)
            .collect()
    }
}

/// The decision problem that all the nodes of a search share.
pub struct Decision {
    pub cover: Arc<Cover>,
    /// A group of symmetries of the problem, as the images of the cells.
    pub symmetries: Vec<Vec<u32>>,
    pub target: u64,
    pub recorded: bool,
}

impl Decision {
    pub fn root(&self, point: Point) -> Node {
        let assignments = self
            .cover
            .through
            .iter()
            .map(|rows| if rows.is_empty() { Assignment::Kept } else { Assignment::Open })
            .collect();
        let (live, leader) = ((0..self.cover.rows.len() as u32).collect(), LexLeader::new(&self.symmetries));
        Node { assignments, live, point, retries: 0, leader, forcing: vec![], path: vec![] }
    }

    pub fn node_bytes(&self) -> usize {
        9 * self.cover.variables() + 8 * self.cover.rows.len() + 8 * self.symmetries.len() + 300
    }
}

/// One thread's part of a search.
pub struct Explorer {
    relaxation: Relaxation,
    pub stack: Vec<Node>,
    pub records: Vec<(Vec<bool>, Record)>,
    urgencies: Vec<f32>,
}

impl Explorer {
    /// The passes of the relaxation at a node that it does not close.
    const PASSES: std::ops::RangeInclusive<usize> = 10..=80;

    pub fn new(stack: Vec<Node>) -> Self {
        Self { relaxation: Relaxation::new(), stack, records: vec![], urgencies: vec![] }
    }

    /// Settles or splits the node on top of the stack. Returns its board, if it is one below the target.
    pub fn step(&mut self, decision: &Decision, meter: &mut Meter) -> Option<Vec<u32>> {
        let mut node = self.stack.pop()?;
        let system = &*decision.cover;
        if let Err(row) = propagate(system, &mut node) {
            let mut weights = vec![0; system.rows.len()];
            weights[row as usize] = decision.target as u32;
            self.record(decision, &node, Record::Leaf { denominator: 1, weights });
            return None;
        }
        // The node is closed if the open cells must cost `missing` more.
        let missing = decision.target as i64 - node.cost(system) as i64;
        if missing <= 0 {
            self.record_leaf(decision, &node, 1, vec![0; system.rows.len()]);
            return None;
        }
        self.relaxation.load(system, &node.assignments, &mut node.live, &node.point);
        if node.live.is_empty() {
            return Some(node.removed());
        }
        let room = self.tighten(missing, meter);
        if room < 0.0 && !decision.recorded {
            return None;
        }
        if room < 0.0
            && let Some((denominator, weights)) = self.relaxation.certify(missing, system.rows.len())
        {
            self.record_leaf(decision, &node, denominator, weights);
            return None;
        }
        self.relaxation.store(&mut node.point);
        if !decision.recorded {
            for (assignment, &slack) in node.assignments.iter_mut().zip(&self.relaxation.slacks) {
                if *assignment == Assignment::Open && slack.abs() > room {
                    *assignment = if slack > 0.0 { Assignment::Kept } else { Assignment::Removed };
                }
            }
        }
        match self.choose(&node) {
            Some(cell) => self.split(decision, node, cell),
            None => self.stack.push(node),
        }
        None
    }

    /// Improves the weights for as long as that looks likely to close the node. Returns what they still lack.
    fn tighten(&mut self, missing: i64, meter: &mut Meter) -> f64 {
        let allowed = (missing - 1) as f32;
        let mut passes = 0;
        while passes < *Self::PASSES.end() {
            passes += 1;
            let (bound, cost) = self.relaxation.pass();
            if bound > allowed + 0.01 || (passes >= *Self::PASSES.start() && cost.max(bound) < allowed - 0.1) {
                break;
            }
        }
        meter.spend(1000 + (passes + 12) * self.relaxation.entries() * 2);
        f64::from(allowed) - self.relaxation.bound()
    }

    /// The open cell that is most in doubt and in the most nearly complete rows.
    fn choose(&mut self, node: &Node) -> Option<u32> {
        self.urgencies.clear();
        self.urgencies.resize(node.assignments.len(), 0.0);
        for (_, cells, _, weight) in self.relaxation.rows() {
            let urgency = (3.0 + weight) / cells.len() as f32;
            cells.iter().for_each(|&cell| self.urgencies[usize::from(cell)] += urgency);
        }
        let primal = self.relaxation.primal();
        let score = |cell: usize| self.urgencies[cell] * (0.02 + primal[cell] * (1.0 - primal[cell]));
        let open = (0..node.assignments.len())
            .filter(|&cell| node.assignments[cell] == Assignment::Open && self.urgencies[cell] > 0.0);
        open.map(|cell| (cell as u32, score(cell))).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(cell, _)| cell)
    }

    pub fn split(&mut self, decision: &Decision, mut removed: Node, cell: u32) {
        let (mut kept, symmetries) = (removed.clone(), &decision.symmetries);
        if decision.recorded {
            // A certificate has a word only for keeping a whole orbit.
            let image = |&symmetry: &u32| symmetries[symmetry as usize][cell as usize];
            let orbit = removed.leader.tied().filter(|symmetry| image(symmetry) != cell).unique_by(image).collect();
            self.record(decision, &removed, Record::Split { cell, symmetries: orbit });
            removed.leader.stabilize(cell, symmetries);
            kept.path.push(true);
            removed.path.push(false);
        }
        for (mut node, assignment) in [(kept, Assignment::Kept), (removed, Assignment::Removed)] {
            node.assignments[cell as usize] = assignment;
            if node.leader.follow(cell, symmetries, &mut node.assignments) {
                self.stack.push(node);
            }
        }
    }

    /// The checker does not propagate, so each row that forced a removal gets a whole weight.
    fn record_leaf(&mut self, decision: &Decision, node: &Node, denominator: u32, mut weights: Vec<u32>) {
        node.forcing.iter().for_each(|&(row, cost)| weights[row as usize] = denominator * cost);
        self.record(decision, node, Record::Leaf { denominator, weights });
    }

    fn record(&mut self, decision: &Decision, node: &Node, record: Record) {
        if decision.recorded {
            self.records.push((node.path.clone(), record));
        }
    }
}

/// Removes each stone that is the last open cell of a clause. Fails with a row that has too few left.
fn propagate(system: &System, node: &mut Node) -> Result<(), u32> {
    for &row in &node.live {
        let mut left =
            system.rows.get(row as usize).iter().filter(|&&cell| node.assignments[cell as usize] != Assignment::Kept);
        let count = left.clone().count();
        if count < system.needs[row as usize] as usize {
            return Err(row);
        } else if count == 1
            && let Some(&last) = left.next()
            && std::mem::replace(&mut node.assignments[last as usize], Assignment::Removed) == Assignment::Open
        {
            node.forcing.push((row, system.costs[last as usize]));
        }
    }
    Ok(())
}
