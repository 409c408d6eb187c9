//! The calls for other rules than k in a row.

use std::path::{Path, PathBuf};

use linefree_model::avoid::{AvoidAnswer, AvoidOptimum, AvoidProblem, AvoidSize};
use linefree_model::{Count, Problem};
use linefree_run::{Budget, Error, Result};

use crate::count::count_boards;
use crate::known::Known;
use crate::list::Lister;
use crate::proof::{check_request, write_files};
use crate::solve::{Outcome, search_from, tidy};
use crate::task::Task;
use crate::{ListOptions, SolveOptions, Written};

fn task(problem: &AvoidProblem) -> Result<Task> {
    Task::of_rules(problem, Task::MAX_HELD_WITHOUT_CRYSTALS)
}

pub fn tidied(problem: &AvoidProblem) -> AvoidProblem {
    let mut problem = problem.clone();
    tidy([&mut problem.empty, &mut problem.fixed]);
    problem
}

/// A checked board that removes as few stones as could be found, with a proved lower bound.
///
/// It returns as soon as the two meet, and otherwise when the budget ends, so give the budget a time limit.
pub fn solve(problem: &AvoidProblem, options: &SolveOptions, budget: &Budget) -> Result<AvoidAnswer> {
    let problem = tidied(problem);
    let (task, known) = (task(&problem)?, Known::gather(&problem, options, budget)?);
    answer(problem, search_from(known, &task, options, false, budget)?.outcome)
}

/// The outcome as an answer, checked.
pub fn answer(problem: AvoidProblem, outcome: Outcome) -> Result<AvoidAnswer> {
    let answer = match outcome {
        Err(stuck) => AvoidAnswer::unsolvable(problem, stuck.cells),
        Ok((Written { removed, pattern: Some(pattern), .. }, certificate)) => {
            AvoidAnswer::patterned(problem, pattern, removed, certificate)
        }
        Ok((Written { cells, grown_from, .. }, certificate)) => {
            let mut answer = AvoidAnswer::new(problem, cells.unwrap_or_default(), certificate);
            answer.grown_from = grown_from;
            answer
        }
    };
    answer.check()?;
    Ok(answer)
}

/// The iterator of [`optima`]. If the budget ends first, its last item is [`Error::Stopped`].
pub struct Optima {
    problem: AvoidProblem,
    lister: Lister,
}

/// Proves the optimum, and then yields every board that reaches it, lazily. An unsolvable problem has none.
///
/// It fails with [`Error::Stopped`] if the optimum is not proved in time.
pub fn optima(problem: &AvoidProblem, options: &ListOptions, budget: &Budget) -> Result<Optima> {
    let problem = tidied(problem);
    Ok(Optima { lister: Lister::new(&task(&problem)?, options, budget)?.0, problem })
}

impl Iterator for Optima {
    type Item = Result<AvoidOptimum>;

    fn next(&mut self) -> Option<Self::Item> {
        self.lister.next_checked(|cells, certificate, class_size| {
            let optimum = AvoidOptimum::new(AvoidAnswer::new(self.problem.clone(), cells, certificate), class_size);
            optimum.check().map(|_| optimum)
        })
    }
}

/// How many boards [`optima`] would yield. If the budget ends after the optimum is proved, the count is partial.
pub fn count_optima(problem: &AvoidProblem, options: &ListOptions, budget: &Budget) -> Result<Count> {
    Lister::count(&task(&tidied(problem))?, Problem::Avoid(problem.clone()), options, budget)
}

/// How many sets of the board's stones, the empty one included, hold every fixed stone and obey the rules.
///
/// If the budget ends first the count is partial, and 0.
pub fn count(problem: &AvoidProblem, budget: &Budget) -> Result<Count> {
    count_boards(&task(problem)?, Problem::Avoid(problem.clone()), false, budget)
}

/// The same count, with the boards of each number of stones in [`Count::by_size`].
pub fn count_by_size(problem: &AvoidProblem, budget: &Budget) -> Result<Count> {
    count_boards(&task(problem)?, Problem::Avoid(problem.clone()), true, budget)
}

/// The size of the 0-1 model, which is counted without being listed.
pub fn info(problem: &AvoidProblem) -> Result<AvoidSize> {
    Ok(AvoidSize::of(problem)?)
}

/// As [`stones::write_proof_within`](crate::write_proof_within).
pub fn write_proof_within(answer: &AvoidAnswer, path: impl AsRef<Path>, budget: &Budget) -> Result<(PathBuf, u64)> {
    answer.check().map_err(Error::refuted)?;
    let claim = answer.certificate.as_ref().zip(answer.removed).zip(answer.board().ok());
    write_files(&task(&answer.problem)?, claim, path.as_ref(), budget)
}

/// Refuses what [`write_proof`] would refuse for any answer to this problem, so that no search is wasted.
pub fn check_proof_request(problem: &AvoidProblem, path: impl AsRef<Path>) -> Result<()> {
    check_request(&task(problem)?, path.as_ref())
}
