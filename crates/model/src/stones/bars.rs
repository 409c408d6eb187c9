//! Why no stone can be added to a board: for each gap, the forbidden copies that a stone there would complete.
//!
//! Where a rule lists its copies, one pass over them finds all. Any other rule is asked about the board with that stone
//! added. It names one copy; with a stone of that copy hidden it may name another, and so on. That finds some, and not all.

use std::ops::ControlFlow;

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use crate::board::StonesProblem;
use crate::holes::Holes;
use crate::rules::{Board, Definition, ForbiddenSet, ForbiddenSets, Rule, Test};

/// Listing copies with more cells than this takes longer than asking the rule.
const MAX_ENTRIES: f64 = 3e7;

/// What bars a stone from one gap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bars {
    /// The gap, by its position in reading order.
    pub gap: usize,
    /// For each copy, the positions of its other cells, which all hold stones.
    pub copies: Vec<Vec<u32>>,
    /// Whether these are all. If so and there are none, the rules allow a stone here.
    pub is_complete: bool,
}

impl Bars {
    fn add(&mut self, mut stones: Vec<u32>, most_copies: usize) {
        stones.sort_unstable();
        if self.copies.contains(&stones) {
            return;
        }
        match self.copies.len() < most_copies {
            true => self.copies.push(stones),
            false => self.is_complete = false,
        }
    }
}

impl StonesProblem {
    /// What bars each of the `gaps`, which are the positions with no stone on a board that obeys the rules.
    ///
    /// It gives up to `most_copies` for each, and what it has so far once `is_stopped` says so.
    ///
    /// # Panics
    /// If the problem is not valid, has over 2^32 cells, or does not have one of the gaps.
    pub fn bars(&self, gaps: &[usize], most_copies: usize, is_stopped: &dyn Fn() -> bool) -> Vec<Bars> {
        let mut holes = FixedBitSet::with_capacity(self.shape.volume().expect("the board is small"));
        gaps.iter().for_each(|&gap| holes.insert(gap));
        let found = holes.ones().map(|gap| Bars { gap, copies: vec![], is_complete: true }).collect();
        let mut finder = BarFinder { problem: self, holes, found, most_copies, is_stopped };
        self.listed_rules().iter().for_each(|rule| finder.add_rule(rule));
        finder.found
    }
}

struct BarFinder<'a> {
    problem: &'a StonesProblem,
    holes: FixedBitSet,
    /// In reading order.
    found: Vec<Bars>,
    most_copies: usize,
    is_stopped: &'a dyn Fn() -> bool,
}

impl BarFinder<'_> {
    fn add_rule(&mut self, rule: &Rule) {
        let StonesProblem { shape, torus, .. } = self.problem;
        match ForbiddenSets::until(std::slice::from_ref(rule), shape, *torus, MAX_ENTRIES, self.is_stopped) {
            Ok(sets) if sets.entries <= MAX_ENTRIES && !(self.is_stopped)() => {
                _ = sets.try_for_each(|set| {
                    self.add_listed(set);
                    ControlFlow::<()>::Continue(())
                })
            }
            _ => self.ask(&*rule.definition()),
        }
    }

    /// A set bars its gaps if it has none to spare.
    fn add_listed(&mut self, set: ForbiddenSet) {
        let is_gap = |cell: &u32| self.holes.contains(*cell as usize);
        if set.cells.iter().filter(|cell| is_gap(cell)).count() != set.need as usize {
            return;
        }
        let (gaps, stones): (Vec<u32>, Vec<u32>) = set.cells.iter().copied().partition(is_gap);
        for gap in gaps {
            let at = self.found.partition_point(|bars| bars.gap < gap as usize);
            self.found[at].add(stones.clone(), self.most_copies);
        }
    }

    /// Works in rounds, so that every gap has one copy before any has two.
    fn ask(&mut self, rule: &dyn Definition) {
        let mut open = (0..self.found.len()).map(|at| (at, vec![])).collect_vec();
        for _ in 0..self.most_copies {
            open.retain_mut(|(at, hidden)| self.ask_about(rule, *at, hidden));
        }
    }

    /// Says whether another question about this gap may find more.
    fn ask_about(&mut self, rule: &dyn Definition, at: usize, hidden: &mut Vec<u32>) -> bool {
        let (shape, gap) = (&self.problem.shape, self.found[at].gap);
        let outcome = if (self.is_stopped)() { None } else { self.test(rule, gap, hidden) };
        if outcome == Some(Test::Passed) {
            return false;
        }
        self.found[at].is_complete = false;
        let Some(Test::Broken(cells)) = outcome else { return false };
        let others = cells.iter().map(|cell| shape.index(cell)).filter(|&position| position != gap);
        let stones = others.map(|position| position as u32).collect_vec();
        let Some(&stone) = stones.first().filter(|_| stones.len() < cells.len()) else { return false };
        hidden.push(stone);
        self.found[at].add(stones, self.most_copies);
        true
    }

    /// What the rule says of the board with a stone in this gap, and without the hidden ones.
    fn test(&self, rule: &dyn Definition, gap: usize, hidden: &[u32]) -> Option<Test> {
        let (StonesProblem { shape, torus, .. }, mut holes) = (self.problem, self.holes.clone());
        holes.remove(gap);
        holes.extend(hidden.iter().map(|&stone| stone as usize));
        rule.test(&Board { shape, torus: *torus, holes: &Holes::new(shape, holes, []).ok()? }).ok()
    }
}
