//! How a replay goes about a claim, and what it may find out.

use linefree_cover::Trees;
use linefree_model::stones::StonesProblem;
use linefree_model::{Cell, Searched, Standing};
use linefree_stones::provers::Prover;
use linefree_stones::task::Task;
use serde::{Deserialize, Serialize};

use crate::check::Claim;

impl Claim {
    /// The bound, if a tree of cases is the way to check it.
    pub fn of_tree(&self) -> Option<&Searched> {
        match self {
            Self::Bound(searched) if !has_no_cases(searched) => Some(searched),
            _ => None,
        }
    }
}

/// Whether the bound is from another search than branch and bound. One of unknown name is swept if that is easy.
fn has_no_cases(claim: &Searched) -> bool {
    const FEW_STATES: f64 = 1e8;
    let is_narrow = || Task::new(&claim.problem).is_ok_and(|task| task.likely_states() < FEW_STATES);
    Prover::named(&claim.method).map_or_else(is_narrow, |prover| prover.confirmed_by.is_some())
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
