//! The crystal method by hand: the cell, or the period, from which the user wants the board cut.

use linefree_model::stones::{Crystal, Lattice, Pattern, StonesProblem};
use linefree_model::{Shape, Violation};
use linefree_run::notebook::Notes;
use linefree_run::{Budget, Error, Result};

use super::instance::MAX_PERIOD;
use super::list::Lister;
use super::options::{ListOptions, Method, SolveOptions};
use super::search::search;
use super::task::Task;

/// Optimal cells of one period may crop differently, so up to this many are compared, if the period has at most
/// the second number of cells. Listing those of a larger one can take longer than all the rest.
const COMPARED: (usize, usize) = (1000, 100);

/// The crystals that the options ask for, each of which leaves nothing forbidden on the board.
pub(super) fn chosen_crystals(
    problem: &StonesProblem,
    options: &SolveOptions,
    budget: &Budget,
) -> Result<Vec<Crystal>> {
    let refuse = |cause: &str| Err(Error::Invalid(cause.into()));
    let lattice = match (&options.period, &options.cell) {
        (None, None) => return Ok(vec![]),
        (Some(_), Some(_)) => return refuse("a crystal is chosen by its period or by its cell, not by both"),
        _ if options.method == Method::Model => return refuse("the method `model` uses no crystal"),
        (_, Some(crystal)) => crystal.lattice.clone(),
        (Some(side), _) if side.dimensions() == 1 => {
            Lattice::rectangular(&Shape::new(side.sides().repeat(problem.shape.dimensions()))?)?
        }
        (Some(period), _) => Lattice::rectangular(period)?,
    };
    let (task, period, shape) = (Task::new(problem)?, lattice.period(), &problem.shape);
    if !task.has_crystals() {
        return refuse("a crystal serves only rules of fixed size, and no symmetry");
    } else if period.dimensions() != shape.dimensions() {
        return refuse(&format!("a cell of {period} and a board of {shape} differ in their dimensions"));
    }
    let crystals = match &options.cell {
        Some(crystal) => vec![crystal.clone()],
        None => best_of_period(&task, &lattice, budget)?,
    };
    // The cells of one period fit or fail alike.
    ensure_fit(problem, &crystals[0])?;
    Ok(crystals)
}

fn ensure_fit(problem: &StonesProblem, crystal: &Crystal) -> Result<()> {
    let full = problem.clone().with_empty([]).with_fixed([]);
    let (offset, removed) = crystal.offsets(&problem.shape)?.swap_remove(0);
    let pattern = Pattern { crystal: crystal.clone(), offset, changed: vec![] };
    full.check_board(removed, None, Some(&pattern), None).map_err(|fault| match fault {
        Violation::Limit(_) => fault.into(),
        _ => Error::Invalid(format!("the cell of {} cannot be repeated: {fault}", crystal.lattice.period())),
    })
}

/// The cells that remove the fewest stones found, in half of the time.
fn best_of_period(task: &Task, lattice: &Lattice, budget: &Budget) -> Result<Vec<Crystal>> {
    let (period, most) = (lattice.period(), MAX_PERIOD);
    let torus =
        task.on(period.sides(), true, Task::MAX_WALKED).filter(|_| lattice.size() <= most).ok_or_else(|| {
            let noun = task.noun();
            Error::TooLarge(format!(
                "a period of {period} is too large: the limit is {most} cells, and 10^8 in all its {noun}"
            ))
        })?;
    let budget = &budget.time_left().map_or(budget.clone(), |left| budget.clone().with_time_limit(left / 2));
    let Ok((board, certificate)) = search(&torus, &SolveOptions::default(), false, budget)?.outcome else {
        unreachable!("no stone must stay")
    };
    let mut cells = vec![board.cells.expect("a period of this size is listed")];
    if board.removed == certificate.bound
        && lattice.size() <= COMPARED.1
        && let Ok((mut optima, _)) = Lister::new(&torus, None, &ListOptions::default(), &Notes::default(), budget)
    {
        cells.extend(std::iter::from_fn(|| optima.next_checked(|cells, _, _| Ok(cells))?.ok()).take(COMPARED.0));
    }
    // So that a tie does not go to whichever thread was first.
    cells.sort();
    Ok(cells.into_iter().map(|cells| Crystal { lattice: lattice.clone(), cells }).collect())
}
