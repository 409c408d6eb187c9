//! That a queens board has no solution, or that no more queens fit on a box.

use std::time::{Duration, Instant};

use itertools::Itertools;
use linefree_cover::keep::{self, DOLLS};
use linefree_model::queens::{MostBound, MostProblem, QueensProblem, QueensStatus};
use linefree_model::{Cell, Standing};
use linefree_run::{Budget, Error, Result};

use super::super::claim::Finding;
use super::twice::{allowance, recomputed, stopped, twice};
use crate::queens::{self, SolveEngine};

pub fn no_solution(problem: &QueensProblem, budget: &Budget) -> Result<Finding> {
    let by = |engine: SolveEngine, budget: &Budget| match queens::solve_with(problem, engine, budget)? {
        answer if answer.status == QueensStatus::Unknown => stopped(),
        answer => Ok(answer.columns.map(|columns| Finding::False(format!("there is a solution: {columns}")))),
    };
    // The usual search gives both engines turns, so it ends if either would, but does not tell which did.
    let began = Instant::now();
    if let Some(objection) = by(SolveEngine::Auto, budget)? {
        return Ok(objection);
    }
    let limit = allowance(began.elapsed(), budget);
    let alone = |engine| move |budget: &Budget| by(engine, &budget.clone().with_time_limit(limit));
    match twice(&[("backtracking", &alone(SolveEngine::Backtrack)), ("a SAT solver", &alone(SolveEngine::Sat))], budget)
    {
        Ok(Finding::Stands(Standing::Unchecked(_))) | Err(Error::Stopped(_)) => {
            Ok(recomputed("the usual search alone".into()))
        }
        finding => finding,
    }
}

pub fn most(problem: &MostProblem, bound: usize, budget: &Budget) -> Result<Finding> {
    /// Without a limit, the search would take its default of seconds.
    const UNLIMITED: Duration = Duration::from_secs(1 << 30);
    let shape = &problem.shape;
    for simple in [MostBound::Lines, MostBound::Blocks] {
        if simple.verify(problem)?.is_some_and(|proved| proved <= bound) {
            return Ok(Finding::Stands(Standing::Verified));
        }
    }
    if shape.volume().is_none_or(|volume| volume > keep::MAX_CELLS) {
        return Ok(Finding::unchecked(format!("no search exhausts a box of more than {} cells", keep::MAX_CELLS)));
    }
    let more = |queens: Vec<&Cell>| {
        Finding::False(format!("{} queens fit, not {bound}: {:#}", queens.len(), queens.iter().format(", ")))
    };
    let usual = |budget: &Budget| match queens::most(shape, &budget.clone().with_time_limit(UNLIMITED))? {
        again if again.placed > bound => Ok(Some(more(again.cells.iter().collect()))),
        again if again.upper_bound > bound => stopped(),
        _ => Ok(None),
    };
    let by_dolls = |budget: &Budget| {
        Ok(linefree_stones::more_than(problem, bound, budget)?.map(|cells| more(cells.iter().collect())))
    };
    twice(&[("clique search", &usual), (DOLLS, &by_dolls)], budget)
}
