//! What a picture needs of a stones problem, whatever the rule.

use linefree_model::avoid::AvoidProblem;
use linefree_model::stones::StonesProblem;
use linefree_model::{Cell, Shape};
use linefree_run::Result;

pub(super) struct Setting<'a> {
    pub shape: &'a Shape,
    pub torus: bool,
    pub empty: &'a [Cell],
    pub fixed: &'a [Cell],
    /// The length of a row, if that is the rule.
    pub k: Option<usize>,
    pub title: String,
}

impl<'a> Setting<'a> {
    pub fn of_rows(problem: &'a StonesProblem) -> Result<Self> {
        problem.validate()?;
        let StonesProblem { shape, k, torus, empty, fixed, .. } = problem;
        let title = format!("{shape}{}, no {k} in a row", if *torus { " torus" } else { "" });
        Ok(Self { shape, torus: *torus, empty, fixed, k: Some(*k), title })
    }

    pub fn of_rules(problem: &'a AvoidProblem) -> Result<Self> {
        problem.validate()?;
        let AvoidProblem { shape, torus, empty, fixed, .. } = problem;
        Ok(Self {
            shape,
            torus: *torus,
            empty,
            fixed,
            k: problem.as_stones().map(|rows| rows.k),
            title: problem.to_string(),
        })
    }
}
