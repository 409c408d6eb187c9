//! Cases: put a queen on a square, and follow the steps from there to a contradiction.
//!
//! Most of the steps on the way play no part in it. So each is left out in turn, and stays out if the others still
//! get there. Where no square fails by plain steps, a case holds further cases, and is a search written down.

use std::cell::Cell;

use itertools::Itertools;
use linefree_model::queens::Technique;
use linefree_run::Budget;

use super::finding::{Finding, length};
use super::grid::{Grid, Position};
use super::techniques::Reach;

/// Of the squares that fail, this many are worked out in full, to find the shortest case.
const CANDIDATES: usize = 12;
/// A case of this length or less is short enough, and no harder steps are tried in search of a shorter one.
const SHORT: usize = 3;
/// Longer refutations stay as they are, since trimming takes the square of the length.
const MAX_TRIMMED: usize = 300;
/// The most cases inside each other. A reader of JSON takes only so much nesting.
const MAX_DEPTH: usize = 20;

type Steps<const W: usize> = Vec<Finding<W>>;

pub struct Cases<'a, const W: usize> {
    grid: &'a Grid<W>,
    budget: &'a Budget,
    /// The work that is left, in free squares looked at. It does not depend on the clock, so explanations repeat.
    work: Cell<usize>,
}

impl<'a, const W: usize> Cases<'a, W> {
    pub fn new(grid: &'a Grid<W>, work: usize, budget: &'a Budget) -> Self {
        Self { grid, budget, work: Cell::new(work) }
    }

    /// `None` when the work or the time is spent.
    fn spend(&self, position: &Position<W>) -> Option<()> {
        let cost = (position.free.len() + self.grid.n) * usize::from(self.grid.stars).pow(2) * W.div_ceil(8);
        self.work.set(self.work.get().saturating_sub(cost));
        (self.work.get() > 0 && !self.budget.exhausted()).then_some(())
    }

    /// Takes the simplest steps within reach until there are none, or there is a contradiction.
    fn follow(&self, position: &mut Position<W>, reach: Reach, steps: &mut Steps<W>) -> Option<bool> {
        while let Some(step) = self.spend(position).map(|()| self.grid.simplest(position, reach))? {
            self.grid.take(position, &step);
            steps.push(step);
            if steps.last()?.is_contradiction() {
                return Some(true);
            }
        }
        Some(false)
    }

    fn chain(&self, mut position: Position<W>, reach: Reach) -> Option<Steps<W>> {
        let mut steps = vec![];
        self.follow(&mut position, reach, &mut steps)?.then_some(steps)
    }

    /// What is left of a step on a position that knows less than the one on which it was found.
    fn again(&self, position: &Position<W>, step: &Finding<W>) -> Option<Finding<W>> {
        let (grid, unit) = (self.grid, step.units.units(self.grid.n).next());
        match step.technique {
            Technique::OnlySquare | Technique::NoRoom => grid.only_squares(position, unit?),
            Technique::WouldEmpty => grid.would_empty(position, unit?),
            Technique::Confined | Technique::Crowded => grid.confinement(position, step.units, step.within.kind),
            _ => {
                let square = (step.excludes & position.free).iter().next()?;
                Some(Finding::case(square, self.replay(grid.with_queen(position, square), &step.steps)?))
            }
        }
    }

    /// The steps that still do something, if they still end in a contradiction.
    fn replay<'s>(
        &self,
        mut position: Position<W>,
        steps: impl IntoIterator<Item = &'s Finding<W>>,
    ) -> Option<Steps<W>> {
        let mut taken = vec![];
        for step in steps {
            let Some(step) = self.again(&position, step) else { continue };
            self.grid.take(&mut position, &step);
            taken.push(step);
            if taken.last()?.is_contradiction() {
                return Some(taken);
            }
        }
        None
    }

    fn trim(&self, position: &Position<W>, mut steps: Steps<W>) -> Steps<W> {
        for skipped in (0..if length(&steps) <= MAX_TRIMMED { steps.len() - 1 } else { 0 }).rev() {
            if skipped + 1 < steps.len()
                && self.spend(position).is_some()
                && let Some(shorter) = self.replay(*position, steps[..skipped].iter().chain(&steps[skipped + 1..]))
            {
                steps = shorter;
            }
        }
        steps
    }

    /// The shortest case that is found with no other inside it.
    pub fn shortest(&self, position: &Position<W>) -> Option<Finding<W>> {
        let grid = self.grid;
        let within = |reach: Reach| {
            let failing = position.free.iter().filter_map(|square| {
                let (tried, mut end) = (grid.with_queen(position, square), grid.with_queen(position, square));
                self.spend(&tried).filter(|()| !grid.settle(&mut end, reach))?;
                Some((square, tried, self.chain(tried, reach)?))
            });
            let candidates = failing.k_smallest_by_key(CANDIDATES, |(square, _, steps)| (length(steps), *square));
            let cases = candidates.map(|(square, tried, steps)| Finding::case(square, self.trim(&tried, steps)));
            cases.min_by_key(|case| length(&case.steps))
        };
        match within(Reach::OnlySquare) {
            Some(case) if length(&case.steps) <= SHORT => Some(case),
            case => case.into_iter().chain(within(Reach::WouldEmpty)).min_by_key(|case| length(&case.steps)),
        }
    }

    /// A case for a square on which no solution has a queen, with others inside it as need be.
    pub fn nested(&self, position: &Position<W>, square: usize) -> Option<Finding<W>> {
        let steps = self.refutation(&self.grid.with_queen(position, square))?;
        Some(Finding::case(square, steps))
    }

    /// With `is_greedy`, the shortest case comes first wherever it is. Otherwise all go to one unit, until that has no room.
    fn refute(&self, start: &Position<W>, depth: usize, is_greedy: bool) -> Option<Steps<W>> {
        let (mut position, mut steps) = (*start, vec![]);
        while !self.follow(&mut position, Reach::WouldEmpty, &mut steps)? {
            let square = self.grid.tightest(&position).iter().next().filter(|_| depth < MAX_DEPTH)?;
            let deeper = || self.refute(&self.grid.with_queen(&position, square), depth + 1, is_greedy);
            let case = is_greedy.then(|| self.shortest(&position)).flatten();
            let case = case.or_else(|| Some(Finding::case(square, deeper()?)))?;
            self.grid.take(&mut position, &case);
            steps.push(case);
        }
        Some(self.trim(start, steps))
    }

    /// The shortest refutation that is found of a position with no solution.
    pub fn refutation(&self, position: &Position<W>) -> Option<Steps<W>> {
        let plain = self.chain(*position, Reach::OnlySquare).map(|steps| self.trim(position, steps));
        let each = self.work.get() / 2;
        let by_cases = [false, true].into_iter().filter_map(|is_greedy| {
            self.work.set(each);
            self.refute(position, 0, is_greedy)
        });
        by_cases.chain(plain).min_by_key(|steps| length(steps))
    }
}

impl<const W: usize> Grid<W> {
    /// Takes every plain step, and every case that fails by the only squares left. False at a contradiction.
    pub fn settle_with_cases(&self, position: &mut Position<W>) -> bool {
        while self.settle(position, Reach::WouldEmpty) {
            let fails = |&square: &usize| !self.settle(&mut self.with_queen(position, square), Reach::OnlySquare);
            let Some(square) = position.free.iter().find(fails) else { return true };
            position.free.remove(square);
        }
        false
    }
}
