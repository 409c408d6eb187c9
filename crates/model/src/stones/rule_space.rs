//! Any rules, as the checker asks about them. Nothing is taken for a symmetry until it is tested on the forbidden sets,
//! unless the rule is a figure that is the same however it is turned.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::collections::HashSet;

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::claim::Forbids;
use crate::board::{Frame, Rules, StonesProblem};
use crate::certificate::{Part, Space};
use crate::cover::Row;
use crate::geometry::{Lattice, Mirror};
use crate::holes::Holes;
use crate::rules::{ForbiddenSets, Rule, difference, point_of, times};
use crate::violation::ensure;
use crate::work::Work;
use crate::{Cell, Malformed, Orbits, Searched, Shape, Violation};

pub(super) struct RuleSpace<'a> {
    problem: Cow<'a, StonesProblem>,
    pub sets: Cow<'a, ForbiddenSets>,
    /// The lemmas' boxes, each with a way of turning it that has been tested.
    turned: RefCell<HashSet<(Shape, Shape)>>,
    /// The sets with every rule listed, once a mirror has needed them.
    in_full: OnceCell<Result<ForbiddenSets, Malformed>>,
}

impl<'a> RuleSpace<'a> {
    pub fn of(problem: &'a StonesProblem) -> Result<Self, Violation> {
        let rules = problem.listed_rules().iter().map(Rule::definition).collect();
        let sets = ForbiddenSets::listed(rules, &problem.shape, problem.torus, ForbiddenSets::MAX_ENTRIES)?;
        Ok(Self::with_sets(problem, Cow::Owned(sets)))
    }

    pub fn with_sets(problem: &'a StonesProblem, sets: Cow<'a, ForbiddenSets>) -> Self {
        Self::new(Cow::Borrowed(problem), sets)
    }

    fn new(problem: Cow<'a, StonesProblem>, sets: Cow<'a, ForbiddenSets>) -> Self {
        Self { problem, sets, turned: RefCell::default(), in_full: OnceCell::new() }
    }

    fn sets_on(&self, shape: &Shape, work: &mut Work) -> Result<ForbiddenSets, Violation> {
        ensure(shape.dimensions() == self.problem.shape.dimensions(), || {
            format!("a box of {shape} does not have the axes of the board")
        })?;
        let sets = self.sets.listed_on(shape, false, ForbiddenSets::MAX_ENTRIES)?;
        work.spend(u128::from(sets.steps) * 8 + 1000).map(|()| sets)
    }
}

impl Space for RuleSpace<'_> {
    fn frame(&self) -> Frame<'_> {
        self.problem.frame()
    }

    fn searched(&self, bound: u64, method: &str) -> Searched {
        Searched::new(&self.problem, bound, method)
    }

    fn of_box(&self, shape: &Shape, work: &mut Work) -> Result<Box<dyn Space>, Violation> {
        let sets = self.sets_on(shape, work)?;
        let mut rules = self.problem.listed_rules().into_owned();
        rules.retain(|rule| rule.definition().nature().is_shiftable);
        let problem = StonesProblem::full(shape.clone(), Rules::Listed(rules));
        Ok(Box::new(RuleSpace::new(Cow::Owned(problem), Cow::Owned(sets))))
    }

    fn row(&self, part: &Part, work: &mut Work) -> Result<Row, Violation> {
        let Part::Copy(positions) = part else {
            return Err(Violation::Claim("a proof about these rules has copies, not windows".into()));
        };
        let (volume, length) = (self.frame().volume()?, positions.len() as u128);
        let may_be_seen_from_each_cell = self.problem.torus && positions.len() <= Rule::MAX_STONES;
        work.spend(length * if may_be_seen_from_each_cell { 64 + length } else { 64 } + self.sets.steps_of_need())?;
        let are_cells = positions.is_sorted_by(|a, b| a < b) && positions.last().is_some_and(|&last| last < volume);
        match are_cells.then(|| self.sets.need(positions)).flatten() {
            Some(need) => Ok(Row { variables: positions.clone(), need: need as u64 }),
            None => {
                Err(Violation::Claim(format!("no rule forbids the copy [{}]", positions.iter().take(12).join(", "))))
            }
        }
    }

    fn check_turned(&self, lemma: &Shape, sides: &Shape, work: &mut Work) -> Result<(), Violation> {
        if lemma == sides || self.turned.borrow().contains(&(lemma.clone(), sides.clone())) {
            return Ok(());
        }
        let (mut from, mut to) = (self.sets_on(lemma, work)?, self.sets_on(sides, work)?);
        let turn = Mirror::between(lemma, sides);
        let maps =
            |from: &ForbiddenSets, to: &ForbiddenSets| turn.as_ref().is_some_and(|turn| from.maps_into(to, turn));
        if !from.is_complete() && !maps(&from, &to) {
            (from, to) = (from.in_full()?, to.in_full()?);
            work.spend(u128::from(from.steps + to.steps) * 8)?;
        }
        ensure(maps(&from, &to), || {
            format!("the rules are not the same on a box of {lemma} when it is turned to {sides}")
        })?;
        self.turned.borrow_mut().insert((lemma.clone(), sides.clone()));
        Ok(())
    }

    fn check_wrapped(&self, lemma: &Shape) -> Result<(), Violation> {
        let fits = lemma.sides().iter().zip(self.problem.shape.sides()).all(|(inner, outer)| inner <= outer);
        ensure(fits || self.sets.has_fixed_size(), || format!("a box of {lemma} overlaps itself on this torus"))
    }

    fn check_mirror(&self, mirror: &Mirror, work: &mut Work) -> Result<(), Violation> {
        let mut keeps = |sets: &ForbiddenSets| work.spend(sets.mapping_steps()).map(|()| sets.maps_into(sets, mirror));
        let mut is_kept = keeps(&self.sets)?;
        if !is_kept && !self.sets.is_complete() {
            is_kept = keeps(self.in_full.get_or_init(|| self.sets.in_full()).as_ref().map_err(Malformed::clone)?)?;
        }
        ensure(is_kept, || "a mirror is no symmetry of the rules".into())
    }

    fn row_length(&self) -> Option<usize> {
        None
    }

    fn ties(&self) -> Option<Orbits> {
        self.problem.ties()
    }
}

impl Forbids for RuleSpace<'_> {
    fn check_listed(&self, drawn: FixedBitSet, removed: &[Cell]) -> Result<(), Violation> {
        let shape = &self.problem.shape;
        if self.sets.is_empty() && self.problem.symmetry.is_none() {
            return Ok(());
        }
        let holes = Holes::new(shape, drawn, self.problem.empty.iter().chain(removed))?;
        self.sets.check_board(&holes)?;
        let Some((symmetry, ties)) = self.problem.symmetry.zip(self.ties()) else { return Ok(()) };
        let mut pairs = ties.orbit_of.iter().map(|&orbit| ties.firsts[orbit as usize] as usize).enumerate();
        match pairs.find(|&(cell, first)| holes.contains(cell) != holes.contains(first)) {
            None => Ok(()),
            Some((cell, first)) => Err(Violation::Claim(format!(
                "the board lacks the symmetry {symmetry}: only one of {:#} and {:#} holds a stone",
                shape.cell(first),
                shape.cell(cell)
            ))),
        }
    }

    fn check_periodic(&self, lattice: &Lattice, holes: &Holes) -> Result<(), Violation> {
        ensure(self.sets.has_fixed_size() && self.problem.symmetry.is_none(), || {
            "a crystal serves only rules of fixed size, and no symmetry".into()
        })?;
        Work::default().spend(lattice.size() as u128 * self.sets.mapping_steps())?;
        let fault = self.sets.try_for_each_periodic(lattice, |copy| self.sets.unbroken(lattice.period(), holes, copy));
        fault
            .break_value()
            .map_or(Ok(()), |fault| Err(Violation::Claim(format!("in one period of the crystal, {fault}"))))
    }

    fn check_through(
        &self,
        stones: &[&Cell],
        is_stone: &dyn Fn(&[usize]) -> bool,
        work: &mut Work,
    ) -> Result<(), Violation> {
        let StonesProblem { shape, torus, .. } = &*self.problem;
        for stone in stones.iter().map(|stone| point_of(stone)) {
            for (family, offsets) in self.sets.forms() {
                for start in offsets.iter().map(|offset| difference(&stone, offset)) {
                    work.spend(16 * offsets.len() as u128)?;
                    let stone_at = |offset| {
                        let axes = difference(&start, &times(offset, -1)).into_iter().zip(shape.sides());
                        let cell =
                            axes.map(|(at, &side)| if *torus { at.rem_euclid(side as i64) } else { at } as usize);
                        Some(Cell(cell.collect())).filter(|cell| shape.contains(cell) && is_stone(cell))
                    };
                    if let Some(cells) = offsets.iter().map(stone_at).collect() {
                        return Err(self.sets.broken(family, cells));
                    }
                }
            }
        }
        Ok(())
    }

    fn obeyed(&self) -> String {
        format!("nothing forbidden stands on {}: {}", self.problem, self.problem.demand())
    }
}
