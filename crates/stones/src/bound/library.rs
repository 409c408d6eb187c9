//! What is known about full boxes.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use linefree_cover::Trust;
use linefree_model::stones::Proof;
use linefree_model::{Direction, Shape, Window};

use super::evidence::{Bound, Bounds};
use crate::task::Task;

/// The sides that are the same however a box is turned: those above 1, longest first.
pub fn canonical_sides(sides: &[usize]) -> Vec<usize> {
    sides.iter().copied().filter(|&side| side > 1).sorted().rev().collect()
}

/// Whether a box fits in another, axis by axis.
pub fn fits(inner: &[usize], outer: &[usize]) -> bool {
    inner.len() <= outer.len() && inner.iter().zip(outer).all(|(inner, outer)| inner <= outer)
}

/// The different orders of these sides, as in a dictionary.
fn orders(sides: &[usize]) -> Vec<Vec<usize>> {
    let starting_with = |first: usize| {
        let others = [&sides[..first], &sides[first + 1..]].concat();
        orders(&others).into_iter().map(move |rest| [&[sides[first]], &rest[..]].concat())
    };
    let firsts = (0..sides.len()).sorted_by_key(|&axis| sides[axis]).dedup_by(|&a, &b| sides[a] == sides[b]);
    if sides.is_empty() { vec![vec![]] } else { firsts.flat_map(starting_with).collect() }
}

pub struct Library {
    /// The length of a row, if that is the rule.
    pub k: Option<usize>,
    /// Whether a box needs the same however it is turned.
    pub turns: bool,
    lemmas: BTreeMap<Vec<usize>, Bounds>,
    /// Rises with every change.
    pub version: u64,
}

impl Library {
    /// For rows, it starts with the one box whose need is the rule itself.
    pub fn new(task: &Task) -> Self {
        // On a torus a box is averaged as it lies, so there it must lie as it fits.
        let turns = task.sets().is_none_or(|sets| !task.torus && sets.is_turnable());
        let mut library = Self { k: task.row_length(), turns, lemmas: BTreeMap::new(), version: 0 };
        if let Some(row) = task.row_length().and_then(|k| Shape::new([k]).ok()) {
            let window = Window { start: row.cell(0), direction: Direction::all(1).remove(0) };
            library.offer(Bound::new(&row, 1, Proof::DisjointWindows(vec![window]), vec![]));
        }
        library
    }

    /// The sides that decide what a box needs.
    pub fn key(&self, sides: &[usize]) -> Vec<usize> {
        if self.turns { canonical_sides(sides) } else { sides.into() }
    }

    /// The ways of laying a lemma's box in a board.
    pub fn ways(&self, lemma: &Shape, board: &[usize]) -> Vec<Vec<usize>> {
        let mut sides = self.key(lemma.sides());
        sides.resize(board.len().max(sides.len()), 1);
        let mut ways = if self.turns { orders(&sides) } else { vec![sides] };
        ways.retain(|way| fits(way, board));
        ways
    }

    pub fn offer(&mut self, bound: Arc<Bound>) {
        let known = self.lemmas.entry(self.key(bound.shape.sides())).or_insert_with(|| Bounds::zero(&bound.shape));
        self.version += u64::from(known.offer(bound));
    }

    pub fn get(&self, sides: &[usize], trust: Trust) -> Option<&Arc<Bound>> {
        self.lemmas.get(&self.key(sides)).map(|known| known.get(trust)).filter(|lemma| lemma.value > 0)
    }

    pub fn lemmas(&self, trust: Trust) -> impl Iterator<Item = &Arc<Bound>> {
        self.lemmas.values().map(move |known| known.get(trust)).filter(|lemma| lemma.value > 0)
    }

    /// The box that needs the largest share of its stones removed. For rows there always is one.
    pub fn densest(&self, trust: Trust) -> Option<&Arc<Bound>> {
        self.lemmas(trust).reduce(|best, lemma| if lemma.density() > best.density() { lemma } else { best })
    }
}
