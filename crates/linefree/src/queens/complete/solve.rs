//! One solution, by the engine that suits the problem.
//!
//! Cheap reasons come first: given queens that clash, a formula, a row with no square. A large
//! board then goes to the repair. What is left is searched by backtracking, and since no simple
//! test tells which boards the other two engines would settle sooner, they get turns alongside.

use std::ops::ControlFlow;

use linefree_model::queens::{Placement, QueensAnswer, QueensProblem};

use super::construct::{progression, staircase};
use super::cover::Cover;
use super::open::OpenBoard;
use super::relax::is_hopeless;
use super::repair::Repair;
use super::sat::Sat;
use super::search::Tables;
use super::team::Team;
use crate::{Budget, Error, Result};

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
    /// The SAT solver CaDiCaL, on the 0-1 model. Not every build [has it](Self::is_available).
    Sat,
    /// Local repair. It cannot show that there is no solution, and does not take region puzzles.
    Repair,
}

impl SolveEngine {
    /// Whether this build has the engine. [`Sat`](Self::Sat) needs the default feature `sat`, and another compiler than MSVC.
    pub fn is_available(self) -> bool {
        self != Self::Sat || Sat::ensure_built().is_ok()
    }
}

enum Finding {
    Solution(Placement),
    Unsolvable(String),
    Unknown,
}

/// Finds one solution, or shows that there is none. If the budget ends first, the status is `Unknown`.
///
/// ```
/// use linefree::queens::{QueensProblem, solve};
/// let mut problem = QueensProblem::new(6)?;
/// problem.queens.push((0, 2).into());
/// let answer = solve(&problem, &linefree::Budget::default())?;
/// assert_eq!(answer.columns.unwrap().columns(), [2, 5, 1, 4, 0, 3]);
/// # Ok::<(), linefree::Error>(())
/// ```
pub fn solve(problem: &QueensProblem, budget: &Budget) -> Result<QueensAnswer> {
    solve_with(problem, SolveEngine::Auto, budget)
}

/// [`solve`], with a chosen engine.
pub fn solve_with(problem: &QueensProblem, engine: SolveEngine, budget: &Budget) -> Result<QueensAnswer> {
    problem.validate()?;
    if engine == SolveEngine::Repair && problem.regions.is_some() {
        return Err(Error::Invalid("local repair does not apply to a region puzzle".into()));
    } else if engine == SolveEngine::Sat {
        Sat::ensure_built()?;
    }
    Ok(match find(problem, engine, budget) {
        Ok(Finding::Solution(columns)) => QueensAnswer::solved(problem.clone(), columns)?,
        Ok(Finding::Unsolvable(reason)) => QueensAnswer::unsolvable(problem.clone(), reason),
        Ok(Finding::Unknown) | Err(Error::Stopped(_)) => QueensAnswer::unknown(problem.clone()),
        Err(error) => return Err(error),
    })
}

/// Why a problem has no solution, where that takes no search.
pub(super) fn obstacle(problem: &QueensProblem) -> Option<String> {
    let torus = || "the side of the torus shares a factor with 6 (Pólya's theorem)".to_string();
    problem.check_given().err().map(|clash| clash.to_string()).or_else(|| problem.is_impossible_torus().then(torus))
}

fn find(problem: &QueensProblem, engine: SolveEngine, budget: &Budget) -> Result<Finding> {
    if let Some(reason) = obstacle(problem) {
        return Ok(Finding::Unsolvable(reason));
    }
    if engine == SolveEngine::Auto && problem.regions.is_none() && problem.n > 3 {
        budget.afford(BYTES_PER_QUEEN * problem.n, || format!("a board of side {}", problem.n))?;
        let formula =
            if problem.torus { progression(problem) } else { problem.is_plain().then(|| staircase(problem.n)) };
        if let Some(columns) = formula {
            return Ok(Finding::Solution(columns));
        }
    }
    let board = OpenBoard::new(problem, budget)?;
    if let Some(reason) = board.dead_line(budget) {
        return Ok(Finding::Unsolvable(reason));
    }
    let may_repair = matches!(engine, SolveEngine::Auto | SolveEngine::Repair) && problem.regions.is_none();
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
        Err(Error::Invalid(_)) if may_repair => {
            return Ok(repair_for(u64::MAX).map_or(Finding::Unknown, Finding::Solution));
        }
        cover => cover?,
    };
    if engine == SolveEngine::Sat {
        return Ok(conclude(problem, &cover, Sat::new(&cover, budget.clone())?.run(-1)));
    }
    if is_hopeless(&cover, budget) {
        return Ok(Finding::Unsolvable("not even fractions of queens can fill the board".into()));
    }
    backtrack(problem, &Tables::new(cover, budget)?, engine == SolveEngine::Auto, budget, || repair_for(1))
}

/// Backtracks, and with `rivals` gives the first thread's time in part to the repair, and to the SAT solver if there is one.
fn backtrack(
    problem: &QueensProblem,
    tables: &Tables,
    rivals: bool,
    budget: &Budget,
    mut repair: impl FnMut() -> Option<Placement>,
) -> Result<Finding> {
    let (mut team, cover) = (Team::new(tables, vec![], budget), &tables.cover);
    team.guided = true;
    let (mut slices, mut sat, mut settled) = (0_u64, None, Finding::Unknown);
    // Learning pays on region puzzles, whose rules are local, and seldom on the others.
    let sat_period = if problem.regions.is_some() { 32 } else { 256 };
    let take_turns = || {
        slices += 1;
        if rivals && slices % 32 == 1 {
            settled = repair().map_or(Finding::Unknown, Finding::Solution);
        } else if rivals && slices % sat_period == 16 {
            let sat = sat.get_or_insert_with(|| Sat::new(cover, budget.clone().with_cancel(team.over.clone())));
            settled = conclude(problem, cover, sat.as_mut().ok().and_then(|sat| sat.run(1000)));
        }
        if !matches!(settled, Finding::Unknown) {
            team.over.cancel();
        }
    };
    let keep = |kept: &mut Option<Vec<u32>>, queens: &[u32]| {
        *kept = Some(queens.to_vec());
        ControlFlow::Break(())
    };
    Ok(match team.run(keep, take_turns)?.into_iter().flatten().next() {
        None if !team.is_complete() => settled,
        found => conclude(problem, cover, Some(found)),
    })
}

fn conclude(problem: &QueensProblem, cover: &Cover, outcome: Option<Option<Vec<u32>>>) -> Finding {
    match outcome {
        Some(Some(queens)) => Finding::Solution(cover.placement(problem, &queens)),
        Some(None) => Finding::Unsolvable("a complete search found none".into()),
        None => Finding::Unknown,
    }
}
