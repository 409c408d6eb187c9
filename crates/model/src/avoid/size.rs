//! The size of a rule's 0-1 model, counted without listing it.

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::copies::ForbiddenSets;
use super::problem::AvoidProblem;
use crate::verdict::ensure;
use crate::{Malformed, Verdict, Violation, decimal};

/// The variables and constraints of a full box's 0-1 model.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AvoidSize {
    /// The problem.
    pub problem: AvoidProblem,
    /// One for each cell.
    #[serde(with = "decimal")]
    pub variables: BigUint,
    /// One constraint for each. Of a rule about whole lines, each line that is long enough is one copy.
    #[serde(with = "decimal")]
    pub copies: BigUint,
    /// The copies of each rule that no earlier rule has.
    #[serde(with = "decimal::list")]
    pub by_rule: Vec<BigUint>,
}

impl AvoidSize {
    /// The size of this problem's model.
    pub fn of(problem: &AvoidProblem) -> Result<Self, Malformed> {
        problem.validate()?;
        let by_rule = ForbiddenSets::new(&problem.avoid, &problem.shape, problem.torus, f64::INFINITY)?.counts();
        let variables = problem.shape.sides().iter().map(|&side| BigUint::from(side)).product();
        Ok(Self { problem: problem.clone(), variables, copies: by_rule.iter().sum(), by_rule })
    }

    pub(crate) fn check(&self) -> Result<Verdict, Violation> {
        self.problem.admit()?;
        let right = Self::of(&self.problem).map_err(Violation::limit)?;
        let size = format!("{} variables and {} forbidden copies", right.variables, right.copies);
        ensure(*self == right, || format!("these are not the figures of the model, which has {size}"))?;
        Ok(Verdict::default().proved(format!("the model has {size}")))
    }
}
