//! The checks that need only a problem, and the choice of the space in which all checks run.

use fixedbitset::FixedBitSet;

use super::claim::{Forbids, check_board};
use super::row_space::RowSpace;
use super::rule_space::RuleSpace;
use crate::board::{Pattern, StonesProblem};
use crate::certificate::Certificate;
use crate::geometry::Lattice;
use crate::{Cell, Verdict, Violation};

/// Plain k in a row has checks and certificates of its own, which serve at any size, and on one period of a lattice.
pub(super) fn with_space<T>(
    problem: &StonesProblem,
    lattice: Option<&Lattice>,
    check: impl FnOnce(&dyn Forbids) -> Result<T, Violation>,
) -> Result<T, Violation> {
    problem.validate()?;
    match problem.row_length() {
        Some(k) => check(&RowSpace::new(problem, k, lattice)),
        None => check(&RuleSpace::of(problem)?),
    }
}

impl StonesProblem {
    /// Verifies that the board as it stands, with only its `empty` cells missing, obeys the rules.
    ///
    /// ```
    /// # use linefree_model::{Cell, rules::Rule, stones::StonesProblem};
    /// let mut row = StonesProblem::new("7".parse()?, 5)?;
    /// assert_eq!(row.check_grid().unwrap_err().to_string(), "5 stones stand in a row from (column 1), going right");
    /// row.empty.push(Cell(vec![3]));
    /// assert!(row.check_grid().is_ok());
    ///
    /// let fault = StonesProblem::avoiding("2x2".parse()?, [Rule::Square])?.check_grid().unwrap_err();
    /// assert!(fault.to_string().ends_with("(row 2, column 1), (row 2, column 2) break the rule square"));
    /// # Ok::<(), linefree_model::Malformed>(())
    /// ```
    pub fn check_grid(&self) -> Result<Verdict, Violation> {
        self.check_drawn(FixedBitSet::new())
    }

    /// The same, with more empty cells given by their positions in reading order. None may be `fixed`.
    pub fn check_drawn(&self, empty: FixedBitSet) -> Result<Verdict, Violation> {
        with_space(self, None, |rule| rule.check_listed(empty, &[]).map(|()| Verdict::default().proved(rule.obeyed())))
    }

    /// Verifies a board alone, given as an answer gives it.
    pub fn check_board(
        &self,
        removed: u64,
        cells: Option<&[Cell]>,
        pattern: Option<&Pattern>,
        grown_from: Option<&Pattern>,
    ) -> Result<(), Violation> {
        with_space(self, None, |rule| check_board(rule, removed, cells, pattern, grown_from))
    }

    /// Verifies a certificate alone.
    pub fn check_bound(&self, certificate: &Certificate) -> Result<Verdict, Violation> {
        with_space(self, None, |rule| {
            certificate.check(rule, certificate.bound, self.focus(certificate.bound), Verdict::default())
        })
    }
}
