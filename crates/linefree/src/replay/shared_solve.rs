//! The books of a search whose tree is spread over machines: the best board and bound, and the open cases of the next bound.
//!
//! Its errands are those of a replay, and its checkpoint is that of [`solve`](crate::stones::solve).

use linefree_model::avoid::AvoidProblem;
use linefree_model::cover::Outline;

use super::backlog::Backlog;
use super::cases::CaseSearch;
use super::claim::{Finding, for_tree};
use super::errand::{Errand, News, Outcome};
use crate::cover::{Prover, Trust};
use crate::run::notebook::{SharedNotebook, tree_name};
use crate::stones::bound::Bound;
use crate::stones::known::Known;
use crate::stones::solve::{answer, tidy};
use crate::stones::task::Task;
use crate::stones::{SolveOptions, Written};
use crate::{Budget, Error, Problem, Progress, Report, Result, avoid};

/// For those who spread a search over machines themselves.
pub struct SharedSolve {
    problem: AvoidProblem,
    is_rows: bool,
    known: Known,
    notebook: SharedNotebook,
    /// The highest bound that a tree may prove before it has shown that it can, or 0 if the board is too large for one.
    reach: u64,
    backlog: Option<Backlog>,
}

impl SharedSolve {
    /// Takes up the options' start, and creates or resumes their checkpoint.
    pub fn open(problem: Problem, options: &SolveOptions, budget: &Budget) -> Result<Self> {
        let (mut problem, is_rows) = match problem {
            Problem::Stones(problem) => (AvoidProblem::from(problem), true),
            Problem::Avoid(problem) => (problem, false),
            _ => return Err(Error::Invalid("this is no board of stones".into())),
        };
        Task::of_either(&problem)?;
        tidy([&mut problem.empty, &mut problem.fixed]);
        let known = Known::gather(&problem, options, budget)?;
        let search = CaseSearch::new(&for_tree(&problem, 0), budget);
        let reach = search.map_or(0, |search| (search.program.value + Prover::REACH) as u64);
        let notebook = known.notebook.clone().unwrap_or_default();
        Ok(Self { problem, is_rows, known, notebook, reach, backlog: None })
    }

    /// Takes up the board and the bound of a search that ran elsewhere, and is trusted.
    pub fn offer(&mut self, result: &Report) -> Result<()> {
        self.known.learn(&self.problem, result, Trust::Any);
        self.save(false)
    }

    /// The best board and bound so far. Without a board, the first is as large as can be.
    pub fn progress(&self) -> Progress {
        Progress::Bounds { best: self.best(), bound: self.known.bounds.best.value }
    }

    fn best(&self) -> u64 {
        self.known.board.as_ref().map_or(u64::MAX, |board| board.removed)
    }

    /// Whether there is a next bound that a tree may prove.
    pub fn has_tree(&self) -> bool {
        let bound = self.known.bounds.best.value;
        let is_begun = |bound| *self.notebook.lock().cases(&tree_name(Known::OWN_TREES, bound)) != Outline::Open;
        self.known.board.is_some()
            && bound < self.best()
            && (bound < self.reach || is_begun(bound) || is_begun(bound + 1))
    }

    /// An errand for one of this many workers. Where there is none, more may follow from those that are out.
    pub fn take(&mut self, workers: usize) -> Option<Errand> {
        while self.has_tree() {
            let target = self.known.bounds.best.value + 1;
            let (name, notebook) = (tree_name(Known::OWN_TREES, target), self.notebook.lock());
            if *notebook.cases(&name) == Outline::Closed {
                self.known.bounds.offer(Bound::searched(&self.problem.shape, target, Prover::TREES));
                continue;
            }
            self.backlog.take_if(|backlog| backlog.name != name);
            let fresh = || Backlog::new(name, for_tree(&self.problem, target), vec![vec![]], &notebook);
            return self.backlog.get_or_insert_with(fresh).take(workers);
        }
        None
    }

    /// Enters what became of an errand.
    pub fn record(&mut self, errand: &Errand, Outcome(news): Outcome) -> Result<()> {
        match (news, self.backlog.as_mut().filter(|backlog| backlog.name == errand.name)) {
            (News::Finding(Finding::Better(cells)), _) => {
                let board =
                    Written { removed: cells.len() as u64, cells: Some(cells), pattern: None, grown_from: None };
                self.known.offer_board(&self.problem, board)?;
            }
            (News::Cases(outline, ticks), Some(backlog)) => {
                let mut notebook = self.notebook.lock();
                backlog.record(errand, &outline, ticks, &mut notebook)?;
                if *notebook.cases(&backlog.name) == Outline::Closed {
                    self.known.bounds.offer(Bound::searched(&self.problem.shape, backlog.claim.bound, Prover::TREES));
                }
            }
            // Another search has overtaken this tree.
            _ => {}
        }
        self.save(false)
    }

    fn save(&mut self, last: bool) -> Result<()> {
        let (board, bounds) = (self.known.board.take(), self.known.bounds.clone());
        let saved = self.known.save(board.as_ref(), &bounds, last);
        self.known.board = board;
        saved
    }

    /// Closes the checkpoint, and gives the answer, checked, if there is a board.
    pub fn finish(mut self) -> Result<Option<Report>> {
        self.save(true)?;
        let Some(board) = &self.known.board else { return Ok(None) };
        let outcome = Ok((board.written(&self.problem.shape), self.known.bounds.certificate()));
        Ok(Some(match self.problem.as_stones().filter(|_| self.is_rows) {
            Some(rows) => answer(&rows, outcome)?.into(),
            None => avoid::answer(self.problem, outcome)?.into(),
        }))
    }
}
