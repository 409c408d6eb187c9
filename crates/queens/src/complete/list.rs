//! The solutions of any problem, lazily and in lexicographic order.
//!
//! Filling the rows from the top gives that order, but is a poor way to search a constrained
//! board. So the top rows only cut the solutions into batches. Under each choice for them, the
//! search runs in its own order, and what it finds is sorted. If it finds too many to hold, one
//! more row is fixed. A puzzle with few solutions is thus a single search.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};

use linefree_model::queens::{Placement, QueensProblem};
use linefree_run::{Budget, Error, Result, options};

use super::cover::Cover;
use super::open::OpenBoard;
use super::relax::is_hopeless;
use super::search::{Tables, Task};
use super::team::Team;
use crate::{MAX_LISTED_SIDE, Solutions, solutions};

/// The most solutions that are held and sorted at once.
const BATCH: usize = 64;

options! {
    /// Which solutions to list.
    pub struct ListOptions {
        /// Resume after this solution, written as the list prints it.
        #[flag(value = "COLUMNS")]
        pub after: Option<Placement>,
        /// List only the first of the solutions that are images of each other.
        #[flag]
        pub unique: bool,
    }
}

/// Lists the solutions of a problem in lexicographic order, each one checked.
///
/// ```
/// # use linefree_model::queens::{QueensProblem, Square};
/// # use linefree_queens::{ListOptions, list};
/// # use linefree_run::Budget;
/// let mut problem = QueensProblem::new(6)?;
/// problem.blocked.extend([(0, 2), (3, 0)].map(Square::from));
/// let mut solutions = list(&problem, &ListOptions::default(), &Budget::default())?;
/// assert_eq!(solutions.next().unwrap()?.to_string(), "4 1 5 2 6 3");
/// assert_eq!(solutions.count(), 1);
/// # Ok::<(), linefree_run::Error>(())
/// ```
pub fn list(problem: &QueensProblem, options: &ListOptions, budget: &Budget) -> Result<Listing> {
    problem.validate()?;
    if let Some(Err(violation)) = options.after.as_ref().map(|after| problem.check(after)) {
        return Err(Error::Invalid(format!("the board to resume after is not a solution: {violation}")));
    }
    let engine = if problem.is_plain() && problem.n <= MAX_LISTED_SIDE {
        let mut classic = solutions(problem.n)?;
        if let Some(after) = &options.after {
            classic = classic.after(after)?;
        }
        Engine::Classic(if options.unique { classic.unique() } else { classic })
    } else {
        prepare(problem, options.unique, budget)?
            .map_or(Engine::Empty, |tables| Engine::Batches(Batches::new(tables, options)))
    };
    let mut listing = Listing { problem: problem.clone(), budget: budget.clone(), engine };
    listing.set_budget(budget.clone());
    Ok(listing)
}

/// The tables for a complete search, or `None` where there is plainly no solution.
pub(super) fn prepare(problem: &QueensProblem, unique: bool, budget: &Budget) -> Result<Option<Tables>> {
    problem.validate()?;
    let most = QueensProblem::MAX_TORUS_CLASS_SIDE;
    if unique && problem.torus && problem.n > most {
        return Err(Error::TooLarge(format!("classes on a torus are worked out up to a side of {most}")));
    }
    if problem.obstacle().is_some() {
        return Ok(None);
    }
    let board = OpenBoard::new(problem, budget)?;
    if board.dead_line(budget).is_some() {
        return Ok(None);
    }
    let cover = Cover::new(&board, budget)?;
    (!is_hopeless(&cover, budget)).then(|| Tables::new(cover, budget)).transpose()
}

/// The iterator that [`list`] returns.
///
/// When the budget ends it yields [`Error::Stopped`] and keeps its place, so stop at the first
/// error, or go on after [`set_budget`](Self::set_budget).
pub struct Listing {
    problem: QueensProblem,
    budget: Budget,
    engine: Engine,
}

enum Engine {
    Empty,
    Classic(Solutions),
    Batches(Batches),
}

impl Listing {
    /// Replaces the budget for the solutions still to come.
    pub fn set_budget(&mut self, budget: Budget) {
        self.engine = match std::mem::replace(&mut self.engine, Engine::Empty) {
            Engine::Classic(classic) => Engine::Classic(classic.with_budget(budget.clone())),
            other => other,
        };
        self.budget = budget;
    }
}

fn stopped() -> Error {
    Error::Stopped("the list is not complete".into())
}

impl Iterator for Listing {
    type Item = Result<Placement>;

    fn next(&mut self) -> Option<Self::Item> {
        let found = match &mut self.engine {
            Engine::Empty => None,
            Engine::Classic(classic) => classic.next().map(Ok).or_else(|| classic.stopped().then(|| Err(stopped()))),
            Engine::Batches(batches) => batches.next(&self.problem, &self.budget),
        };
        Some(found?.and_then(|solution| Ok(self.problem.check(&solution).map(|()| solution)?)))
    }
}

struct Batches {
    tables: Tables,
    unique: bool,
    /// The first queens, in reading order, of the next batch, or `None` after the last.
    top: Option<Vec<u32>>,
    /// The rest of the current batch, last first.
    ready: Vec<Vec<u32>>,
}

impl Batches {
    fn new(tables: Tables, options: &ListOptions) -> Self {
        let mut batches = Self { tables, unique: options.unique, top: Some(vec![]), ready: vec![] };
        if let Some(after) = &options.after {
            let squares = &batches.tables.cover.squares;
            let queens = after.squares().filter_map(|queen| squares.binary_search(&queen).ok());
            batches.top = batches.following(queens.map(|square| square as u32).collect());
        }
        batches
    }

    /// The next choice of top rows after all that start with `top`.
    fn following(&self, mut top: Vec<u32>) -> Option<Vec<u32>> {
        let squares = &self.tables.cover.squares;
        loop {
            let last = top.pop()? as usize;
            if squares.get(last + 1).is_some_and(|next| next.row == squares[last].row) {
                top.push(last as u32 + 1);
                return Some(top);
            }
        }
    }

    fn next(&mut self, problem: &QueensProblem, budget: &Budget) -> Option<Result<Placement>> {
        loop {
            if budget.exhausted() && (self.top.is_some() || !self.ready.is_empty()) {
                return Some(Err(stopped()));
            }
            let Some(queens) = self.ready.pop() else {
                let top = self.top.take()?;
                match self.search(top, budget) {
                    Ok(next) => self.top = next,
                    Err(error) => return Some(Err(error)),
                }
                continue;
            };
            let solution = self.tables.cover.placement(problem, &queens);
            if !self.unique || problem.is_first_of_class(&solution) {
                return Some(Ok(solution));
            }
        }
    }

    /// Searches the batch under `top`, and returns the top rows to search next.
    fn search(&mut self, mut top: Vec<u32>, budget: &Budget) -> Result<Option<Vec<u32>>> {
        let (cover, next) = (&self.tables.cover, top.last().map_or(0, |last| last + 1));
        // With several stars, a queen does not bar the squares before her in her row.
        let barred = (0..if cover.has_several() { next } else { 0 }).collect();
        let (team, found) = (Team::new(&self.tables, Task::whole(top.clone(), barred), budget), AtomicUsize::new(0));
        let keep = |kept: &mut Vec<Vec<u32>>, queens: &[u32]| {
            kept.push(queens.to_vec());
            if found.fetch_add(1, Ordering::Relaxed) < BATCH {
                ControlFlow::Continue(true)
            } else {
                ControlFlow::Break(())
            }
        };
        let mut batch = team.run(keep, Team::to_the_end)?.concat();
        if team.is_complete() {
            batch.iter_mut().for_each(|queens| queens.sort_unstable());
            batch.sort_unstable_by(|a, b| b.cmp(a));
            self.ready = batch;
            return Ok(self.following(top));
        }
        if batch.len() > BATCH {
            let mut rows = (0..cover.rows).flat_map(|row| std::iter::repeat_n(row, cover.demand(row)));
            top.extend(rows.nth(top.len()).map(|row| next.max(cover.lines[row][0])));
        }
        Ok(Some(top))
    }
}
