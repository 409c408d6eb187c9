//! What it takes to verify or to refute a bound that rests on a search.

use super::claim::{Forbids, check_board};
use super::spaces::with_space;
use crate::certificate::{LaidOut, Part};
use crate::cover::{Outline, Tree};
use crate::holes::Holes;
use crate::violation::{ensure, ensure_fits};
use crate::work::Work;
use crate::{Cell, Searched, Violation};

impl Searched {
    fn with_rule<T>(&self, ask: impl FnOnce(&dyn Forbids) -> Result<T, Violation>) -> Result<T, Violation> {
        with_space(&self.problem, self.lattice.as_ref(), ask)
    }

    /// The tree of this claim. Row i is `parts[i]`, and a variable is a cell, or an orbit of cells that must be alike.
    ///
    /// It verifies that the rule forbids each part, and that each symmetry maps the parts and the given cells onto themselves.
    pub fn tree(&self, parts: &[Part], symmetries: Vec<Vec<u32>>) -> Result<Tree, Violation> {
        self.with_rule(|rule| {
            let LaidOut { rows, given, .. } = LaidOut::new(rule, parts, &[], &mut Work::default())?;
            let most = Outline::MAX_DEPTH;
            ensure_fits(given.len() <= most, || format!("a tree of cases is for at most {most} cells"))?;
            let rows = rows.cut_down(&given);
            ensure(rows.are_kept_by(&symmetries, &given), || "a symmetry is none of this board".into())?;
            Ok(Tree::new(rows, given, symmetries, self.bound))
        })
    }

    /// Verifies that removing `cells` is enough, and less than the claim, and then says so.
    pub fn refutation(&self, cells: Vec<Cell>) -> Result<Violation, Violation> {
        let (removed, bound) = (cells.len() as u64, self.bound);
        ensure(removed < bound, || format!("a board that removes {removed} does not refute a bound of {bound}"))?;
        self.with_rule(|rule| match &self.lattice {
            Some(lattice) => rule.check_periodic(lattice, &Holes::listed(lattice.period(), &cells)?),
            None => check_board(rule, removed, Some(&cells), None, None),
        })?;
        Ok(Violation::Better { board: self.problem.clone().spelled_with_rules().to_string(), bound, cells })
    }
}
