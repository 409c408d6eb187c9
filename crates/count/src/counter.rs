//! What the processor and the devices have in common: they count terms, a slice at a time.

use std::time::Duration;

use linefree_run::{Budget, Result};

use crate::layout::Layout;
use crate::split::Plan;
use crate::split::terms::Terms;

/// How a counter takes on the terms of a unit.
#[derive(Clone, Copy, Debug)]
pub struct Slicing {
    /// The parts of the even and of the odd columns.
    pub parts: [usize; 2],
    /// As in [`Layout::new`].
    pub crossed: [bool; 2],
    /// For each colour, whether its trees serve later units too.
    pub lasting: [bool; 2],
    /// Roughly the memory that a slice takes on the host.
    pub bytes: usize,
}

/// Where the time of a slice went.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    /// By colour: sorting trees, finding factors, and the rows of the table that were filled.
    pub building: [Duration; 2],
    pub finding: [Duration; 2],
    pub rows: [usize; 2],
    /// The product, and the white rows that it had room for.
    pub multiplying: Duration,
    pub multiplied: usize,
}

pub trait Counter {
    fn slicing(&self, terms: &Terms) -> Slicing;

    /// The weighted sum of white times black, or `None` if the budget ends first.
    fn sum(&mut self, layout: &Layout, effort: &mut Effort, budget: &Budget) -> Result<Option<u128>>;

    /// Parts of the odd columns, if a slice that narrow is a short sample and costs the usual time for each term.
    fn narrowest(&self, _: &Terms, _: Slicing) -> Option<usize> {
        None
    }

    /// Drops what it has kept from earlier slices, so that the next one shows its whole cost.
    fn forget(&mut self) {}

    fn sum_in_slices(&mut self, terms: &Terms, budget: &Budget) -> Result<Option<u128>> {
        let Slicing { parts, crossed, .. } = self.slicing(terms);
        terms.slices(parts).map(|slice| self.sum(&Layout::new(&slice, crossed), &mut Effort::default(), budget)).sum()
    }

    /// The solutions of a unit.
    fn count(&mut self, plan: &Plan, unit: u64, budget: &Budget) -> Result<Option<u128>> {
        let Some(terms) = plan.terms_to_count(unit) else { return Ok(Some(0)) };
        self.sum_in_slices(&terms, budget)
    }
}
