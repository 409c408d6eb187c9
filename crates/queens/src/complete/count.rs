//! Counting the solutions of a constrained board, by visiting each.

use std::ops::ControlFlow;

use linefree_model::queens::QueensProblem;
use linefree_model::{Count, Problem};
use linefree_run::notebook::Notes;
use linefree_run::{Budget, Error, Progress, Result, Spending};

use super::cover::Cover;
use super::list::prepare;
use super::open::OpenBoard;
use super::sat::Sat;
use super::search::Task;
use super::team::Team;

/// Counts solutions, or with `unique` their classes. If the budget ends first, the count is partial.
pub fn count_constrained(problem: &QueensProblem, unique: bool, budget: &Budget) -> Result<Count> {
    let (notes, _) = Notes::open("count", &(problem, if unique { "classes" } else { "solutions" }), None, budget)?;
    let mut so_far = 0;
    let total = notes.result(|| match tally(problem, unique, &notes, &mut so_far, budget) {
        Err(Error::Stopped(_)) => Ok(None),
        is_complete => Ok(is_complete?.then_some(so_far)),
    })?;
    let counted = Problem::Queens(problem.clone());
    let mut count = match total {
        Some(total) => Count::complete(counted, total),
        None => Count::partial(counted, so_far),
    };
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

/// Sets `found` to the solutions that it has met, and says whether that is all.
fn tally(problem: &QueensProblem, unique: bool, notes: &Notes, found: &mut u128, budget: &Budget) -> Result<bool> {
    const TOTAL: u64 = 1_000_000;
    let Some(tables) = prepare(problem, unique, budget)? else { return Ok(true) };
    // Shifting an empty torus sideways puts the first queen in the corner, where the first of each class has her.
    let shifts = problem.torus && !problem.forbids_touching() && tables.cover.squares.len() == problem.n.pow(2);
    let whole = Task::whole(if shifts { vec![0] } else { vec![] }, vec![]);
    let team = Team::new(&tables, whole, budget).with_notes(notes)?;
    let visit = |(): &mut (), queens: &[u32]| {
        ControlFlow::Continue(!unique || problem.is_first_of_class(&tables.cover.placement(problem, queens)))
    };
    let report = |slice: &mut dyn FnMut() -> bool| {
        while slice() {
            budget.report(Progress::Work { done: (team.finished() * TOTAL as f64) as u64, total: TOTAL });
        }
        Ok(())
    };
    team.run(visit, report)?;
    *found = team.counted() * if shifts && !unique { problem.n as u128 } else { 1 };
    Ok(team.is_complete())
}
