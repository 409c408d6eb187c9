//! One search for the fewest stones, from a task to a board with its bound.

use std::sync::Arc;

use linefree_model::stones::{Certificate, Motion};
use linefree_run::meter::Turn;
use linefree_run::{Budget, Error, Result, Spending, Threads};

use crate::board::{Boards, Draft, Written};
use crate::bound::{Bounds, Library};
use crate::crystal::Crop;
use crate::engines::{self, Solving};
use crate::grid::Stuck;
use crate::instance::Instance;
use crate::known::Known;
use crate::options::{Method, SolveOptions};
use crate::task::Task;

/// A board with its bound, or why there is none.
pub type Outcome = std::result::Result<(Written, Certificate), Stuck>;

/// An outcome, with what else was learnt on the way to it.
pub struct Findings {
    pub outcome: Outcome,
    pub(super) library: Option<Library>,
    /// The crystals that tie for the best crop.
    pub(super) crops: Vec<Arc<Crop>>,
    /// The symmetries under which the best boards were found.
    pub(super) motions: Vec<Motion>,
}

/// With `all_crystals`, it goes on for a while after a proof, to find other crystals that are as good.
pub fn search(task: &Task, options: &SolveOptions, all_crystals: bool, budget: &Budget) -> Result<Findings> {
    search_from(Known::nothing(&task.shape), task, options, all_crystals, budget)
}

pub fn search_from(
    Known { board, bounds, notes, crystals }: Known,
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
    let (shape, at_once) =
        (&task.shape, |outcome| Ok(Findings { outcome, library: None, crops: vec![], motions: vec![] }));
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
    let greedy = match instance.greedy.clone() {
        Ok(greedy) => greedy,
        Err(stuck) => return at_once(Err(stuck)),
    };
    let mut boards = Boards::new(&instance, method, greedy, &crystals, budget.seed());
    board.into_iter().for_each(|board| boards.start_from(board));
    let mut solving = Solving::new(&instance, boards, bounds, notes);
    budget.less_memory(instance.bytes).watching_threads(|budget| {
        let searched = engines::all(&mut solving, options.max_cases).run(&mut solving, budget);
        solving.notes.close(Some(&solving.boards.best), &solving.proving.bounds);
        searched?;
        Turn::growing(budget).take(if all_crystals { 12 } else { 0 }).for_each(|turn| solving.boards.grow(turn));
        Ok(())
    })?;
    let Solving { boards, proving, library, motions, .. } = solving;
    let outcome = Ok((boards.best.written(shape), proving.bounds.certificate()));
    Ok(Findings { outcome, library: Some(library), crops: boards.crops, motions })
}
