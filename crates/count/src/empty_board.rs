//! The count of the empty board with the ordinary rules, from its options to its result.

use linefree_model::Count;
use linefree_model::queens::QueensProblem;
use linefree_run::{Budget, Result};

use crate::books::Ledger;
use crate::options::{CountOptions, Engine};
use crate::{backtrack, crew, units};

/// Counts the solutions of `n` queens. If the budget ends first, or only a shard was asked for, the count is partial.
/// Backtracking takes its checkpoint from the budget alone.
pub fn count_empty_board(n: usize, options: &CountOptions, budget: &Budget) -> Result<Count> {
    options.validate(&QueensProblem::new(n)?)?;
    if options.engine == Engine::Backtrack {
        return backtrack::count(n, budget)?.into_count(n, options.unique, budget);
    }
    let mut ledger = Ledger::with_options(n, options, budget)?;
    let mut crews =
        crew::assemble(n, options, budget).or_else(|failure| ledger.revoke_for(&failure).and(Err(failure)))?;
    units::complete(&mut ledger, &mut crews, budget)?;
    let split = ledger.split().number();
    let mut count = ledger.close()?.into_count(n, options.unique, budget)?;
    (count.shard, count.split) = (options.shard, options.shard.map(|_| split));
    Ok(count)
}
