//! A bound that a certificate takes from a search, and what it takes to verify or to refute it.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::avoid::AvoidProblem;
use crate::board::{Forbids, Holes, check_board};
use crate::certificate::{LaidOut, Part};
use crate::cover::{Outline, Tree};
use crate::geometry::Lattice;
use crate::verdict::{ensure, ensure_fits};
use crate::work::Work;
use crate::{Cell, Violation};

/// The claim that every board of a problem removes at least `bound` stones.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Searched {
    /// The result's own problem, or the box of a lemma.
    pub problem: AvoidProblem,
    /// For one period of a sheared crystal, how its faces are joined.
    pub lattice: Option<Lattice>,
    /// What is claimed.
    pub bound: u64,
    /// The name of the search.
    pub method: String,
}

/// What a replay has made of a claim.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    /// Nothing, for this reason.
    Unchecked(String),
    /// It was computed again, by these methods.
    Recomputed(String),
    /// The outline of its [`Tree`] is closed.
    Verified,
}

impl Standing {
    pub(crate) fn rank(&self) -> u8 {
        match self {
            Self::Unchecked(_) => 0,
            Self::Recomputed(_) => 1,
            Self::Verified => 2,
        }
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unchecked(reason) => f.write_str(reason),
            Self::Recomputed(methods) => write!(f, "computed again by {methods}"),
            Self::Verified => f.write_str("searched again, and every case passed the checker"),
        }
    }
}

impl Searched {
    fn with_rule<T>(&self, ask: impl FnOnce(&dyn Forbids) -> Result<T, Violation>) -> Result<T, Violation> {
        self.problem.with_rule_on(self.lattice.as_ref(), ask)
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
        Ok(Violation::Better { board: self.problem.to_string(), bound, cells })
    }
}
