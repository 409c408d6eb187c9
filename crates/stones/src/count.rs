//! Counting all valid boards: by the sweep, or one by one where the rule tangles a small board too much for that.

use std::sync::Arc;

use linefree_cover::frontier_dp::{MAX_BITS, OutOfMemory, Plan, Sweep, Tally};
use linefree_cover::keep::{self, count_by_cost};
use linefree_model::stones::StonesProblem;
use linefree_model::{BigUint, Count, Problem};
use linefree_run::meter::Turn;
use linefree_run::notebook::{Ending, Notes, Snapshot};
use linefree_run::{Budget, Error, Result, Spending, Threads};

use super::covering::Covering;
use super::grid::{Given, Grid};
use super::task::Task;

/// The most cells of a board that is counted. Its count can have 0.3 digits for each.
const MAX_CELLS: usize = 1 << 18;
/// The same where there is a count for each size, so that the digits grow as the square.
const MAX_CELLS_BY_SIZE: usize = 1 << 13;
/// With longer states than this, hardly any merge.
const TANGLED_BITS: usize = 256;

/// How many sets of the board's stones, the empty one included, hold every fixed stone and obey the rules.
///
/// If the budget ends first the count is partial, and 0: a sweep finishes all boards at once. The budget's checkpoint keeps the work.
///
/// ```
/// # use linefree_stones as stones;
/// # use linefree_model::stones::StonesProblem;
/// # use linefree_run::Budget;
/// let count = stones::count(&StonesProblem::new("4x4".parse()?, 3)?, &Budget::default())?;
/// assert_eq!(count.value(), Some(&10_732_u32.into()));
/// # Ok::<(), linefree_run::Error>(())
/// ```
pub fn count(problem: &StonesProblem, budget: &Budget) -> Result<Count> {
    count_boards(problem, false, budget)
}

/// The same count, with the boards of each number of stones in [`Count::by_size`].
///
/// ```
/// # use linefree_stones as stones;
/// # use linefree_model::stones::StonesProblem;
/// # use linefree_run::Budget;
/// let count = stones::count_by_size(&StonesProblem::new("3".parse()?, 2)?, &Budget::default())?;
/// assert_eq!(count.by_size, [1_u8, 3, 1].map(Into::into));
/// # Ok::<(), linefree_run::Error>(())
/// ```
pub fn count_by_size(problem: &StonesProblem, budget: &Budget) -> Result<Count> {
    count_boards(problem, true, budget)
}

fn count_boards(problem: &StonesProblem, by_size: bool, budget: &Budget) -> Result<Count> {
    problem.validate()?;
    let subject = Problem::Stones(problem.clone());
    let (notes, _) = Notes::open("count", &(problem, if by_size { "by size" } else { "all" }), None, budget)?;
    let count = |budget: &Budget| tally(&Task::in_time(problem, budget)?, by_size, &notes, budget);
    let sizes = notes.result(|| match budget.watching_threads(count) {
        Err(Error::Stopped(_)) => Ok(None),
        sizes => Ok(Some(sizes?.iter().map(BigUint::to_u32_digits).collect::<Vec<_>>())),
    });
    match sizes? {
        Some(digits) => {
            let mut sizes: Vec<BigUint> = digits.into_iter().map(BigUint::new).collect();
            let mut count = Count::complete(subject, sizes.iter().sum::<BigUint>());
            sizes.truncate(sizes.iter().rposition(|boards| *boards != BigUint::ZERO).map_or(0, |largest| largest + 1));
            count.by_size = if by_size { sizes } else { vec![] };
            Ok(count)
        }
        None => Ok(Count::partial(subject, 0_u8)),
    }
}

/// Numbers that add up to the count. With `by_size`, number i is that of the boards that keep i stones.
fn tally(task: &Task, by_size: bool, notes: &Notes, budget: &Budget) -> Result<Vec<BigUint>> {
    let refuse = |cause: String| Error::TooLarge(format!("a board of {} is too large to count: {cause}", task.shape));
    let out_of_memory = format!("the states of its sweep pass the memory limit of {} MB", budget.memory() / 1_000_000);
    let most_cells = if by_size { MAX_CELLS_BY_SIZE } else { MAX_CELLS };
    let Some(volume) = task.shape.volume().filter(|&volume| volume <= most_cells && task.entries() <= Task::MAX_HELD)
    else {
        return Err(refuse(format!(
            "the limit is {most_cells} cells, and {} in all its {} together",
            Task::MAX_HELD,
            task.noun()
        )));
    };
    // The estimate is rough, so only a board that it puts far past the limit is refused untried.
    if task.has_predictable_states() && task.likely_states().powf(0.9) > budget.memory() as f64 / 30.0 {
        return Err(refuse(out_of_memory));
    }
    let bytes = task.model_bytes() + task.plan_bytes();
    budget.afford(bytes + task.front_bytes(), || format!("counting on a board of {}", task.shape))?;
    let (covering, budget) = (Covering::new(Arc::new(Grid::new(task))), &budget.less_memory(bytes));
    if covering.grid.repair(&mut vec![false; covering.grid.variables()]).is_err() {
        return Ok(vec![]);
    }
    let by_kept = |mut by_cost: Vec<BigUint>| {
        by_cost.resize(1 + covering.grid.given.iter().filter(|&&given| given != Given::Empty).count(), BigUint::ZERO);
        by_cost.into_iter().rev().collect()
    };
    let is_tangled = |plan: &Plan| !task.has_crystals() && volume <= keep::MAX_CELLS && plan.bits > TANGLED_BITS;
    let cause = match covering.plan().filter(|plan| !is_tangled(plan)) {
        Some(_) if keep::has_counted(notes) => out_of_memory,
        Some(plan) => match sweep(plan, if by_size { Tally::ByCost } else { Tally::Solutions }, notes, budget)? {
            Some(counts) => return Ok(by_kept(counts)),
            None => out_of_memory,
        },
        None => format!("a state of its sweep passes the limit of {MAX_BITS} bits"),
    };
    // Boards that obey a rule of fixed size are too many to visit.
    let removable = covering.removable();
    let visited =
        (!task.has_crystals()).then(|| count_by_cost(&covering.cover, |variable| removable[variable], notes, budget));
    visited.flatten().ok_or_else(|| refuse(cause))?.map(by_kept)
}

/// `None` if the memory does not suffice.
fn sweep(plan: Plan, tally: Tally, notes: &Notes, budget: &Budget) -> Result<Option<Vec<BigUint>>> {
    let mut sweep = Snapshot::new(<dyn Sweep>::new(plan, tally), notes, Ending::SWEEP);
    for turn in Turn::growing(budget) {
        if let Some(Err(OutOfMemory)) = sweep.advance(budget, |sweep| sweep.advance(turn, budget.memory()))? {
            return Ok(None);
        }
        match sweep.engine.result() {
            None => budget.report(sweep.engine.progress()),
            counts => return Ok(counts),
        }
        notes.save_if_due();
    }
    sweep.pause();
    Err(Error::Stopped("the count is not complete".into()))
}
