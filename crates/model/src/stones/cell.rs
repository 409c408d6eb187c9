//! A crystal cell with its two bounds: for its own period, and for every period.

use serde::{Deserialize, Deserializer, Serialize, de::Error};

use super::row_space::RowSpace;
use crate::board::{Crystal, Focus, Removed, Status, StonesProblem};
use crate::certificate::Certificate;
use crate::geometry::Lattice;
use crate::holes::Holes;
use crate::violation::ensure;
use crate::{Cell, Direction, Malformed, Shape, Verdict, Violation};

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

/// One period of a pattern that leaves no row in the endless grid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CrystalCell {
    /// The row length, and the box of one period as a torus. The `lattice` says how its faces are joined.
    #[serde(deserialize_with = "with_k")]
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

fn with_k<'de, D: Deserializer<'de>>(deserializer: D) -> Result<StonesProblem, D::Error> {
    let problem = StonesProblem::deserialize(deserializer)?;
    problem.spelled_k().map(|_| problem).ok_or_else(|| D::Error::missing_field("k"))
}

impl CrystalCell {
    /// The claim that `crystal` leaves no `k` in a row, and that both bounds hold.
    pub fn new(
        k: usize,
        crystal: Crystal,
        certificate: Certificate,
        density_bound: DensityBound,
    ) -> Result<Self, Malformed> {
        let Crystal { lattice, cells } = crystal;
        let problem = StonesProblem::new(lattice.period().clone(), k)?.with_torus(true);
        let (removed, size, lower_bound) = (cells.len() as u64, lattice.size() as u64, certificate.bound);
        let (status, sparsest) = (Status::of(removed, lower_bound), density_bound.is_met(removed, size));
        Ok(Self { problem, status, removed, size, lower_bound, cells, lattice, sparsest, certificate, density_bound })
    }

    /// The length of the row that it leaves out. It is 0 if the problem was changed to another, which no check passes.
    pub fn k(&self) -> usize {
        self.problem.spelled_k().unwrap_or(0)
    }

    /// The removed cells of the endless grid, as a set.
    pub fn board(&self) -> Result<Removed<'_>, Violation> {
        Removed::periodic(&self.lattice, &self.cells, self.lattice.period().cell(0))
    }

    /// Verifies the cell and both bounds.
    pub fn check(&self) -> Result<Verdict, Violation> {
        let (k, lattice, density) = (self.k(), &self.lattice, &self.density_bound);
        let torus = StonesProblem::new(lattice.period().clone(), k)?.with_torus(true);
        ensure(self.problem == torus, || format!("the problem of this cell is the full {} torus", torus.shape))?;
        Holes::listed(lattice.period(), &self.cells)?.check_cycles(
            lattice,
            k,
            &Direction::all(torus.shape.dimensions()),
        )?;
        let (removed, size) = (self.cells.len() as u64, lattice.size() as u64);
        ensure((removed, size) == (self.removed, self.size), || {
            format!("the cell removes {removed} of {size}, not {} of {}", self.removed, self.size)
        })?;
        self.status.check(removed, self.lower_bound)?;
        let verdict = Verdict::default().proved(format!("{removed} removed of every {size} leave no {k} in a row"));
        let verdict = self.certificate.check(
            &RowSpace::new(&torus, k, Some(lattice)),
            self.lower_bound,
            Focus::Removed,
            verdict,
        )?;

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
        let block = StonesProblem::new(density.shape.clone(), k)?;
        let of_block =
            density.certificate.check(&RowSpace::new(&block, k, None), bound, Focus::Removed, Verdict::default())?;
        let claim = format!("no pattern has a density under {bound}/{volume}, which a {} box needs", density.shape);
        let by = if of_block.verified() { "" } else { " by an exhaustive search" };
        Ok(verdict.resting_on(of_block.searches().cloned().collect(), claim + by))
    }
}
