//! The size of the 0-1 model, by formula.
//!
//! A window that moves along an axis of side n can start at n - k + 1 places on it, and at n places
//! on any other axis. So the windows that move along j axes are 2^(j-1) times the coefficient of
//! t^j in the product of (n + (n - k + 1) t) over the axes.

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::StonesProblem;
use crate::verdict::ensure;
use crate::{Malformed, Verdict, Violation, decimal};

/// The directions that change the same number of coordinates.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DirectionType {
    /// How many coordinates a step changes.
    pub axes: usize,
    /// How many directions do so.
    pub directions: u64,
    /// The windows along them.
    #[serde(with = "decimal")]
    pub windows: BigUint,
}

/// The variables and constraints of a box's 0-1 model.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ModelSize {
    /// The problem.
    pub problem: StonesProblem,
    /// One for each cell.
    #[serde(with = "decimal")]
    pub variables: BigUint,
    /// One constraint for each. On a torus a window starts at every cell in every direction.
    #[serde(with = "decimal")]
    pub windows: BigUint,
    /// All directions, whether or not a window fits along them.
    pub directions: u64,
    /// The directions and windows by type.
    pub types: Vec<DirectionType>,
}

impl ModelSize {
    /// The size of this problem's model.
    pub fn of(problem: &StonesProblem) -> Result<Self, Malformed> {
        problem.validate()?;
        let dimensions = problem.shape.dimensions();
        let (mut starts, mut choices) = (vec![BigUint::ZERO; dimensions + 1], vec![0; dimensions + 1]);
        (starts[0], choices[0]) = (1_u8.into(), 1_u64);
        for &side in problem.shape.sides() {
            let moving = if problem.torus { side } else { side.saturating_sub(problem.k - 1) };
            for axes in (1..=dimensions).rev() {
                starts[axes] = &starts[axes] * side + &starts[axes - 1] * moving;
                choices[axes] += choices[axes - 1];
            }
            starts[0] *= side;
        }
        let of_type = |axes: usize| DirectionType {
            axes,
            directions: choices[axes] << (axes - 1),
            windows: &starts[axes] << (axes - 1),
        };
        let types: Vec<DirectionType> = (1..=dimensions).map(of_type).collect();
        Ok(Self {
            problem: problem.clone(),
            variables: starts[0].clone(),
            windows: types.iter().map(|kind| &kind.windows).sum(),
            directions: types.iter().map(|kind| kind.directions).sum(),
            types,
        })
    }

    pub(crate) fn check(&self) -> Result<Verdict, Violation> {
        let right = Self::of(&self.problem)?;
        let size =
            format!("{} variables and {} windows in {} directions", right.variables, right.windows, right.directions);
        ensure(*self == right, || format!("these are not the figures of the model, which has {size}"))?;
        Ok(Verdict::default().proved(format!("the model has {size}")))
    }
}
