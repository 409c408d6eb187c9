//! What a prover is told when it starts.

use linefree_run::notebook::SharedNotebook;

use crate::task::Task;

pub struct Setup<'a> {
    pub task: &'a Task,
    pub purpose: Purpose,
    /// The most cases of a tree that is recorded as a certificate.
    pub most_cases: usize,
    /// Where to keep the closed cases of trees, and the name of this board there.
    pub notes: Option<(SharedNotebook, String)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// The board that the user asked about. Its provers share the memory.
    Board,
    /// One of many small ones: the box of a lemma, or the period of a crystal.
    Part,
    /// A claim that one prover computes again, with all of the memory.
    Replay,
}
