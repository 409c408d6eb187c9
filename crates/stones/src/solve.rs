//! The fewest stones to remove: the best board that can be found, and the best bound.

use std::sync::Arc;

use linefree_model::stones::{Certificate, StonesAnswer, StonesProblem};
use linefree_run::meter::Turn;
use linefree_run::{Budget, Error, Result, Spending, Threads};

use super::board::{Boards, Draft, Written};
use super::bound::{Bounds, Library, Proofs};
use super::crystal::Crop;
use super::grid::Stuck;
use super::instance::Instance;
use super::known::Known;
use super::options::{Method, SolveOptions};
use super::schedule::take_turns;
use super::task::Task;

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
    let task = Task::new(&problem)?;
    let known = Known::gather(&problem, options, budget)?;
    answer(&problem, search_from(known, &task, options, false, budget)?.outcome)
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

/// A board with its bound, or why there is none.
pub type Outcome = std::result::Result<(Written, Certificate), Stuck>;

/// The outcome as an answer, checked.
pub fn answer(problem: &StonesProblem, outcome: Outcome) -> Result<StonesAnswer> {
    let answer = match outcome {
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
    };
    answer.check()?;
    Ok(answer)
}

/// An outcome, with what else was learnt on the way to it.
pub struct Findings {
    pub outcome: Outcome,
    pub(super) library: Option<Library>,
    /// The crystals that tie for the best crop.
    pub(super) crops: Vec<Arc<Crop>>,
}

/// With `all_crystals`, it goes on for a while after a proof, to find other crystals that are as good.
pub fn search(task: &Task, options: &SolveOptions, all_crystals: bool, budget: &Budget) -> Result<Findings> {
    search_from(Known::nothing(&task.shape), task, options, all_crystals, budget)
}

pub fn search_from(
    Known { board, bounds, mut notes, crystals }: Known,
    task: &Task,
    options: &SolveOptions,
    all_crystals: bool,
    budget: &Budget,
) -> Result<Findings> {
    let method = if crystals.is_empty() { options.method } else { Method::Crystal };
    if options.max_cases > SolveOptions::MOST_CASES {
        return Err(Error::TooLarge(format!("a certificate may have at most {} cases", SolveOptions::MOST_CASES)));
    } else if method == Method::Crystal && !task.has_crystals() {
        return Err(Error::Invalid("the method `crystal` serves only rules of fixed size, and no symmetry".into()));
    }
    let (shape, at_once) = (&task.shape, |outcome| Ok(Findings { outcome, library: None, crops: vec![] }));
    if task.is_void() && task.ties.is_none() {
        return at_once(Ok((Draft::listed([]).written(shape), Bounds::zero(shape).certificate())));
    }
    let closes = |period: usize| shape.sides().iter().all(|side| side % period == 0);
    let needed_for = match method {
        Method::Model => Some("the method `model`"),
        _ if !task.has_crystals() => Some("a search without crystals"),
        _ if !task.is_full() => Some("a grid with empty cells or stones that must stay"),
        _ if task.torus && crystals.is_empty() && !(2..=64).any(closes) => {
            Some("a torus on which no small crystal closes")
        }
        _ => None,
    };
    let instance = Instance::new(task, needed_for, budget)?;
    let mut greedy = None;
    if let Some(grid) = &instance.grid {
        let mut removed = vec![false; grid.variables()];
        if let Err(stuck) = grid.repair(&mut removed) {
            return at_once(Err(stuck));
        }
        let variables: Vec<u32> = (0..removed.len() as u32).filter(|&variable| removed[variable as usize]).collect();
        greedy = Some(Draft::listed(grid.stones_of(&variables).into_iter().map(|cell| cell as usize)));
    }
    let (mut boards, mut proofs) = (
        Boards::new(&instance, method, greedy, &crystals, budget.seed()),
        Proofs::new(&instance, options, bounds, notes.notebook.clone()),
    );
    board.into_iter().for_each(|board| boards.start_from(board));
    budget.less_memory(instance.bytes).watching_threads(|budget| {
        take_turns(&mut boards, &mut proofs, task, method, &mut notes, budget)?;
        Turn::growing(budget).take(if all_crystals { 12 } else { 0 }).for_each(|turn| boards.grow(turn));
        Ok(())
    })?;
    let outcome = Ok((boards.best.written(shape), proofs.bounds.certificate()));
    Ok(Findings { outcome, library: Some(proofs.library), crops: boards.crops })
}
