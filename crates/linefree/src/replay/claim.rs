//! How a replay goes about a claim, and what it may find out.

use linefree_cover::Trees;
use linefree_model::stones::StonesProblem;
use linefree_model::{Cell, Claim, Searched, Standing};
use linefree_stones::provers::Prover;
use serde::{Deserialize, Serialize};

/// The bound, if a tree of cases is the way to check it.
pub fn tree_of(claim: &Claim) -> Option<&Searched> {
    match claim {
        Claim::Bound(searched) if has_cases(searched) => Some(searched),
        _ => None,
    }
}

/// Whether the bound is from branch and bound. One of unknown name gets the whole search, unless its period is sheared.
fn has_cases(claim: &Searched) -> bool {
    Prover::named(&claim.method).map_or(claim.lattice.is_some(), |prover| prover.confirmed_by.is_none())
}

/// The claim that this board needs `bound`, which only a tree can show.
pub fn for_tree(problem: &StonesProblem, bound: u64) -> Searched {
    Searched::new(problem, bound, Trees::NAME)
}

/// The end of the work on a claim. Checkpoints hold it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Finding {
    Stands(Standing),
    /// Removing these cells is enough, and is less than the bound.
    Better(Vec<Cell>),
    /// It is false for another reason.
    False(String),
}

impl Finding {
    pub fn unchecked(reason: impl Into<String>) -> Self {
        Self::Stands(Standing::Unchecked(reason.into()))
    }

    pub fn refutes(&self) -> bool {
        !matches!(self, Self::Stands(_))
    }
}
