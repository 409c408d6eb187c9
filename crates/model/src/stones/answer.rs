//! A board with its bound, and the check of both.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::problem::StonesProblem;
use super::space::RowSpace;
use crate::board::{Claim, Pattern, Removed, Status, check_class};
use crate::certificate::Certificate;
use crate::verdict::ensure;
use crate::{Cell, Verdict, Violation, Window};

/// The best board found, and the proof that no board removes fewer than `lower_bound` stones.
///
/// An unsolvable problem has its `window` and nothing else. Any other has all but that.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct StonesAnswer {
    /// The problem.
    pub problem: StonesProblem,
    /// Whether the bound meets the board.
    pub status: Status,
    /// How many stones the board removes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub removed: Option<u64>,
    /// No board removes fewer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<u64>,
    /// The removed cells, unless there are too many to list.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cells: Option<Vec<Cell>>,
    /// The board, in place of `cells`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pattern: Option<Pattern>,
    /// The crystal that the `cells` were cut from, if they were.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grown_from: Option<Pattern>,
    /// A row of stones that must all stay.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub window: Option<Window>,
    /// The reason for the bound.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub certificate: Option<Certificate>,
}

impl StonesAnswer {
    /// The most removed stones that are listed as `cells` when a `pattern` can stand for them.
    pub const MAX_LISTED: u64 = 1_000_000;

    /// The claim that removing `cells` leaves no row, and that `certificate` proves its bound.
    pub fn new(problem: StonesProblem, cells: Vec<Cell>, certificate: Certificate) -> Self {
        let removed = cells.len() as u64;
        Self { cells: Some(cells), ..Self::bounded(problem, removed, certificate) }
    }

    /// The same claim for a pattern that removes `removed` stones.
    #[doc(hidden)]
    pub fn patterned(problem: StonesProblem, pattern: Pattern, removed: u64, certificate: Certificate) -> Self {
        Self { pattern: Some(pattern), ..Self::bounded(problem, removed, certificate) }
    }

    /// The claim that every stone of `window` must stay.
    pub fn unsolvable(problem: StonesProblem, window: Window) -> Self {
        Self { window: Some(window), ..Self::bare(problem, Status::Unsolvable) }
    }

    fn bounded(problem: StonesProblem, removed: u64, certificate: Certificate) -> Self {
        let bare = Self::bare(problem, Status::of(removed, certificate.bound));
        Self { removed: Some(removed), lower_bound: Some(certificate.bound), certificate: Some(certificate), ..bare }
    }

    fn bare(problem: StonesProblem, status: Status) -> Self {
        let (removed, lower_bound, cells, pattern) = (None, None, None, None);
        Self {
            problem,
            status,
            removed,
            lower_bound,
            cells,
            pattern,
            grown_from: None,
            window: None,
            certificate: None,
        }
    }

    /// The crystal cell and offset of the board, whether or not its cells are listed.
    pub fn crystal(&self) -> Option<&Pattern> {
        self.pattern.as_ref().or(self.grown_from.as_ref())
    }

    /// The removed cells as a set, at any size. It fails only where a pattern does not fit the board.
    pub fn board(&self) -> Result<Removed<'_>, Violation> {
        Removed::of(self.cells.as_deref(), self.pattern.as_ref(), &self.problem.shape)
    }

    /// Verifies the board, its status and its certificate.
    pub fn check(&self) -> Result<Verdict, Violation> {
        let problem = &self.problem;
        problem.validate()?;
        if self.status == Status::Unsolvable {
            return self.check_unsolvable();
        }
        let (Some(removed), Some(lower_bound), Some(certificate), None) =
            (self.removed, self.lower_bound, &self.certificate, &self.window)
        else {
            return Err(Violation::Claim(
                "a board comes with `removed`, `lower_bound` and `certificate`, and no `window`".into(),
            ));
        };
        let (cells, pattern, grown_from) = (self.cells.as_deref(), self.pattern.as_ref(), self.grown_from.as_ref());
        Claim { status: self.status, removed, lower_bound, cells, pattern, grown_from, certificate }
            .check(&RowSpace::of(problem))
    }

    fn check_unsolvable(&self) -> Result<Verdict, Violation> {
        let StonesProblem { shape, k, torus, fixed, .. } = &self.problem;
        let alone = |window: &&Window| *self == Self::unsolvable(self.problem.clone(), (*window).clone());
        let Some(window) = self.window.as_ref().filter(alone) else {
            return Err(Violation::Claim("an unsolvable problem comes with its `window` and no board".into()));
        };
        // A window with more cells than there are fixed stones needs a free one, unless it has closed on itself.
        let fixed: HashSet<&Cell> = fixed.iter().collect();
        let cells = window.cells(shape, (*k).min(fixed.len() + 1), *torus);
        ensure(cells.is_some_and(|cells| cells.iter().all(|cell| fixed.contains(cell))), || {
            format!("the window {window} is not {k} stones that must stay")
        })?;
        Ok(Verdict::default().proved(format!("{k} stones that must stay stand in a row {window}")))
    }
}

/// One board of a list. It carries its own bound, so that each line can be checked alone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct StonesOptimum {
    /// The board, with its `cells`.
    #[serde(flatten)]
    pub answer: StonesAnswer,
    /// In a list of classes, how many boards this one stands for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub class_size: Option<u64>,
}

impl StonesOptimum {
    /// A line of a list.
    pub fn new(answer: StonesAnswer, class_size: Option<u64>) -> Self {
        Self { answer, class_size }
    }

    /// Verifies the board, its bound and the size of its class.
    pub fn check(&self) -> Result<Verdict, Violation> {
        let verdict = self.answer.check()?;
        let Some(claimed) = self.class_size else { return Ok(verdict) };
        check_class(&RowSpace::of(&self.answer.problem), self.answer.cells.as_deref(), claimed, verdict)
    }
}
