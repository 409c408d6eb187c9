//! A step as the solver keeps it, on bit sets.

use linefree_model::queens::{Deduction, Technique, Unit};
use linefree_run::bits::{BitSet, ones};

use super::grid::{Grid, Position};

/// Some units of one kind: rows, columns or regions.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Group {
    pub kind: usize,
    /// A bit for each.
    pub members: u64,
}

impl Group {
    pub fn len(self) -> usize {
        self.members.count_ones() as usize
    }

    pub fn units(self, n: usize) -> impl Iterator<Item = usize> {
        ones(self.members).map(move |member| self.kind * n + member)
    }
}

/// The fields are those of a [`Deduction`], but `excludes` leaves out what new queens attack.
#[derive(Clone)]
pub struct Finding<const W: usize> {
    pub technique: Technique,
    pub units: Group,
    pub within: Group,
    pub places: BitSet<W>,
    pub excludes: BitSet<W>,
    pub steps: Vec<Finding<W>>,
}

impl<const W: usize> Finding<W> {
    pub fn new(technique: Technique) -> Self {
        let (units, within, steps) = Default::default();
        Self { technique, units, within, places: BitSet::EMPTY, excludes: BitSet::EMPTY, steps }
    }

    pub fn about(technique: Technique, unit: usize, n: usize) -> Self {
        Self { units: Group { kind: unit / n, members: 1 << (unit % n) }, ..Self::new(technique) }
    }

    pub fn case(square: usize, steps: Vec<Self>) -> Self {
        Self { excludes: BitSet::only(square), steps, ..Self::new(Technique::Case) }
    }

    pub fn is_contradiction(&self) -> bool {
        self.technique.is_contradiction()
    }
}

/// How much a reader has to follow: the units and the cases that these steps name.
pub fn length<const W: usize>(steps: &[Finding<W>]) -> usize {
    steps.iter().map(|step| step.units.len().max(1) + length(&step.steps)).sum()
}

impl<const W: usize> Grid<W> {
    /// Takes a step that was found on this position.
    pub fn take(&self, position: &mut Position<W>, step: &Finding<W>) {
        position.free -= step.excludes;
        step.places.iter().for_each(|at| self.place(position, at));
    }

    /// Takes a step, and gives it as the checker takes it.
    pub fn record(&self, position: &mut Position<W>, step: &Finding<W>) -> Deduction {
        let listed = |group: Group| group.units(self.n).map(|unit| Unit::at(unit, self.n)).collect();
        let mut deduction = Deduction::new(step.technique, listed(step.units));
        if let (Technique::Case, Some(square)) = (step.technique, step.excludes.iter().next()) {
            deduction.steps = self.record_all(self.with_queen(position, square), &step.steps);
        }
        let before = position.free;
        self.take(position, step);
        (deduction.within, deduction.places) = (listed(step.within), self.listed(step.places));
        deduction.excludes = self.listed(before - position.free - step.places);
        deduction
    }

    pub fn record_all(&self, mut position: Position<W>, steps: &[Finding<W>]) -> Vec<Deduction> {
        steps.iter().map(|step| self.record(&mut position, step)).collect()
    }
}
