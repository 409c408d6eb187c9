//! The decision problem of a branch and bound: is there a solution that costs less than a target?
//!
//! Its nodes are cases of the checker's own tree. The searches only propose splits and weights.

use std::sync::Arc;

use itertools::Itertools;
use linefree_model::cover::{Assignment, Case, Path, Rows, Tree};

use crate::lp::Point;
use crate::model::Cover;

pub struct Node {
    pub case: Case,
    pub hints: Hints,
}

/// What a search remembers of a case.
#[derive(Clone)]
pub struct Hints {
    pub point: Arc<Point>,
    /// About how much the linear program lacks for the target. The tree below grows steeply with it.
    pub gap: f32,
    /// How often a batch has put it back for more passes.
    pub retries: u8,
    /// In a recorded tree, the rows that forced a removal, each with its cost.
    pub forcing: Vec<(u32, u32)>,
}

impl Node {
    pub fn new(case: Case, point: Arc<Point>) -> Self {
        Self { case, hints: Hints { point, gap: f32::MAX, retries: 0, forcing: vec![] } }
    }

    pub fn removed(&self) -> Vec<u32> {
        let assignments = self.case.assignments().iter();
        assignments.positions(|&assignment| assignment == Assignment::Removed).map(|cell| cell as u32).collect()
    }
}

/// What all the nodes of a search share. The tree has the cover's variables, and the same number for each of its rows.
pub struct Decision {
    pub cover: Arc<Cover>,
    pub tree: Tree,
    /// Whether the search becomes a certificate.
    pub recorded: bool,
}

impl Decision {
    /// The symmetries are a group, as images of the variables.
    pub fn new(cover: Arc<Cover>, symmetries: Vec<Vec<u32>>, target: u64, recorded: bool) -> Self {
        let mut rows = Rows::new(cover.costs.clone());
        cover.rows.iter().zip(&cover.needs).for_each(|(row, &need)| rows.push(row.iter().copied(), need.into()));
        let tree = Tree::new(rows, vec![Assignment::Open; cover.variables()], symmetries, target);
        Self { cover, tree, recorded }
    }

    /// Starts afresh, with a node for each of these cases that is not empty. `None` if they are not of this cover.
    pub fn restart(&mut self, cases: &[Path], point: &Arc<Point>) -> Option<Vec<Node>> {
        Some(self.tree.restart_at(cases)?.into_iter().map(|case| Node::new(case, point.clone())).collect())
    }

    pub fn target(&self) -> u64 {
        self.tree.bound()
    }

    pub fn node_bytes(&self) -> usize {
        9 * self.cover.variables() + 4 * self.cover.rows.len() + 8 * self.tree.symmetries().len() + 400
    }

    /// Pushes what is left of both halves, "removed" on top.
    pub fn split(&self, Node { case, hints }: Node, cell: u32, stack: &mut Vec<Node>) {
        let [removed, kept] = self.tree.split(case, cell);
        stack.extend(kept.map(|case| Node { case, hints: hints.clone() }));
        stack.extend(removed.map(|case| Node { case, hints }));
    }
}
