//! The most queens on a box of any dimension.
//!
//! The 0-1 model has a variable for each cell and allows one queen on each line. Boards come from `modular` arithmetic and
//! `tabu` search, and bounds from weighted `cliques` and, on small boxes, from the clique search that stones use too.

mod best;
mod cliques;
mod grid;
mod modular;
mod orbit_graph;
mod tabu;

use std::time::Duration;

use fastrand::Rng;
use linefree_cover::{ForAnyClient, Trust, keep};
use linefree_model::queens::{MostProblem, MostQueens, Placement};
use linefree_model::{Cell, Shape};
use linefree_run::engine::Standings;
use linefree_run::notebook::Notes;
use linefree_run::{Budget, Error, Result, Scheduler, Threads};

pub use best::Best;
use cliques::WeightedCliques;
pub use grid::AttackGraph;
use modular::Modular;
use tabu::Tabu;

const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// A solution of n queens, if there is one.
type Classic = fn(usize) -> Option<Placement>;

/// The fact that has the answer so far.
const ANSWER: &str = "answer";

/// The most queens that fit on a box, or the best board found and a bound. `start` is an earlier answer for this box.
pub fn most(shape: &Shape, start: Option<&MostQueens>, classic: Classic, budget: &Budget) -> Result<MostQueens> {
    let grid = AttackGraph::new(MostProblem::new(shape.clone())?);
    let time = budget.time_left().unwrap_or(DEFAULT_TIME);
    let budget = budget.clone().with_time_limit(time);
    let mut best = Best::new(&grid, &budget);
    (best.notes, _) = Notes::open("most", &grid.problem, None, &budget)?;
    if let Some(noted) = best.notes.fact(ANSWER)? {
        best.learn(&noted, Trust::Any).map_err(|fault| best.notes.blame(ANSWER, fault))?;
    }
    start.map(|start| best.learn(start, Trust::Checkable)).transpose()?;
    best.offer_board(first_board(&grid, classic, &budget.clone().with_time_limit(time / 4)));
    let mut searched = Ok(());
    if !best.is_settled() {
        let mut scheduler = Scheduler::default();
        scheduler.add_some(Tabu::new(&grid, &best, &budget));
        scheduler.add_some(WeightedCliques::new(&grid, budget.seed()));
        scheduler.add_some(clique_search(&grid, &mut best));
        searched = budget.watching_threads(|budget| scheduler.run(&mut best, budget));
    }
    if best.notes.outlast_call() {
        best.notes.set_fact(ANSWER, &best.so_far());
    }
    best.notes.close(best.is_settled());
    searched?;
    best.answer()
}

pub fn clique_search(grid: &AttackGraph, best: &mut Best) -> Option<ForAnyClient> {
    let attacks = grid.cover()?;
    let notes = best.notes.clone();
    keep::cliques(&attacks, &|cell| usize::MAX - attacks.through.get(cell as usize).len(), best, &notes)
}

/// A board with more than `queens`, if the Russian doll search finds one. [`most`] does not use that search, so it can check it.
pub fn more_than(problem: &MostProblem, queens: usize, budget: &Budget) -> Result<Option<Vec<Cell>>> {
    let grid = AttackGraph::new(problem.clone());
    let (mut best, mut scheduler) = (Best::to_beat(&grid, queens, budget), Scheduler::default());
    (best.notes, _) = Notes::open("more", &(problem, queens), None, budget)?;
    scheduler.add_some(grid.cover().and_then(|attacks| keep::dolls(&attacks, &best.notes)));
    let searched = scheduler.run(&mut best, budget);
    best.notes.close(best.is_settled());
    searched?;
    if !best.is_settled() {
        return Err(Error::Stopped("the search is not complete".into()));
    }
    Ok(Some(best.cells()).filter(|cells| cells.len() > queens))
}

fn first_board(grid: &AttackGraph, classic: Classic, budget: &Budget) -> Vec<usize> {
    if let Some(queens) = classic_board(grid, classic) {
        return queens;
    }
    let mut rng = Rng::with_seed(budget.seed());
    let random = (0..5000).take_while(|_| !budget.exhausted()).filter_map(|_| Modular::random(grid, &mut rng));
    let modular = Modular::doubling(grid).take(3).chain(random).max_by_key(|board| board.queens);
    let mut queens = modular.map(|board| board.cells(grid)).unwrap_or_default();
    grid.fill(&mut queens);
    queens
}

/// A flat box holds a solution for the square of its shorter side, if that has one.
fn classic_board(grid: &AttackGraph, classic: Classic) -> Option<Vec<usize>> {
    let long: Vec<usize> = grid.shape().sides().iter().copied().filter(|&side| side > 1).collect();
    let [rows, columns] = long[..] else { return None };
    let placement = classic(rows.min(columns))?;
    Some(placement.squares().map(|queen| queen.row as usize * columns + queen.column as usize).collect())
}
