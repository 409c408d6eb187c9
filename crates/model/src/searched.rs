//! A bound that a certificate takes from a search, and how a claim stands after a replay.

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
    /// The `method` of a bound that another solver states.
    pub const BY_ANOTHER_SOLVER: &str = "another solver";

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
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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

/// Where work came from that a run did not do itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    /// The checkpoint that it resumed.
    Checkpoint,
    /// The checkpoints that it merged.
    Shards,
}

/// Work that a run found done, and took on trust.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Inherited {
    /// Where it came from.
    pub from: Origin,
    /// Its share of all the work, from 0 to 1.
    pub share: f64,
}

impl fmt::Display for Inherited {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let origin = match self.from {
            Origin::Checkpoint => "the checkpoint",
            Origin::Shards => "the checkpoints of the shards",
        };
        // Rounded down, so that only the whole reads 100.
        write!(f, "{}% of the work taken on trust from {origin}", (self.share * 1000.0).floor() / 10.0)
    }
}

/// How a claim stands at the end of a run, and how much of that is not the run's own work.
#[derive(Clone, Debug, PartialEq)]
pub struct Replayed {
    /// How it stands.
    pub standing: Standing,
    /// What the run found done.
    pub inherited: Option<Inherited>,
}

impl fmt::Display for Replayed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.standing, self.inherited) {
            (Standing::Unchecked(reason), _) => f.write_str(reason),
            (Standing::Recomputed(methods), None) => write!(f, "computed again by {methods}"),
            (Standing::Recomputed(methods), Some(inherited)) if inherited.share < 1.0 => {
                write!(f, "{inherited}, and the rest computed now, by {methods}")
            }
            (Standing::Recomputed(methods), Some(inherited)) => {
                write!(f, "{inherited}, where it is put down to {methods}")
            }
            (Standing::Verified, None) => f.write_str("searched again, and every case passed the checker"),
            (Standing::Verified, Some(inherited)) if inherited.share >= 1.0 => write!(f, "{inherited}"),
            (Standing::Verified, Some(inherited)) => {
                write!(f, "{inherited}, and the other cases passed the checker now")
            }
        }
    }
}
