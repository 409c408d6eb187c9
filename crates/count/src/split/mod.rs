//! How a count is cut into numbered units, and the units into shards.
//!
//! The cut depends on n and the split alone, never on the machine, since checkpoints record units by number. Any
//! change to it, or to the order of the classes and their choices, needs a new [`Split`], with the old ones kept.

mod boxes;
mod class;
mod necklaces;
pub mod shards;
pub mod terms;

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use linefree_model::Shard;
use linefree_run::Error;
use linefree_run::options::{Kind, Word};

use boxes::Boxes;
pub use class::Class;
use necklaces::Necklaces;
use terms::{Choice, Terms};

/// Smaller boards have too few necklaces for sharing to pay.
const LEAST_SIDE_WITH_NECKLACES: usize = 18;

/// A version of the cut of a count into units. Units and shards of two splits cannot be added up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Split {
    /// Split 1, in which every term has factors of its own.
    First = 1,
    /// Split 2, which is faster and has far fewer units.
    #[default]
    Second = 2,
}

impl Split {
    /// Its number in checkpoints and on the command line.
    pub fn number(self) -> u32 {
        self as u32
    }
}

impl fmt::Display for Split {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

impl FromStr for Split {
    type Err = Error;

    fn from_str(number: &str) -> Result<Self, Error> {
        let known = [Self::First, Self::Second].into_iter().find(|split| split.to_string() == number);
        known.ok_or_else(|| Error::Invalid(format!("this release has the splits 1 and 2, and no split {number}")))
    }
}

impl Word for Split {
    const KIND: Kind = Kind::Number;
}

/// In split 2, the terms that take a core about a minute. Each class costs about the same for a term.
fn terms_in_a_unit(n: usize) -> u64 {
    let even = (n..32).fold(48_000_000, |terms, _| terms * 33 / 20);
    if n.is_multiple_of(2) { even } else { even * 2 / 5 }
}

/// Neighbouring units that have the same even rows.
#[derive(Clone, Copy, Debug)]
pub struct Slab {
    pub units: u64,
    /// How many units in a row differ in their odd rows alone.
    pub run: u64,
    terms: u64,
}

#[derive(Debug)]
pub enum Cut {
    Boxes(Boxes),
    Necklaces(Necklaces),
}

#[derive(Debug)]
pub struct PlacedSlab {
    pub slab: Slab,
    pub first_unit: u64,
    pub class: usize,
    /// Its number within the class.
    index: usize,
}

#[derive(Debug)]
pub struct Plan {
    pub n: usize,
    pub split: Split,
    /// The units of each class.
    pub classes: Vec<Range<u64>>,
    pub cuts: Vec<(Class, Cut)>,
    pub slabs: Vec<PlacedSlab>,
}

impl Plan {
    pub fn new(n: usize, split: Split) -> Self {
        Self::cut(n, split, split == Split::Second && n.is_multiple_of(2) && n >= LEAST_SIDE_WITH_NECKLACES)
    }

    pub fn cut(n: usize, split: Split, necklaces: bool) -> Self {
        let mut plan = Self { n, split, classes: vec![], cuts: vec![], slabs: vec![] };
        for class in Class::all(n) {
            let Some(boxes) = Boxes::new(class, split) else { continue };
            let cut = if necklaces { Cut::Necklaces(Necklaces::new(class)) } else { Cut::Boxes(boxes) };
            let slabs = match &cut {
                Cut::Boxes(boxes) => boxes.slabs(),
                Cut::Necklaces(necklaces) => necklaces.slabs(),
            };
            let mut units = plan.units()..plan.units();
            for (index, slab) in slabs.into_iter().enumerate() {
                plan.slabs.push(PlacedSlab { slab, first_unit: units.end, class: plan.cuts.len(), index });
                units.end += slab.units;
            }
            plan.classes.push(units);
            plan.cuts.push((class, cut));
        }
        plan
    }

    pub fn units(&self) -> u64 {
        self.classes.last().map_or(0, |units| units.end)
    }

    fn slab_of(&self, unit: u64) -> &PlacedSlab {
        &self.slabs[self.slabs.partition_point(|slab| slab.first_unit <= unit) - 1]
    }

    pub fn axis(&self, unit: u64, axis: usize) -> Vec<Choice> {
        let &PlacedSlab { first_unit, class, index, .. } = self.slab_of(unit);
        match &self.cuts[class].1 {
            Cut::Boxes(boxes) => boxes.axis(index, (unit - first_unit) as usize, axis),
            Cut::Necklaces(necklaces) => necklaces.axis(index, (unit - first_unit) as usize, axis),
        }
    }

    pub fn terms(&self, unit: u64) -> Terms {
        let &PlacedSlab { class, slab: Slab { run, .. }, .. } = self.slab_of(unit);
        let necklaces = matches!(self.cuts[class].1, Cut::Necklaces(_));
        Terms { n: self.n, axes: std::array::from_fn(|axis| self.axis(unit, axis)), necklaces, run }
    }

    /// The terms of a unit, unless their moments show that they hold no solution.
    pub fn terms_to_count(&self, unit: u64) -> Option<Terms> {
        let (class, _) = self.cuts[self.slab_of(unit).class];
        Some(self.terms(unit))
            .filter(|terms| terms.necklaces || class.may_hold(terms.axes.each_ref().map(Vec::as_slice)))
    }

    /// The rough cost of a unit: the mean terms of its neighbours.
    pub fn effort(&self, unit: u64) -> u64 {
        let Slab { units, terms, .. } = self.slab_of(unit).slab;
        terms.div_ceil(units)
    }

    /// The effort of all units of a shard.
    pub fn effort_of_shard(&self, shard: Shard) -> u64 {
        let share = |&PlacedSlab { slab, first_unit, .. }: &PlacedSlab| {
            let units = shards::dealt_below(shard, first_unit + slab.units) - shards::dealt_below(shard, first_unit);
            units * self.effort(first_unit)
        };
        self.slabs.iter().map(share).sum()
    }
}
