//! What a picture needs of a stones problem and its answer, whatever the rule.

use crate::avoid::{AvoidAnswer, AvoidProblem};
use crate::stones::{Certificate, Pattern, Removed, Status, StonesAnswer, StonesProblem};
use crate::{Cell, Result, Shape, Violation, Window};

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

pub(super) struct Solved<'a> {
    pub setting: Setting<'a>,
    pub status: Status,
    pub removed: u64,
    pub board: std::result::Result<Removed<'a>, Violation>,
    pub crystal: Option<&'a Pattern>,
    pub certificate: Option<&'a Certificate>,
    /// Whether the status speaks only of symmetric boards.
    pub symmetric: bool,
    /// The stones that must stay and cannot.
    pub window: Option<&'a Window>,
    pub copy: Option<&'a [Cell]>,
}

impl<'a> Solved<'a> {
    pub fn of_rows(answer: &'a StonesAnswer) -> Result<Self> {
        Ok(Self {
            setting: Setting::of_rows(&answer.problem)?,
            status: answer.status,
            removed: answer.removed.unwrap_or(0),
            board: answer.board(),
            crystal: answer.crystal(),
            certificate: answer.certificate.as_ref(),
            symmetric: false,
            window: answer.window.as_ref(),
            copy: None,
        })
    }

    pub fn of_rules(answer: &'a AvoidAnswer) -> Result<Self> {
        Ok(Self {
            setting: Setting::of_rules(&answer.problem)?,
            status: answer.status,
            removed: answer.removed.unwrap_or(0),
            board: answer.board(),
            crystal: answer.crystal(),
            certificate: answer.certificate.as_ref(),
            symmetric: answer.problem.symmetry.is_some(),
            window: None,
            copy: answer.copy.as_deref(),
        })
    }
}
