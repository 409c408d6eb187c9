//! A board with its bound, and the check of both.

use std::borrow::Cow;
use std::collections::HashSet;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::claim::{Forbids, check_board};
use super::class::check_class;
use super::rule_space::RuleSpace;
use super::spaces::with_space;
use crate::board::{Focus, Pattern, Removed, Status, StonesProblem};
use crate::certificate::{Certificate, Proof};
use crate::geometry::Motion;
use crate::rules::ForbiddenSets;
use crate::violation::ensure;
use crate::work::Work;
use crate::{Cell, Verdict, Violation, Window};

/// The best board found, and the proof that no board removes fewer than `lower_bound` stones.
///
/// Where the problem has a symmetry, the status and the bound speak only of the boards that have it.
/// An unsolvable problem has its `window` or its `copy`, and nothing else. Any other has all but those.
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
    /// How many it keeps. Results of earlier releases lack it, as does a board that keeps more than 64 bits can count.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kept: Option<u64>,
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
    /// Maps that take the stones that stay onto themselves. They are sought where no crystal serves.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub symmetries: Vec<Motion>,
    /// For a problem written with `k`, a row of stones that must all stay.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub window: Option<Window>,
    /// For any other, cells that must all hold stones, and either break a rule or are one cell that is given as empty.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub copy: Option<Vec<Cell>>,
    /// The reason for the bound.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub certificate: Option<Certificate>,
}

impl StonesAnswer {
    /// The most removed stones that are listed as `cells` when a `pattern` can stand for them.
    pub const MAX_LISTED: u64 = 1_000_000;

    /// The most stones that stay on a board whose `symmetries` are given, and the most of those.
    pub const MAX_WITH_SYMMETRIES: u64 = 100_000;
    const MAX_SYMMETRIES: usize = 32;

    /// The claim that removing `cells` leaves nothing forbidden, and that `certificate` proves its bound.
    pub fn new(problem: StonesProblem, cells: Vec<Cell>, certificate: Certificate) -> Self {
        let removed = cells.len() as u64;
        Self { cells: Some(cells), ..Self::bounded(problem, removed, certificate) }
    }

    /// The same claim for a pattern that removes `removed` stones.
    pub fn patterned(problem: StonesProblem, pattern: Pattern, removed: u64, certificate: Certificate) -> Self {
        Self { pattern: Some(pattern), ..Self::bounded(problem, removed, certificate) }
    }

    /// The claim that every stone of `window` must stay.
    pub fn unsolvable(problem: StonesProblem, window: Window) -> Self {
        Self { window: Some(window), ..Self::bare(problem, Status::Unsolvable) }
    }

    /// The claim that the stones on `copy` must all stay, and cannot.
    pub fn unsolvable_by_copy(problem: StonesProblem, copy: Vec<Cell>) -> Self {
        Self { copy: Some(copy), ..Self::bare(problem, Status::Unsolvable) }
    }

    fn bounded(problem: StonesProblem, removed: u64, certificate: Certificate) -> Self {
        let bare = Self::bare(problem, Status::of(removed, certificate.bound));
        Self { lower_bound: Some(certificate.bound), certificate: Some(certificate), ..bare }.with_removed(removed)
    }

    /// With the claim that its board removes so many stones, and keeps the rest.
    pub fn with_removed(self, removed: u64) -> Self {
        let kept = self.problem.kept(removed).and_then(|kept| kept.try_into().ok());
        Self { removed: Some(removed), kept, ..self }
    }

    fn bare(problem: StonesProblem, status: Status) -> Self {
        let (removed, kept, lower_bound, cells, pattern, grown_from, window, copy, certificate) = Default::default();
        Self {
            problem,
            status,
            removed,
            kept,
            lower_bound,
            cells,
            pattern,
            grown_from,
            symmetries: vec![],
            window,
            copy,
            certificate,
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

    /// The stones that stay, in reading order. It looks at every cell, and an unsolvable problem has none.
    pub fn points(&self) -> Result<impl Iterator<Item = Cell>, Violation> {
        let (removed, has_board) = (self.board()?, self.status != Status::Unsolvable);
        let empty: HashSet<&Cell> = self.problem.empty.iter().collect();
        let cells = self.problem.shape.cells().take_while(move |_| has_board);
        Ok(cells.filter(move |cell| !removed.contains(cell) && !empty.contains(cell)))
    }

    /// Whether its words and pictures are of the stones that go, or of the fewer that stay.
    pub fn focus(&self) -> Focus {
        self.problem.focus(self.removed.unwrap_or(0))
    }

    /// Whether its bound also holds for the boards that lack the problem's symmetry, as one from counting does.
    pub fn bounds_every_board(&self) -> bool {
        let holds = |certificate: &Certificate| {
            let mut problem = self.problem.clone();
            problem.symmetry = None;
            // A tree of cases would take long to check, and its splits decide whole orbits.
            !matches!(certificate.proof, Proof::Branching { .. })
                && problem.check_bound(certificate).is_ok_and(|verdict| verdict.verified())
        };
        self.problem.symmetry.is_none() || self.certificate.as_ref().is_some_and(holds)
    }

    /// Verifies the board, its status and its certificate.
    pub fn check(&self) -> Result<Verdict, Violation> {
        self.check_with(None)
    }

    /// The same for a solver, which may have the forbidden sets of this very problem already.
    #[doc(hidden)]
    pub fn check_with(&self, sets: Option<&ForbiddenSets>) -> Result<Verdict, Violation> {
        let problem = &self.problem;
        problem.validate()?;
        if self.status == Status::Unsolvable {
            return problem.spelled_k().map_or_else(|| self.check_copy(), |k| self.check_window(k));
        }
        let (Some(removed), Some(lower_bound), Some(certificate), None, None) =
            (self.removed, self.lower_bound, &self.certificate, &self.window, &self.copy)
        else {
            let stuck = if problem.spelled_k().is_some() { "window" } else { "copy" };
            return Err(Violation::Claim(format!(
                "a board comes with `removed`, `lower_bound` and `certificate`, and no `{stuck}`"
            )));
        };
        let check = |rule: &dyn Forbids| {
            check_board(rule, removed, self.cells.as_deref(), self.pattern.as_ref(), self.grown_from.as_ref())?;
            self.status.check(removed, lower_bound)?;
            self.check_symmetries(removed)?;
            let (focus, left) = (self.focus(), problem.kept(removed));
            if let Some(kept) = self.kept.filter(|&kept| left != Some(kept.into())) {
                let left = left.map_or("more".into(), |left| left.to_string());
                return Err(Violation::Claim(format!("the board keeps {left} stones, not {kept}")));
            }
            let board = format!("with {} {}, {}", focus.count(removed), focus.participle(), rule.obeyed());
            certificate.check(rule, lower_bound, focus, Verdict::default().proved(board))
        };
        let mut verdict = match sets {
            Some(sets) => check(&RuleSpace::with_sets(problem, Cow::Borrowed(sets))),
            None => with_space(problem, None, check),
        }?;
        if let Some(symmetry) = problem.symmetry {
            for bound in verdict.checked.iter_mut().skip(1).chain(&mut verdict.unchecked) {
                bound.insert_str(0, &format!("among the boards with symmetry {symmetry}, "));
            }
        }
        Ok(verdict)
    }

    fn check_symmetries(&self, removed: u64) -> Result<(), Violation> {
        if self.symmetries.is_empty() {
            return Ok(());
        }
        let (StonesProblem { shape, torus, .. }, most) = (&self.problem, Self::MAX_WITH_SYMMETRIES);
        let is_small = self.cells.is_some() && self.problem.kept(removed).is_some_and(|kept| kept <= most.into());
        ensure(is_small && self.symmetries.len() <= Self::MAX_SYMMETRIES, || {
            format!("up to {} `symmetries` go with `cells` that leave up to {most} stones", Self::MAX_SYMMETRIES)
        })?;
        let stones = self.points()?.collect_vec();
        for motion in &self.symmetries {
            ensure(motion.fits(shape), || format!("one of the `symmetries` is no map of a board of {shape}"))?;
            ensure(motion.keeps(shape, *torus, &stones), || format!("the board is not the same after {motion}"))?;
        }
        Ok(())
    }

    fn check_window(&self, k: usize) -> Result<Verdict, Violation> {
        let StonesProblem { shape, torus, fixed, .. } = &self.problem;
        let alone = |window: &&Window| *self == Self::unsolvable(self.problem.clone(), (*window).clone());
        let Some(window) = self.window.as_ref().filter(alone) else {
            return Err(Violation::Claim("an unsolvable problem comes with its `window` and no board".into()));
        };
        // A window with more cells than there are fixed stones needs a free one, unless it has closed on itself.
        let fixed: HashSet<&Cell> = fixed.iter().collect();
        let cells = window.cells(shape, k.min(fixed.len() + 1), *torus);
        ensure(cells.is_some_and(|cells| cells.iter().all(|cell| fixed.contains(cell))), || {
            format!("the window {window} is not {k} stones that must stay")
        })?;
        Ok(Verdict::default().proved(format!("{k} stones that must stay stand in a row {window}")))
    }

    fn check_copy(&self) -> Result<Verdict, Violation> {
        let problem = &self.problem;
        let alone = |copy: &&Vec<Cell>| *self == Self::unsolvable_by_copy(problem.clone(), (*copy).clone());
        let Some(copy) = self.copy.as_ref().filter(alone) else {
            return Err(Violation::Claim("an unsolvable problem comes with its `copy` and no board".into()));
        };
        let (shape, ties) = (&problem.shape, problem.ties());
        problem.frame().volume()?;
        let orbit =
            |cell: &Cell| ties.as_ref().map_or(shape.index(cell), |ties| ties.orbit_of[shape.index(cell)] as usize);
        let staying: HashSet<usize> = problem.fixed.iter().map(orbit).collect();
        Work::default().spend(if problem.torus { 16 * (copy.len() as u128).pow(2) } else { 0 })?;
        ensure(copy.iter().all(|cell| shape.contains(cell) && staying.contains(&orbit(cell))), || {
            "the `copy` has a cell whose stone need not stay".into()
        })?;
        if let [cell] = &copy[..]
            && problem.empty.contains(cell)
        {
            return Ok(
                Verdict::default().proved(format!("cell {cell:#} is empty, and its image is a stone that must stay"))
            );
        }
        let positions = copy.iter().map(|cell| shape.index(cell)).sorted().dedup().collect_vec();
        let sets = RuleSpace::of(problem)?.sets;
        ensure(sets.need(&positions).is_some_and(|need| need > 0) || sets.crowds_a_cycle(&positions), || {
            "no rule forbids the `copy`".into()
        })?;
        Ok(Verdict::default().proved(format!("{} stones that must stay break a rule", positions.len())))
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
        with_space(&self.answer.problem, None, |rule| check_class(rule, self.answer.cells.as_deref(), claimed, verdict))
    }
}
