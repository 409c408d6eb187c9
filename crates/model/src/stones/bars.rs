//! Why no stone can be added to a board: for each gap, the forbidden copies that a stone there would complete.
//!
//! A rule with an equation is tried among the stones, gap by gap. For any other, one pass over its copies finds all.

use std::ops::ControlFlow;

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use crate::board::StonesProblem;
use crate::rules::{Equation, ForbiddenSet, ForbiddenSets, Newcomer, Rule};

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
        let searched = match rule.definition().equation() {
            Some(equation) => self.add_equation(&equation),
            None => self.add_list(rule),
        };
        if searched.is_none() {
            self.found.iter_mut().for_each(|bars| bars.is_complete = false);
        }
    }

    /// `None` if it did not get through the list.
    fn add_list(&mut self, rule: &Rule) -> Option<()> {
        /// So many sets pass between two questions whether to stop.
        const UNWATCHED: usize = 1 << 12;
        let (StonesProblem { shape, torus, .. }, rules) = (self.problem, std::slice::from_ref(rule));
        let sets = ForbiddenSets::until(rules, shape, *torus, ForbiddenSets::MAX_ENTRIES, self.is_stopped).ok()?;
        let mut walked = 0;
        let walk = sets.try_for_each(|set| {
            self.add_listed(set);
            walked += 1;
            if walked % UNWATCHED == 0 && (self.is_stopped)() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        walk.continue_value()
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

    /// Works in two rounds, so that every gap has one copy before the time goes on more.
    fn add_equation(&mut self, equation: &Equation) -> Option<()> {
        let (StonesProblem { shape, torus, .. }, stones) = (self.problem, self.holes.zeroes().collect_vec());
        let mut newcomer = Newcomer::new(equation, shape, *torus, &stones, self.is_stopped)?;
        let mut open = self.found.iter_mut().collect_vec();
        for most_copies in [1, self.most_copies] {
            open.retain_mut(|bars| {
                let (copies, is_complete) = newcomer.copies_at(bars.gap, most_copies);
                for stones in copies {
                    bars.add(stones.into_iter().map(|stone| stone as u32).collect(), self.most_copies);
                }
                !is_complete
            });
        }
        open.into_iter().for_each(|bars| bars.is_complete = false);
        Some(())
    }
}
