//! The engines that a list takes its boards from.

use linefree_cover::branch::{Decision, Explorer};
use linefree_cover::frontier_dp::{Diagram, OutOfMemory, Solutions};
use linefree_cover::keep::Optima;
use linefree_run::meter::{MILLION, Turn};
use linefree_run::notebook::Snapshot;
use linefree_run::{Budget, Error, Result};

pub enum Source {
    /// A diagram still to be built, and the tree to fall back on if it outgrows the memory.
    Unswept(Snapshot<dyn Diagram>, Box<(Decision, Explorer)>),
    Diagram(Solutions),
    Tree(Box<(Decision, Explorer)>),
    /// A search among kept cells, and the boards of its last dive.
    Kept(Box<dyn Optima>, Vec<Vec<u32>>),
    Nothing,
}

impl Source {
    pub fn is_over(&self) -> bool {
        matches!(self, Self::Nothing)
    }

    /// Works for a moment, and gives the removed variables of a board if it comes to one.
    pub fn step(&mut self, budget: &Budget) -> Result<Option<Vec<u32>>> {
        let (mut meter, memory) = (Turn { budget, ticks: 400 * MILLION }.meter(), budget.memory() / 2);
        let board;
        (*self, board) = match std::mem::replace(self, Self::Nothing) {
            Self::Nothing => (Self::Nothing, None),
            Self::Unswept(mut diagram, tree) => {
                match diagram.advance(budget, |diagram| diagram.advance(&mut meter, memory + memory / 2))? {
                    Some(Ok(Some(boards))) => (Self::Diagram(boards), None),
                    Some(Err(OutOfMemory)) => (Self::Tree(tree), None),
                    Some(Ok(None)) | None => (Self::Unswept(diagram, tree), None),
                }
            }
            Self::Diagram(mut boards) => match boards.next() {
                None => (Self::Nothing, None),
                board => (Self::Diagram(boards), board),
            },
            Self::Kept(mut optima, mut batch) => match batch.pop() {
                None => (optima.dive().map_or(Self::Nothing, |batch| Self::Kept(optima, batch)), None),
                board => (Self::Kept(optima, batch), board),
            },
            Self::Tree(mut tree) => {
                let (decision, explorer) = &mut *tree;
                if explorer.stack.len() * decision.node_bytes() > memory {
                    return Err(Error::Stopped("the list is not complete: its search passes the memory limit".into()));
                }
                let board = explorer.step(decision, &mut meter);
                (if explorer.stack.is_empty() { Self::Nothing } else { Self::Tree(tree) }, board)
            }
        };
        Ok(board)
    }
}
