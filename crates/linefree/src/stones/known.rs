//! What a search knows before it starts, from a stored result or from its checkpoint, and the keeping of that checkpoint.

use std::path::Path;
use std::sync::Arc;

use linefree_model::avoid::{AvoidOptimum, AvoidProblem};
use linefree_model::stones::{Certificate, StonesOptimum};

use super::board::{Draft, Written};
use super::bound::{Bound, Bounds};
use super::options::SolveOptions;
use crate::cover::Trust;
use crate::run::notebook::{Header, Notebook, SharedNotebook};
use crate::{Budget, Report, Result, Shape, Shard, Violation};

pub struct Known {
    pub board: Option<Draft>,
    pub bounds: Bounds,
    pub notebook: Option<SharedNotebook>,
    shape: Shape,
    /// What the notebook holds: the stones that its board removes, its best bound, and its best checkable one.
    noted: (u64, u64, u64),
}

impl Known {
    pub fn nothing(shape: &Shape) -> Self {
        Self { board: None, bounds: Bounds::zero(shape), notebook: None, shape: shape.clone(), noted: (u64::MAX, 0, 0) }
    }

    /// The problem must be valid, with each given cell once and in order.
    pub fn gather(problem: &AvoidProblem, options: &SolveOptions, budget: &Budget) -> Result<Self> {
        let mut known = Self::nothing(&problem.shape);
        if let Some(path) = &options.checkpoint {
            known.resume(problem, path, budget)?;
        }
        if let Some(start) = &options.start {
            known.learn(problem, start, Trust::Checkable);
        }
        Ok(known)
    }

    fn resume(&mut self, problem: &AvoidProblem, path: &Path, budget: &Budget) -> Result<()> {
        let subject = serde_json::to_string(problem).expect("a problem has string keys");
        let notebook = Notebook::open(path, &Header { work: "solve".into(), shard: Shard::WHOLE, subject }, budget)?;
        if let Some(board) = notebook.fact("board")? {
            self.offer_board(problem, board).map_err(|fault| notebook.blame("board", fault))?;
        }
        for name in ["checkable", "searched"] {
            if let Some(certificate) = notebook.fact(name)? {
                self.offer_bound(problem, &certificate).map_err(|fault| notebook.blame(name, fault))?;
            }
        }
        let removed = self.board.as_ref().map_or(u64::MAX, |board| board.removed);
        (self.noted, self.notebook) =
            ((removed, self.bounds.best.value, self.bounds.checkable.value), Some(notebook.into()));
        Ok(())
    }

    /// Takes from a result whatever holds of this problem, and passes over the rest.
    pub fn learn(&mut self, problem: &AvoidProblem, result: &Report, trust: Trust) {
        macro_rules! fields {
            ($answer:expr) => {
                ($answer.removed, &$answer.cells, &$answer.pattern, &$answer.grown_from, &$answer.certificate)
            };
        }
        let (removed, cells, pattern, grown_from, certificate) = match result {
            Report::StonesAnswer(answer) | Report::StonesOptimum(StonesOptimum { answer, .. }) => fields!(answer),
            Report::AvoidAnswer(answer) | Report::AvoidOptimum(AvoidOptimum { answer, .. }) => fields!(answer),
            _ => return,
        };
        if let Some(removed) = removed {
            let (cells, pattern, grown_from) = (cells.clone(), pattern.clone(), grown_from.clone());
            _ = self.offer_board(problem, Written { removed, cells, pattern, grown_from });
        }
        let certificates = certificate.iter().flat_map(|own| own.checkable.as_deref().into_iter().chain([own]));
        for certificate in certificates.filter(|certificate| trust == Trust::Any || !certificate.rests_on_search()) {
            _ = self.offer_bound(problem, certificate);
        }
    }

    pub fn offer_board(&mut self, problem: &AvoidProblem, board: Written) -> Result<(), Violation> {
        if self.board.as_ref().is_none_or(|known| board.removed < known.removed) {
            problem.check_board(
                board.removed,
                board.cells.as_deref(),
                board.pattern.as_ref(),
                board.grown_from.as_ref(),
            )?;
            self.board = Some(Draft::of_written(board, &self.shape));
        }
        Ok(())
    }

    fn offer_bound(&mut self, problem: &AvoidProblem, certificate: &Certificate) -> Result<(), Violation> {
        let trust = if certificate.rests_on_search() { Trust::Any } else { Trust::Checkable };
        if certificate.bound > self.bounds.get(trust).value {
            problem.check_bound(certificate)?;
            Bound::of_certificate(&self.shape, certificate).into_iter().for_each(|bound| _ = self.bounds.offer(bound));
        }
        Ok(())
    }

    /// Adds to the checkpoint, if there is one and it is time. The `last` time also closes it.
    pub fn save(&mut self, board: Option<&Draft>, bounds: &Bounds, last: bool) -> Result<()> {
        let Some(mut notebook) = self.notebook.as_ref().map(SharedNotebook::lock) else { return Ok(()) };
        if !last && !notebook.is_due() {
            return Ok(());
        }
        let (removed, best, checkable) = &mut self.noted;
        if let Some(board) = board.filter(|board| board.removed < *removed) {
            notebook.set_fact("board", &board.written_briefly(&self.shape));
            *removed = board.removed;
        }
        let mut note = |name: &str, bound: &Arc<Bound>, noted: &mut u64| {
            if bound.value > *noted {
                notebook.set_fact(name, &bound.certificate());
                *noted = bound.value;
            }
        };
        note("checkable", &bounds.checkable, checkable);
        if bounds.best.searched {
            note("searched", &bounds.best, best);
        }
        if last { notebook.close() } else { notebook.save() }
    }
}
