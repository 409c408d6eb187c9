//! What a search knows before it starts, from a stored result or from its checkpoint.

use linefree_cover::Trust;
use linefree_model::stones::{Certificate, Crystal, StonesAnswer, StonesProblem};
use linefree_model::{Report, Shape, Violation};
use linefree_run::notebook::Notes;
use linefree_run::{Budget, Result};

use super::board::{Draft, Written};
use super::bound::{Bound, Bounds};
use super::options::SolveOptions;
use super::progress_notes::ProgressNotes;

pub struct Known {
    pub board: Option<Draft>,
    pub bounds: Bounds,
    pub notes: ProgressNotes,
    /// The crystals from which the board must be cut, if the user has chosen.
    pub crystals: Vec<Crystal>,
}

impl Known {
    pub fn nothing(shape: &Shape) -> Self {
        let bounds = Bounds::zero(shape);
        Self {
            board: None,
            notes: ProgressNotes::new(Notes::default(), shape, None, &bounds),
            bounds,
            crystals: vec![],
        }
    }

    /// The problem must be valid, with each given cell once and in order.
    pub fn gather(problem: &StonesProblem, options: &SolveOptions, budget: &Budget) -> Result<Self> {
        let mut known = Self::nothing(&problem.shape);
        // One checkpoint serves k in a row however it is spelled.
        let respelled = problem.spelled_k().map(|_| problem.clone().spelled_with_rules());
        let (notes, _) =
            Notes::open("solve", respelled.as_ref().unwrap_or(problem), options.checkpoint.as_deref(), budget)?;
        known.resume(problem, notes)?;
        if let Some(start) = &options.start {
            known.learn(problem, start, Trust::Checkable);
        }
        Ok(known)
    }

    fn resume(&mut self, problem: &StonesProblem, notes: Notes) -> Result<()> {
        if let Some(board) = notes.fact("board")? {
            self.offer_board(problem, board).map_err(|fault| notes.blame("board", fault))?;
        }
        for name in ["checkable", "searched"] {
            if let Some(certificate) = notes.fact(name)? {
                self.offer_bound(problem, &certificate).map_err(|fault| notes.blame(name, fault))?;
            }
        }
        self.notes = ProgressNotes::new(notes, &problem.shape, self.board.as_ref(), &self.bounds);
        Ok(())
    }

    /// Takes from a result whatever holds of this problem, and passes over the rest.
    pub fn learn(&mut self, problem: &StonesProblem, result: &Report, trust: Trust) {
        let Some(StonesAnswer { removed, cells, pattern, grown_from, certificate, .. }) = result.stones_answer() else {
            return;
        };
        if let Some(removed) = *removed {
            let (cells, pattern, grown_from) = (cells.clone(), pattern.clone(), grown_from.clone());
            _ = self.offer_board(problem, Written { removed, cells, pattern, grown_from });
        }
        let certificates = certificate.iter().flat_map(|own| own.checkable.as_deref().into_iter().chain([own]));
        for certificate in certificates.filter(|certificate| trust == Trust::Any || !certificate.rests_on_search()) {
            _ = self.offer_bound(problem, certificate);
        }
    }

    pub fn offer_board(&mut self, problem: &StonesProblem, board: Written) -> Result<(), Violation> {
        if self.board.as_ref().is_none_or(|known| board.removed < known.removed) {
            problem.check_board(
                board.removed,
                board.cells.as_deref(),
                board.pattern.as_ref(),
                board.grown_from.as_ref(),
            )?;
            self.board = Some(Draft::of_written(board, &problem.shape));
        }
        Ok(())
    }

    fn offer_bound(&mut self, problem: &StonesProblem, certificate: &Certificate) -> Result<(), Violation> {
        let trust = if certificate.rests_on_search() { Trust::Any } else { Trust::Checkable };
        if certificate.bound > self.bounds.get(trust).value {
            problem.check_bound(certificate)?;
            Bound::of_certificate(&problem.shape, certificate)
                .into_iter()
                .for_each(|bound| _ = self.bounds.offer(bound));
        }
        Ok(())
    }
}
