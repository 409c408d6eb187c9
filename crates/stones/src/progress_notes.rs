//! Noting the best board and bounds of a search in its checkpoint.

use std::sync::Arc;

use linefree_model::Shape;
use linefree_run::Result;
use linefree_run::notebook::SharedNotebook;

use super::board::Draft;
use super::bound::{Bound, Bounds};

pub struct ProgressNotes {
    pub notebook: Option<SharedNotebook>,
    shape: Shape,
    /// What the notebook holds: the rank of its board, its best bound, and its best checkable one.
    noted: ((u64, bool), u64, u64),
}

impl ProgressNotes {
    /// The notebook, if there is one, holds this board and these bounds already.
    pub fn new(notebook: Option<SharedNotebook>, shape: &Shape, board: Option<&Draft>, bounds: &Bounds) -> Self {
        let noted = (board.map_or((u64::MAX, false), Draft::rank), bounds.best.value, bounds.checkable.value);
        Self { notebook, shape: shape.clone(), noted }
    }

    /// Adds to the checkpoint, if there is one and it is time. The `last` time also closes it.
    pub fn save(&mut self, board: Option<&Draft>, bounds: &Bounds, last: bool) -> Result<()> {
        let Some(mut notebook) = self.notebook.as_ref().map(SharedNotebook::lock) else { return Ok(()) };
        if !last && !notebook.is_due() {
            return Ok(());
        }
        let (rank, best, checkable) = &mut self.noted;
        if let Some(board) = board.filter(|board| board.rank() < *rank) {
            notebook.set_fact("board", &board.written_briefly(&self.shape));
            *rank = board.rank();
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
