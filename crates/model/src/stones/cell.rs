//! A crystal cell with its two bounds: for its own period, and for every period.

use serde::{Deserialize, Serialize};

use super::spaces::with_space;
use crate::board::{Crystal, Focus, Removed, Rules, Status, StonesProblem};
use crate::certificate::{Certificate, Proof};
use crate::geometry::Lattice;
use crate::holes::Holes;
use crate::rules::Rule;
use crate::violation::ensure;
use crate::{Cell, Malformed, Shape, Verdict, Violation};

/// A box that needs `certificate.bound` removals. Copies of it fill the grid, so no pattern is sparser than it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DensityBound {
    /// The box, which may have fewer axes than the crystal.
    pub shape: Shape,
    /// The proof for the box.
    pub certificate: Certificate,
}

impl DensityBound {
    fn is_met(&self, removed: u64, size: u64) -> bool {
        let volume = self.shape.volume().unwrap_or(usize::MAX) as u128;
        u128::from(removed) * volume == u128::from(self.certificate.bound) * u128::from(size)
    }
}

/// One period of a pattern that leaves nothing forbidden in the endless grid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CrystalCell {
    /// The rules, and the box of one period as a torus. The `lattice` says how its faces are joined.
    pub problem: StonesProblem,
    /// Whether the cell is proved best for its lattice.
    pub status: Status,
    /// How many cells of a period are removed.
    pub removed: u64,
    /// How many cells a period has.
    pub size: u64,
    /// No cell with this lattice removes fewer.
    pub lower_bound: u64,
    /// The removed cells of one period.
    pub cells: Vec<Cell>,
    /// The translations that repeat the cell.
    pub lattice: Lattice,
    /// Whether it is proved that no period can do better.
    pub sparsest: bool,
    /// The reason for `lower_bound`.
    pub certificate: Certificate,
    /// The bound for every period.
    pub density_bound: DensityBound,
}

impl StonesProblem {
    /// A box so large that it can stand for the endless grid. It refuses rules whose copies grow with the board.
    pub fn endless(dimensions: usize, rules: Rules) -> Result<Self, Malformed> {
        let smallest = Self::full(Shape::new(vec![1; dimensions])?, rules);
        let rules = smallest.listed_rules();
        if let Some(rule) = rules.iter().find(|rule| !rule.definition().nature().has_fixed_size) {
            return Err(Malformed::new(format!(
                "a crystal serves only rules of fixed size, such as rows and shapes, and `{rule}` is none"
            )));
        }
        let side = smallest.row_length().map_or(Rule::MAX_STONES * Rule::MAX_EXTENT, |k| k.saturating_mul(100));
        let endless = Self::full(Shape::new(vec![side.max(1); dimensions])?, smallest.rules.clone());
        endless.validate().map(|()| endless)
    }
}

impl CrystalCell {
    /// The claim that `crystal` obeys the rules, and that both bounds hold.
    pub fn new(
        rules: Rules,
        crystal: Crystal,
        certificate: Certificate,
        density_bound: DensityBound,
    ) -> Result<Self, Malformed> {
        let Crystal { lattice, cells } = crystal;
        let problem = StonesProblem::full(lattice.period().clone(), rules).with_torus(true);
        problem.validate()?;
        let (removed, size, lower_bound) = (cells.len() as u64, lattice.size() as u64, certificate.bound);
        let (status, sparsest) = (Status::of(removed, lower_bound), density_bound.is_met(removed, size));
        Ok(Self { problem, status, removed, size, lower_bound, cells, lattice, sparsest, certificate, density_bound })
    }

    /// The removed cells of the endless grid, as a set.
    pub fn board(&self) -> Result<Removed<'_>, Violation> {
        Removed::periodic(&self.lattice, &self.cells, self.lattice.period().cell(0))
    }

    /// Verifies the cell and both bounds.
    pub fn check(&self) -> Result<Verdict, Violation> {
        let (rules, lattice, density) = (&self.problem.rules, &self.lattice, &self.density_bound);
        let torus = StonesProblem::full(lattice.period().clone(), rules.clone()).with_torus(true);
        ensure(self.problem == torus, || format!("the problem of this cell is the full {} torus", torus.shape))?;
        let (endless, holes) = (
            StonesProblem::endless(torus.shape.dimensions(), rules.clone())?,
            Holes::listed(lattice.period(), &self.cells)?,
        );
        with_space(&endless, None, |rule| rule.check_periodic(lattice, &holes))?;
        let (removed, size) = (self.cells.len() as u64, lattice.size() as u64);
        ensure((removed, size) == (self.removed, self.size), || {
            format!("the cell removes {removed} of {size}, not {} of {}", self.removed, self.size)
        })?;
        self.status.check(removed, self.lower_bound)?;
        let left = torus.spelled_k().map_or_else(|| endless.demand(), |k| format!("no {k} in a row"));
        let verdict = Verdict::default().proved(format!("{removed} removed of every {size} leave {left}"));
        // Copies are laid on the torus, which a sheared period is not. An average holds for any period.
        let is_averaged = |own: &Certificate| own.bound == 0 || matches!(own.proof, Proof::Average { .. });
        let are_averaged =
            is_averaged(&self.certificate) && self.certificate.checkable.as_deref().is_none_or(is_averaged);
        ensure(torus.row_length().is_some() || lattice.is_rectangular() || are_averaged, || {
            "under these rules, the bound for a sheared period is an average over a box".into()
        })?;
        let verdict = with_space(&torus, Some(lattice), |rule| {
            self.certificate.check(rule, self.lower_bound, Focus::Removed, verdict)
        })?;

        ensure(density.shape.dimensions() <= torus.shape.dimensions(), || {
            "the density's box has too many axes".into()
        })?;
        let volume = density.shape.volume().ok_or_else(|| Violation::Limit("the density's box is too large".into()))?;
        let bound = density.certificate.bound;
        ensure(u128::from(bound) * u128::from(size) <= u128::from(removed) * volume as u128, || {
            format!("the least density {bound}/{volume} is above that of the cell")
        })?;
        ensure(self.sparsest == density.is_met(removed, size), || {
            format!(
                "`sparsest` is {}, with a density of {removed}/{size} and a bound of {bound}/{volume}",
                self.sparsest
            )
        })?;
        if bound == 0 {
            return Ok(verdict);
        }
        let of_block = StonesProblem::full(density.shape.clone(), rules.clone()).check_bound(&density.certificate)?;
        let claim = format!("no pattern has a density under {bound}/{volume}, which a {} box needs", density.shape);
        let by = if of_block.verified() { "" } else { " by an exhaustive search" };
        Ok(verdict.resting_on(of_block.searches().cloned().collect(), claim + by))
    }
}
