//! The fewest stones to remove: the best board that can be found, and the best bound.

use linefree_model::stones::{StonesAnswer, StonesProblem};
use linefree_model::{Cell, Report};
use linefree_run::{Budget, Result};

use crate::board::{Written, symmetries};
use crate::chosen_cell::chosen_crystals;
use crate::grid::Stuck;
use crate::known::Known;
use crate::options::{Method, SolveOptions};
use crate::search::{Findings, Outcome, search_from};
use crate::task::Task;

/// A checked board that removes as few stones as could be found, with a proved lower bound.
///
/// It returns as soon as the two meet, and otherwise when the budget ends, so give the budget a time limit.
///
/// ```
/// # use linefree_stones as stones;
/// # use linefree_model::stones::{Status, StonesProblem};
/// # use linefree_run::Budget;
/// # use linefree_stones::SolveOptions;
/// let problem = StonesProblem::new("13x17".parse()?, 5)?;
/// let answer = stones::solve(&problem, &SolveOptions::default(), &Budget::default())?;
/// assert_eq!((answer.status, answer.removed), (Status::Optimal, Some(44)));
/// assert!(answer.check()?.verified());
/// # Ok::<(), linefree_run::Error>(())
/// ```
pub fn solve(problem: &StonesProblem, options: &SolveOptions, budget: &Budget) -> Result<StonesAnswer> {
    let problem = tidied(problem);
    let task = match options.method {
        Method::Model => Task::in_time(&problem, budget)?,
        Method::Auto | Method::Crystal => Task::listed_if_few(&problem, budget)?,
    };
    let mut known = Known::gather(&problem, options, budget)?;
    known.crystals = chosen_crystals(&problem, options, budget)?;
    let Findings { outcome, motions, .. } = search_from(known, &task, options, false, budget)?;
    let mut answer = unchecked_answer(&problem, outcome);
    if !task.has_crystals() && answer.kept.is_some_and(|kept| kept <= StonesAnswer::MAX_WITH_SYMMETRIES) {
        let stones: Vec<Cell> = answer.points()?.collect();
        let start = options.start.as_ref().and_then(Report::stones_answer);
        let inherited = start.iter().flat_map(|start| &start.symmetries).filter(|motion| motion.fits(&task.shape));
        let motions = motions.into_iter().chain(inherited.cloned()).collect();
        answer.symmetries = symmetries(&task.shape, task.torus, &stones, motions);
    }
    answer.check_with(task.sets().map(|sets| &**sets))?;
    Ok(answer)
}

/// The problem with each given cell once, and in order.
pub fn tidied(problem: &StonesProblem) -> StonesProblem {
    let mut problem = problem.clone();
    for cells in [&mut problem.empty, &mut problem.fixed] {
        cells.sort_unstable();
        cells.dedup();
    }
    problem
}

/// The outcome as an answer, checked.
pub fn answer(problem: &StonesProblem, outcome: Outcome) -> Result<StonesAnswer> {
    let answer = unchecked_answer(problem, outcome);
    answer.check()?;
    Ok(answer)
}

fn unchecked_answer(problem: &StonesProblem, outcome: Outcome) -> StonesAnswer {
    match outcome {
        Err(Stuck { window: Some(window), .. }) if problem.spelled_k().is_some() => {
            StonesAnswer::unsolvable(problem.clone(), window)
        }
        Err(Stuck { cells, .. }) => StonesAnswer::unsolvable_by_copy(problem.clone(), cells),
        Ok((Written { removed, pattern: Some(pattern), .. }, certificate)) => {
            StonesAnswer::patterned(problem.clone(), pattern, removed, certificate)
        }
        Ok((Written { cells, grown_from, .. }, certificate)) => {
            let mut answer = StonesAnswer::new(problem.clone(), cells.unwrap_or_default(), certificate);
            answer.grown_from = grown_from;
            answer
        }
    }
}
