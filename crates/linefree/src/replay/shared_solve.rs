//! The books of a search whose tree is spread over machines: the best board and bound, and the open cases of the next bound.
//!
//! Its errands are those of a replay, and its checkpoint is that of [`solve`](linefree_stones::solve).

use linefree_cover::{Trees, Trust};
use linefree_model::cover::Outline;
use linefree_model::stones::StonesProblem;
use linefree_model::{Cell, Report};
use linefree_run::notebook::{SharedNotebook, tree_name};
use linefree_run::{Budget, Progress, Result};
use linefree_stones::bound::Bound;
use linefree_stones::known::Known;
use linefree_stones::solve::{answer, tidied};
use linefree_stones::task::Task;
use linefree_stones::{OWN_TREES, SolveOptions, Written};

use super::backlog::Backlog;
use super::cases::{CaseSearch, Grown};
use super::claim::{Finding, for_tree};
use super::errand::{Errand, News, Outcome};

/// For those who spread a search over machines themselves.
pub struct SharedSolve {
    problem: StonesProblem,
    known: Known,
    notebook: SharedNotebook,
    /// The highest bound that a tree may prove before it has shown that it can, or 0 if the board is too large for one.
    reach: u64,
    backlog: Option<Backlog>,
    budget: Budget,
}

impl SharedSolve {
    /// Takes up the options' start, and creates or resumes their checkpoint.
    pub fn open(problem: &StonesProblem, options: &SolveOptions, budget: &Budget) -> Result<Self> {
        let is_listed = Task::listed_if_few(problem, budget)?.is_listed();
        let problem = tidied(problem);
        let known = Known::gather(&problem, options, budget)?;
        let search = is_listed.then(|| CaseSearch::new(&for_tree(&problem, 0), budget).ok()).flatten();
        let reach = search.map_or(0, |search| (search.program.value + Trees::REACH) as u64);
        let notebook = known.notes.notes.notebook().cloned().unwrap_or_default();
        Ok(Self { problem, known, notebook, reach, backlog: None, budget: budget.clone() })
    }

    /// Takes up the board and the bound of a search that ran elsewhere, and is trusted.
    pub fn offer(&mut self, result: &Report) -> Result<()> {
        self.known.learn(&self.problem, result, Trust::Any);
        self.save();
        Ok(())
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
        let is_begun = |bound| *self.notebook.lock().cases(&tree_name(OWN_TREES, bound)) != Outline::Open;
        self.known.board.is_some()
            && bound < self.best()
            && (bound < self.reach || is_begun(bound) || is_begun(bound + 1))
    }

    /// An errand for one of this many workers. Where there is none, more may follow from those that are out.
    pub fn take(&mut self, workers: usize) -> Result<Option<Errand>> {
        while self.has_tree() {
            let target = self.target();
            let name = tree_name(OWN_TREES, target);
            let Some(backlog) = self.backlog.as_mut().filter(|backlog| backlog.name == name) else {
                self.begin(name, target)?;
                continue;
            };
            return Ok(backlog.take(workers.max(1), &self.notebook.lock()));
        }
        Ok(None)
    }

    /// The next bound, or at once that of the best board if it is likely to take seconds.
    fn target(&self) -> u64 {
        const SOON: f64 = 3e10;
        /// About how much larger each tree is than the one before.
        const GROWTH: f64 = 5.0;
        /// About the ticks of a tree that was finished while it was cut.
        const OF_CUT: u64 = 20_000_000;
        let (bound, best) = (self.known.bounds.best.value, self.best());
        let ticks_left = self.budget.time_left().map_or(SOON, |left| SOON.min(left.as_nanos() as f64 / 2.0));
        let of_best = |spent: u64| spent.max(OF_CUT) as f64 * GROWTH.powf((best - bound) as f64);
        match &self.backlog {
            Some(Backlog { claim, .. }) if (bound + 1..=best).contains(&claim.bound) => claim.bound,
            Some(Backlog { claim, spent, .. }) if claim.bound == bound && of_best(*spent) < ticks_left => best,
            _ => bound + 1,
        }
    }

    fn begin(&mut self, name: String, target: u64) -> Result<()> {
        let (claim, budget) = (for_tree(&self.problem, target), Budget::default());
        if *self.notebook.lock().cases(&name) == Outline::Open {
            match CaseSearch::new(&claim, &budget)?.cut(Backlog::UNITS, &budget)? {
                Grown::Cases(top) => self.notebook.lock().add_cases(&name, top),
                Grown::Better(cells) => return self.offer_board(cells),
            }
        }
        let units = self.notebook.lock().cases(&name).open_cases(&[]);
        self.backlog = Some(Backlog::new(name, claim, units, &self.notebook.lock()));
        self.raise_bound();
        Ok(())
    }

    fn raise_bound(&mut self) {
        let is_closed = |backlog: &&Backlog| *self.notebook.lock().cases(&backlog.name) == Outline::Closed;
        if let Some(Backlog { claim, .. }) = self.backlog.as_ref().filter(is_closed) {
            self.known.bounds.offer(Bound::searched(&self.problem.shape, claim.bound, Trees::NAME));
        }
    }

    fn offer_board(&mut self, cells: Vec<Cell>) -> Result<()> {
        let board = Written { removed: cells.len() as u64, cells: Some(cells), pattern: None, grown_from: None };
        Ok(self.known.offer_board(&self.problem, board)?)
    }

    /// Enters what became of an errand.
    pub fn record(&mut self, errand: &Errand, Outcome(news): Outcome) -> Result<()> {
        match (news, self.backlog.as_mut().filter(|backlog| backlog.name == errand.name)) {
            (News::Finding(Finding::Better(cells)), _) => self.offer_board(cells)?,
            (News::Cases(outline, ticks), Some(backlog)) => {
                backlog.record(errand, &outline, ticks, &mut self.notebook.lock())?
            }
            // Another search has overtaken this tree.
            _ => {}
        }
        self.raise_bound();
        self.save();
        Ok(())
    }

    fn save(&mut self) {
        self.known.notes.save_if_due(self.known.board.as_ref(), &self.known.bounds)
    }

    /// Closes the checkpoint, and gives the last [`answer`](Self::answer).
    pub fn finish(mut self) -> Result<Option<Report>> {
        self.known.notes.close(self.known.board.as_ref(), &self.known.bounds);
        self.answer()
    }

    /// The best board with the best bound, checked, if there is a board. Other searches can start from it.
    pub fn answer(&self) -> Result<Option<Report>> {
        let Some(board) = &self.known.board else { return Ok(None) };
        let outcome = Ok((board.written(&self.problem.shape), self.known.bounds.certificate()));
        Ok(Some(answer(&self.problem, outcome)?.into()))
    }
}
