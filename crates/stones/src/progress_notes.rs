//! Noting the best board and bounds of a search in its checkpoint.

use std::sync::Arc;

use linefree_model::Shape;
use linefree_run::notebook::Notes;

use super::board::Draft;
use super::bound::{Bound, Bounds};

pub struct ProgressNotes {
    pub notes: Notes,
    shape: Shape,
    /// What the notes hold: the rank of its board, its best bound, and its best checkable one.
    noted: ((u64, bool), u64, u64),
}

impl ProgressNotes {
    /// The notes hold this board and these bounds already.
    pub fn new(notes: Notes, shape: &Shape, board: Option<&Draft>, bounds: &Bounds) -> Self {
        let noted = (board.map_or((u64::MAX, false), Draft::rank), bounds.best.value, bounds.checkable.value);
        Self { notes, shape: shape.clone(), noted }
    }

    /// Adds to the checkpoint, if there is one and it is time.
    pub fn save_if_due(&mut self, board: Option<&Draft>, bounds: &Bounds) {
        if self.notes.are_due() {
            self.note(board, bounds);
            self.notes.save();
        }
    }

    /// Adds to the checkpoint, and gives it up.
    pub fn close(&mut self, board: Option<&Draft>, bounds: &Bounds) {
        if self.notes.outlast_call() {
            self.note(board, bounds);
        }
        self.notes.close(board.is_some_and(|board| board.removed <= bounds.best.value));
    }

    fn note(&mut self, board: Option<&Draft>, bounds: &Bounds) {
        let (rank, best, checkable) = &mut self.noted;
        if let Some(board) = board.filter(|board| board.rank() < *rank) {
            self.notes.set_fact("board", &board.written_briefly(&self.shape));
            *rank = board.rank();
        }
        let note = |name: &str, bound: &Arc<Bound>, noted: &mut u64| {
            if bound.value > *noted {
                self.notes.set_fact(name, &bound.certificate());
                *noted = bound.value;
            }
        };
        note("checkable", &bounds.checkable, checkable);
        if bounds.best.searched {
            note("searched", &bounds.best, best);
        }
    }
}
