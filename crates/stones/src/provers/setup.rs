//! What a prover is told when it starts.

use linefree_run::notebook::Notes;

use crate::task::Task;

pub struct Setup<'a> {
    pub task: &'a Task,
    pub purpose: Purpose,
    /// The most cases of a tree that is recorded as a certificate.
    pub most_cases: usize,
    /// Where it keeps its state.
    pub notes: Notes,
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
