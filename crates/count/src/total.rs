//! From the boards that an engine has counted to a result.

use linefree_model::queens::QueensProblem;
use linefree_model::{Count, Problem};
use linefree_run::{Budget, Result};

use crate::symmetric;

/// The solutions that an engine has counted on the empty board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Total {
    pub boards: u128,
    pub reach: Reach,
}

/// How far the work got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Stopped,
    Shard,
    Board,
}

impl Total {
    pub fn into_count(self, n: usize, unique: bool, budget: &Budget) -> Result<Count> {
        let problem = Problem::Queens(QueensProblem::new(n)?);
        let whole = (self.reach == Reach::Board).then_some(self.boards);
        let whole = match whole {
            Some(boards) if unique => symmetric::classes(n, boards, budget)?,
            whole => whole,
        };
        let mut count = match whole {
            Some(whole) => Count::complete(problem, whole),
            // A class has eight boards at most.
            None => Count::partial(problem, if unique { self.boards / 8 } else { self.boards }),
        };
        count.unique = unique;
        count.shard_finished = self.reach == Reach::Shard;
        Ok(count)
    }
}
