//! A problem of either puzzle, as a count names it.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::board::{BoardSymmetry, StonesKeys, StonesProblem};
use crate::queens::{Diagonal, QueensProblem, Regions, Square};
use crate::rules::Rule;
use crate::{Cell, Shape, Violation};

/// A problem of either puzzle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, try_from = "AnyProblem")]
#[non_exhaustive]
pub enum Problem {
    /// Place n queens.
    Queens(QueensProblem),
    /// Remove stones.
    Stones(StonesProblem),
}

impl Problem {
    pub(crate) fn admit(&self) -> Result<(), Violation> {
        match self {
            Self::Queens(problem) => problem.admit(),
            Self::Stones(problem) => Ok(problem.validate()?),
        }
    }
}

/// The keys of every kind of problem. Trying one kind after another would hold a copy of twenty times the text.
#[derive(Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct AnyProblem {
    n: Option<usize>,
    queens: Vec<Square>,
    blocked: Vec<Square>,
    diagonals: Vec<Diagonal>,
    regions: Option<Regions>,
    stars: Option<usize>,
    shape: Option<Shape>,
    k: Option<usize>,
    avoid: Option<Vec<Rule>>,
    symmetry: Option<BoardSymmetry>,
    empty: Vec<Cell>,
    fixed: Vec<Cell>,
    torus: bool,
}

impl TryFrom<AnyProblem> for Problem {
    type Error = &'static str;

    fn try_from(mut keys: AnyProblem) -> Result<Self, &'static str> {
        use std::mem::take;
        let torus = take(&mut keys.torus);
        let problem = match (keys.n.take(), keys.shape.take(), keys.k.take(), keys.avoid.take()) {
            (Some(n), None, None, None) => {
                let (queens, blocked) = (take(&mut keys.queens), take(&mut keys.blocked));
                let (diagonals, regions, stars) = (take(&mut keys.diagonals), keys.regions.take(), keys.stars.take());
                Some(Self::Queens(QueensProblem { n, torus, queens, blocked, diagonals, regions, stars }))
            }
            (None, Some(shape), k, avoid) => {
                let (empty, fixed) = (take(&mut keys.empty).into(), take(&mut keys.fixed).into());
                let (shape, avoid, symmetry) = (Cow::Owned(shape), avoid.map(Cow::Owned), keys.symmetry.take());
                StonesKeys { shape, k, avoid, symmetry, torus, empty, fixed }.try_into().ok().map(Self::Stones)
            }
            _ => None,
        };
        let expected = "a queens problem, with `n`, or a stones problem, with `shape` and either `k` or `avoid`";
        problem.filter(|_| keys == AnyProblem::default()).ok_or(expected)
    }
}
