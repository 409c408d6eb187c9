//! The size of the 0-1 model, counted without listing it.
//!
//! A window that moves along an axis of side n can start at n - k + 1 places on it, and at n places
//! on any other axis. So the windows that move along j axes are 2^(j-1) times the coefficient of
//! t^j in the product of (n + (n - k + 1) t) over the axes.

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use crate::board::StonesProblem;
use crate::rules::ForbiddenSets;
use crate::violation::ensure;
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

/// The variables and constraints of a full box's 0-1 model.
///
/// A problem written with `k` has its constraints as `windows`, and any other as `copies`. The other figures are 0 or empty.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "SizeKeys", into = "SizeKeys")]
#[non_exhaustive]
pub struct ModelSize {
    /// The problem.
    pub problem: StonesProblem,
    /// One for each cell.
    pub variables: BigUint,
    /// One constraint for each. On a torus a window starts at every cell in every direction.
    pub windows: BigUint,
    /// All directions, whether or not a window fits along them.
    pub directions: u64,
    /// The directions and windows by type.
    pub types: Vec<DirectionType>,
    /// One constraint for each. Of a rule about whole lines, each line that is long enough is one copy.
    pub copies: BigUint,
    /// The copies of each rule that no earlier rule has.
    pub by_rule: Vec<BigUint>,
}

impl ModelSize {
    /// The size of this problem's model.
    pub fn of(problem: &StonesProblem) -> Result<Self, Malformed> {
        problem.validate()?;
        let variables = problem.shape.sides().iter().map(|&side| BigUint::from(side)).product();
        let bare = Self::bare(problem.clone(), variables);
        if let Some(k) = problem.spelled_k() {
            let types = DirectionType::all(problem, k);
            let windows = types.iter().map(|kind| &kind.windows).sum();
            return Ok(Self { windows, directions: types.iter().map(|kind| kind.directions).sum(), types, ..bare });
        }
        let by_rule =
            ForbiddenSets::new(&problem.listed_rules(), &problem.shape, problem.torus, f64::INFINITY)?.counts();
        Ok(Self { copies: by_rule.iter().sum(), by_rule, ..bare })
    }

    fn bare(problem: StonesProblem, variables: BigUint) -> Self {
        let (windows, directions, types, copies, by_rule) = Default::default();
        Self { problem, variables, windows, directions, types, copies, by_rule }
    }

    pub(crate) fn check(&self) -> Result<Verdict, Violation> {
        let right = Self::of(&self.problem)?;
        let Self { variables, windows, directions, copies, .. } = &right;
        let size = match self.problem.spelled_k() {
            Some(_) => format!("{variables} variables and {windows} windows in {directions} directions"),
            None => format!("{variables} variables and {copies} forbidden copies"),
        };
        ensure(*self == right, || format!("these are not the figures of the model, which has {size}"))?;
        Ok(Verdict::default().proved(format!("the model has {size}")))
    }
}

impl DirectionType {
    fn all(problem: &StonesProblem, k: usize) -> Vec<Self> {
        let dimensions = problem.shape.dimensions();
        let (mut starts, mut choices) = (vec![BigUint::ZERO; dimensions + 1], vec![0; dimensions + 1]);
        (starts[0], choices[0]) = (1_u8.into(), 1_u64);
        for &side in problem.shape.sides() {
            let moving = if problem.torus { side } else { side.saturating_sub(k - 1) };
            for axes in (1..=dimensions).rev() {
                starts[axes] = &starts[axes] * side + &starts[axes - 1] * moving;
                choices[axes] += choices[axes - 1];
            }
            starts[0] *= side;
        }
        let of_type =
            |axes: usize| Self { axes, directions: choices[axes] << (axes - 1), windows: &starts[axes] << (axes - 1) };
        (1..=dimensions).map(of_type).collect()
    }
}

/// A size as it is stored, with only the figures that its problem has.
#[derive(Serialize, Deserialize)]
struct SizeKeys {
    problem: StonesProblem,
    #[serde(with = "decimal")]
    variables: BigUint,
    #[serde(flatten)]
    constraints: Constraints,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "a size has `windows`, `directions` and `types`, or `copies` and `by_rule`")]
enum Constraints {
    Windows {
        #[serde(with = "decimal")]
        windows: BigUint,
        directions: u64,
        types: Vec<DirectionType>,
    },
    Copies {
        #[serde(with = "decimal")]
        copies: BigUint,
        #[serde(with = "decimal::list")]
        by_rule: Vec<BigUint>,
    },
}

impl From<ModelSize> for SizeKeys {
    fn from(size: ModelSize) -> Self {
        let ModelSize { problem, variables, windows, directions, types, copies, by_rule } = size;
        let constraints = match problem.spelled_k() {
            Some(_) => Constraints::Windows { windows, directions, types },
            None => Constraints::Copies { copies, by_rule },
        };
        Self { problem, variables, constraints }
    }
}

impl TryFrom<SizeKeys> for ModelSize {
    type Error = &'static str;

    fn try_from(SizeKeys { problem, variables, constraints }: SizeKeys) -> Result<Self, &'static str> {
        let bare = Self::bare(problem, variables);
        match (bare.problem.spelled_k(), constraints) {
            (Some(_), Constraints::Windows { windows, directions, types }) => {
                Ok(Self { windows, directions, types, ..bare })
            }
            (None, Constraints::Copies { copies, by_rule }) => Ok(Self { copies, by_rule, ..bare }),
            _ => Err("a problem with `k` has `windows`, and one with `avoid` has `copies`"),
        }
    }
}
