//! Counting the solutions of a constrained board, by visiting each.

use std::ops::ControlFlow;

use linefree_model::queens::QueensProblem;
use linefree_model::{Count, Problem};
use linefree_run::{Budget, Error, Progress, Result, Spending};

use super::cover::Cover;
use super::list::prepare;
use super::open::OpenBoard;
use super::sat::Sat;
use super::search::Task;
use super::team::Team;

/// Counts solutions, or with `unique` their classes. If the budget ends first, the count is partial.
pub fn count_constrained(problem: &QueensProblem, unique: bool, budget: &Budget) -> Result<Count> {
    let (total, complete) = match tally(problem, unique, budget) {
        Err(Error::Stopped(_)) => (0, false),
        counted => counted?,
    };
    let counted = Problem::Queens(problem.clone());
    let mut count = if complete { Count::complete(counted, total) } else { Count::partial(counted, total) };
    count.unique = unique;
    Ok(count)
}

/// The same count by the SAT solver, which is asked for one solution after another. It shares no search with the other.
pub fn count_by_sat(problem: &QueensProblem, unique: bool, budget: &Budget) -> Result<Count> {
    let (mut found, counted) = (0_u64, Problem::Queens(problem.clone()));
    if problem.check_given().is_ok() {
        let cover = Cover::new(&OpenBoard::new(problem, budget)?, budget)?;
        let mut sat = Sat::new(&cover, budget.clone());
        loop {
            let Some(answer) = sat.run(u64::MAX).filter(|_| !budget.exhausted()) else {
                return Ok(Count::partial(counted, found));
            };
            let Some(queens) = answer else { break };
            found += u64::from(!unique || problem.is_first_of_class(&cover.placement(problem, &queens)));
            sat.exclude(&queens);
        }
    }
    Ok(Count::complete(counted, found))
}

fn tally(problem: &QueensProblem, unique: bool, budget: &Budget) -> Result<(u128, bool)> {
    let Some(tables) = prepare(problem, unique, budget)? else { return Ok((0, true)) };
    // Shifting an empty torus sideways puts the first queen in the corner, where the first of each class has her.
    let shifts = problem.torus && !problem.forbids_touching() && tables.cover.squares.len() == problem.n.pow(2);
    let team = Team::new(&tables, Task::whole(if shifts { vec![0] } else { vec![] }, vec![]), budget);
    let visit = |found: &mut u128, queens: &[u32]| {
        *found += u128::from(!unique || problem.is_first_of_class(&tables.cover.placement(problem, queens)));
        ControlFlow::Continue(())
    };
    let total = 1_000_000;
    let report = |slice: &mut dyn FnMut() -> bool| {
        while slice() {
            budget.report(Progress::Work { done: (team.finished() * total as f64) as u64, total });
        }
        Ok(())
    };
    let found: u128 = team.run(visit, report)?.into_iter().sum();
    Ok((if shifts && !unique { found * problem.n as u128 } else { found }, team.is_complete()))
}
