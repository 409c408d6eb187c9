//! One solution, by the engine that suits the problem.
//!
//! Cheap reasons come first: given queens that clash, a formula, a row with no square. A large
//! board then goes to the repair. What is left is searched by backtracking, in a `race` with the other engines.

use linefree_model::queens::{Deduction, Placement, QueensAnswer, QueensProblem, Technique, Unit};
use linefree_model::text::contradiction;
use linefree_run::checkpoint::{Keeping, Place};
use linefree_run::notebook::Notes;
use linefree_run::{Budget, Error, Result, Spending, choice};

use super::construct::{progression, staircase};
use super::cover::Cover;
use super::open::OpenBoard;
use super::race::{Rivals, race};
use super::relax::is_hopeless;
use super::repair::Repair;
use super::sat::Sat;
use super::search::Tables;
use crate::puzzle;

/// The steps of repair between two looks at the clock.
const REPAIR_SLICE: u64 = 20_000;
/// With fewer open rows than this, backtracking is as quick as repair at its best.
const FEW_ROWS: usize = 40;

/// The answer's column, and the checker's bits.
const BYTES_PER_QUEEN: usize = 5;

/// A way to search for one solution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SolveEngine {
    /// Whichever suits the problem, or several by turns.
    #[default]
    Auto,
    /// Backtracking on bit sets, with propagation.
    Backtrack,
    /// A SAT solver, on the 0-1 model.
    Sat,
    /// Local repair. It cannot show that there is no solution, and takes neither regions nor stars.
    Repair,
}

choice!(SolveEngine, "the engine", Auto = "auto", Backtrack = "backtrack", Sat = "sat", Repair = "repair");

enum Finding {
    Solution(Placement),
    Obstacle(String),
    DeadLine(Unit),
    /// No solution, for a reason that a short refutation should replace.
    Unsolvable(&'static str),
    Unknown,
}

/// Finds one solution, or shows that there is none. If the budget ends first, the status is `Unknown`.
/// Where there are many solutions, the budget's seed chooses one. Its checkpoint keeps what backtracking has ruled out.
///
/// ```
/// # use linefree_model::queens::QueensProblem;
/// # use linefree_queens::solve;
/// # use linefree_run::Budget;
/// let mut problem = QueensProblem::new(6)?;
/// problem.queens.push((0, 2).into());
/// let answer = solve(&problem, &Budget::default())?;
/// assert_eq!(answer.columns.unwrap().columns(), [2, 5, 1, 4, 0, 3]);
/// # Ok::<(), linefree_run::Error>(())
/// ```
pub fn solve(problem: &QueensProblem, budget: &Budget) -> Result<QueensAnswer> {
    solve_with(problem, SolveEngine::Auto, budget)
}

/// [`solve`], with a chosen engine.
pub fn solve_with(problem: &QueensProblem, engine: SolveEngine, budget: &Budget) -> Result<QueensAnswer> {
    problem.validate()?;
    if engine == SolveEngine::Repair && problem.forbids_touching() {
        return Err(Error::Invalid("local repair does not apply to a region puzzle or to stars".into()));
    }
    let refuted = |steps: Vec<_>| QueensAnswer::refuted(problem.clone(), contradiction(problem, &steps), steps);
    Ok(match find(problem, engine, budget) {
        Ok(Finding::Solution(columns)) => QueensAnswer::solved(problem.clone(), columns)?,
        Ok(Finding::Obstacle(reason)) => QueensAnswer::unsolvable(problem.clone(), reason),
        Ok(Finding::DeadLine(line)) => refuted(vec![Deduction::new(Technique::NoRoom, vec![line])])?,
        Ok(Finding::Unsolvable(reason)) => match puzzle::short_refutation(problem, budget) {
            Some(steps) => refuted(steps)?,
            None => QueensAnswer::unsolvable(problem.clone(), reason),
        },
        Ok(Finding::Unknown) | Err(Error::Stopped(_)) => QueensAnswer::unknown(problem.clone()),
        Err(error) => return Err(error),
    })
}

/// A solution, or `None` if there is none, with no time spent on the reason.
pub(crate) fn any_solution(problem: &QueensProblem, budget: &Budget) -> Result<Option<Placement>> {
    match find(problem, SolveEngine::Auto, &budget.clone().in_place(Place::Nowhere))? {
        Finding::Solution(columns) => Ok(Some(columns)),
        Finding::Unknown => Err(Error::Stopped("it is not known whether there is a solution".into())),
        _ => Ok(None),
    }
}

fn find(problem: &QueensProblem, engine: SolveEngine, budget: &Budget) -> Result<Finding> {
    if let Some(reason) = problem.obstacle() {
        return Ok(Finding::Obstacle(reason));
    }
    if engine == SolveEngine::Auto && !problem.forbids_touching() && problem.n > 3 {
        budget.afford(BYTES_PER_QUEEN * problem.n, || format!("a board of side {}", problem.n))?;
        // The staircase is one board whatever the seed, so with a seed it is only for boards too large to search.
        let is_staircase = problem.is_plain() && (budget.seed() == 0 || problem.n > OpenBoard::longest_side(budget));
        let formula = if problem.torus {
            progression(problem, budget.seed())
        } else {
            is_staircase.then(|| staircase(problem.n))
        };
        if let Some(columns) = formula {
            return Ok(Finding::Solution(columns));
        }
    }
    let board = OpenBoard::new(problem, budget)?;
    if let Some(line) = board.dead_line(budget) {
        return Ok(Finding::DeadLine(line));
    }
    let may_repair = matches!(engine, SolveEngine::Auto | SolveEngine::Repair) && !problem.forbids_touching();
    let mut repair = may_repair.then(|| Repair::new(&board, budget.seed()));
    let mut repair_for = |slices: u64| {
        let repair = repair.as_mut()?;
        (0..slices).take_while(|_| !budget.exhausted()).find_map(|_| repair.run(REPAIR_SLICE))
    };
    let open = board.rows.len();
    let head_start = match engine {
        SolveEngine::Repair => u64::MAX,
        _ if open < FEW_ROWS => 0,
        _ => (open as u64).pow(2).div_ceil(REPAIR_SLICE),
    };
    if let Some(columns) = repair_for(head_start) {
        return Ok(Finding::Solution(columns));
    } else if budget.exhausted() && head_start > 0 {
        return Ok(Finding::Unknown);
    }
    let cover = match Cover::new(&board, budget) {
        Err(Error::TooLarge(_)) if may_repair => {
            return Ok(repair_for(u64::MAX).map_or(Finding::Unknown, Finding::Solution));
        }
        cover => cover?,
    };
    if engine == SolveEngine::Sat {
        let answer = Sat::new(&cover, budget.clone()).run(u64::MAX);
        return Ok(conclude(answer.map(|queens| Some(cover.placement(problem, &queens?)))));
    }
    if is_hopeless(&cover, budget) {
        return Ok(Finding::Unsolvable("not even fractions of queens can fill the board"));
    }
    let (tables, has_rivals) = (Tables::new(cover, budget)?, engine == SolveEngine::Auto);
    let (notes, _) = Notes::open("completion", problem, None, budget)?;
    let outcome = race(problem, &tables, has_rivals.then_some(Rivals { repair }), &notes, budget);
    notes.close(false);
    Ok(conclude(outcome?))
}

fn conclude(outcome: Option<Option<Placement>>) -> Finding {
    match outcome {
        Some(Some(solution)) => Finding::Solution(solution),
        Some(None) => Finding::Unsolvable("a complete search found none"),
        None => Finding::Unknown,
    }
}
