//! Branch and bound, one node at a time, for rows of any length and need.
//!
//! A node removes every stone that is the last hope of a row, and then looks for weights that rule the node out. Failing
//! that, it splits on a cell. A tree that is recorded becomes a certificate. In one that is not, the checker also decides,
//! without a split, each cell whose other assignment the weights already rule out.

use std::sync::Arc;

use itertools::Itertools;
use linefree_model::cover::{Assignment, Case, Path};
use linefree_run::meter::Meter;

use super::decision::{Decision, Hints, Node};
use super::score;
use crate::lp::{Point, Relaxation};
use crate::model::Cover;

/// A node of a recorded tree, in the engine's own numbers.
pub enum Record {
    Split { cell: u32, symmetries: Vec<u32> },
    Leaf { denominator: u32, weights: Vec<u32> },
}

/// One thread's part of a search.
pub struct Explorer {
    relaxation: Relaxation,
    pub stack: Vec<Node>,
    /// Sorting by their paths puts them in the order of a certificate.
    pub records: Vec<(Path, Record)>,
    urgencies: Vec<f32>,
    slacks: Vec<i64>,
}

impl Explorer {
    /// The passes of the relaxation at a node that it does not close.
    const PASSES: std::ops::RangeInclusive<usize> = 10..=80;
    /// The integer weight that counts as 1.
    const WHOLE: u32 = 1 << 16;

    pub fn new(stack: Vec<Node>) -> Self {
        Self { relaxation: Relaxation::new(), stack, records: vec![], urgencies: vec![], slacks: vec![] }
    }

    /// A search whose steps give every solution that costs `optimum`, which must be the least.
    pub fn of_optima(cover: Arc<Cover>, optimum: u64) -> (Decision, Self) {
        let origin = Arc::new(Point::origin(&cover));
        let mut decision = Decision::new(cover, vec![], optimum + 1, false);
        let root = decision.tree.restart();
        // A case with a solution never closes, so the tree would remember them all.
        decision.tree.restart();
        (decision, Self::new(vec![Node::new(root, origin)]))
    }

    /// What each open node of a search for optima has decided: `x` for a removed variable, `o` for a kept one, else `.`.
    pub fn open_optima(&self) -> Vec<String> {
        let sign = |assignment: &Assignment| match assignment {
            Assignment::Removed => 'x',
            Assignment::Kept => 'o',
            Assignment::Open => '.',
        };
        self.stack.iter().map(|node| node.case.assignments().iter().map(sign).collect()).collect()
    }

    /// Goes on with those nodes alone.
    pub fn resume_optima(&mut self, decision: &mut Decision, open: &[String]) {
        let origin = Arc::new(Point::origin(&decision.cover));
        let node = |signs: &String| {
            let mut decided = signs.chars().zip(0..decision.cover.variables() as u32).filter(|(sign, _)| *sign != '.');
            let root = decision.tree.restart();
            let case = decided.try_fold(root, |case, (sign, variable)| {
                let [removed, kept] = decision.tree.split(case, variable);
                if sign == 'x' { removed } else { kept }
            });
            Some(Node::new(case?, origin.clone()))
        };
        self.stack = open.iter().filter_map(node).collect();
        decision.tree.restart();
    }

    /// Settles or splits the node on top of the stack. Returns its board, if it is one below the target.
    pub fn step(&mut self, decision: &Decision, meter: &mut Meter) -> Option<Vec<u32>> {
        let (Node { case, mut hints }, Decision { cover, tree, recorded }) = (self.stack.pop()?, decision);
        let (path, rows) = (recorded.then(|| case.path()), cover.rows.len());
        let mut case = match propagate(decision, case, &mut hints) {
            Ok(case) => case,
            Err(row) => {
                let weights = || (0..rows).map(|other| if other == row { decision.target() as u32 } else { 0 });
                self.records
                    .extend(path.map(|path| (path, Record::Leaf { denominator: 1, weights: weights().collect() })));
                return None;
            }
        };
        // The node is closed if the open cells must cost `missing` more.
        let missing = decision.target() as i64 - tree.cost(&case) as i64;
        self.relaxation.load(cover, case.assignments(), &hints.point);
        if missing > 0 && self.relaxation.rows().next().is_none() {
            return Some(Node { case, hints }.removed());
        }
        hints.gap = self.tighten(missing, meter) as f32;
        if let Some(path) = &path {
            if hints.gap < 0.0
                && let Some((denominator, mut weights)) = self.relaxation.certify(missing, rows)
            {
                // A certificate does not propagate, so each row that forced a removal gets a whole weight.
                hints.forcing.iter().for_each(|&(row, cost)| weights[row as usize] = denominator * cost);
                self.records.push((path.clone(), Record::Leaf { denominator, weights }));
                return None;
            }
        } else {
            let whole = |(row, _, _, weight): (u32, _, _, f32)| (row, (weight * Self::WHOLE as f32) as u32);
            let weights = self.relaxation.rows().map(whole).filter(|row| row.1 > 0 && missing > 0).collect_vec();
            case = tree.weigh(case, Self::WHOLE, &weights, &mut self.slacks)?;
        }
        self.relaxation.store(Arc::make_mut(&mut hints.point));
        match (self.choose(decision, &case), path) {
            (Some(cell), Some(path)) => self.split_by_orbit(decision, Node { case, hints }, cell, path),
            (Some(cell), None) => decision.split(Node { case, hints }, cell, &mut self.stack),
            (None, _) => self.stack.push(Node { case, hints }),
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

    fn choose(&mut self, decision: &Decision, case: &Case) -> Option<u32> {
        let (assignments, primal, urgencies) = (case.assignments(), self.relaxation.primal(), &mut self.urgencies);
        urgencies.clear();
        urgencies.resize(assignments.len(), 0.0);
        for (_, cells, need, _) in self.relaxation.rows() {
            let cells = cells.iter().map(|&cell| usize::from(cell));
            let (lack, rate) = (need - cells.clone().map(|cell| primal[cell]).sum::<f32>(), need / cells.len() as f32);
            cells.for_each(|cell| urgencies[cell] += score::of_row(rate, lack + primal[cell]));
        }
        decision
            .tree
            .awaited(case)
            .filter(|_| !decision.recorded)
            .for_each(|cell| urgencies[cell as usize] *= score::AWAITED);
        let open =
            (0..assignments.len()).filter(|&cell| assignments[cell] == Assignment::Open && urgencies[cell] > 0.0);
        let scored = open.map(|cell| (cell as u32, urgencies[cell] * score::doubt(primal[cell])));
        scored.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(cell, _)| cell)
    }

    /// A certificate has a word only for keeping a whole orbit, so "removed" gives up the symmetries that move the cell.
    fn split_by_orbit(&mut self, decision: &Decision, node: Node, cell: u32, path: Path) {
        let image = |&symmetry: &u32| decision.tree.symmetries()[symmetry as usize][cell as usize];
        let symmetries = node.case.tied().filter(|symmetry| image(symmetry) != cell).unique_by(image).collect();
        self.records.push((path, Record::Split { cell, symmetries }));
        decision.split(node, cell, &mut self.stack);
        let removed = self.stack.last_mut().expect("neither half of an orbit is empty");
        removed.case.retain_symmetries(|symmetry| image(&symmetry) == cell);
    }
}

/// Removes each stone that is the last open cell of a row. Fails with a row that has too few left.
fn propagate(decision: &Decision, mut case: Case, hints: &mut Hints) -> Result<Case, usize> {
    let cover = &decision.cover;
    for (row, (cells, &need)) in cover.rows.iter().zip(&cover.needs).enumerate() {
        let state = |cell: u32| case.assignments()[cell as usize];
        let mut left = cells.iter().copied().filter(|&cell| state(cell) != Assignment::Kept);
        let count = left.clone().count();
        let last = left.next().filter(|&last| count == 1 && state(last) == Assignment::Open);
        if count < need as usize || last.is_some() {
            hints
                .forcing
                .extend(last.filter(|_| decision.recorded).map(|last| (row as u32, cover.costs[last as usize])));
            case = decision.tree.force(case, row as u32).ok_or(row)?;
        }
    }
    Ok(case)
}
