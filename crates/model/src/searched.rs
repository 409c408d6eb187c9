//! A bound that a certificate takes from a search, and how it stands after a replay.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::board::StonesProblem;
use crate::geometry::Lattice;

/// The claim that every board of a problem removes at least `bound` stones.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Searched {
    /// The result's own problem, or the box of a lemma.
    #[serde(serialize_with = "as_rule", deserialize_with = "as_k")]
    pub problem: StonesProblem,
    /// For one period of a sheared crystal, how its faces are joined.
    pub lattice: Option<Lattice>,
    /// What is claimed.
    pub bound: u64,
    /// The name of the search.
    pub method: String,
}

impl Searched {
    /// A claim about a box or a torus. It is the same claim however k in a row is spelled.
    pub fn new(problem: &StonesProblem, bound: u64, method: &str) -> Self {
        Self { problem: problem.clone().spelled_with_k(), lattice: None, bound, method: method.into() }
    }
}

/// Checkpoints spell k in a row as a rule.
fn as_rule<S: Serializer>(problem: &StonesProblem, serializer: S) -> Result<S::Ok, S::Error> {
    problem.clone().spelled_with_rules().serialize(serializer)
}

fn as_k<'de, D: Deserializer<'de>>(deserializer: D) -> Result<StonesProblem, D::Error> {
    StonesProblem::deserialize(deserializer).map(StonesProblem::spelled_with_k)
}

/// What a replay has made of a claim.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    /// Nothing, for this reason.
    Unchecked(String),
    /// It was computed again, by these methods.
    Recomputed(String),
    /// The outline of its [`Tree`](crate::cover::Tree) is closed.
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
