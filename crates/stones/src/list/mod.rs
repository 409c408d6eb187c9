//! Every optimal board, one at a time.
//!
//! Once the optimum is proved, a narrow board's optima are read off the diagram of its sweep. Any other board's
//! are the leaves of the search that proved it, with a target one above the optimum.

mod count;
mod source;

use std::collections::BTreeSet;
use std::sync::Arc;

use linefree_cover::branch::Explorer;
use linefree_cover::frontier_dp::Diagram;
use linefree_cover::keep;
use linefree_cover::lp::MAX_CELLS;
use linefree_model::stones::{Certificate, Focus, Mirror, Proof, StonesProblem};
use linefree_model::{Cell, Violation};
use linefree_run::meter::Turn;
use linefree_run::notebook::{Ending, Notes, Snapshot};
use linefree_run::{Budget, Error, Result, Spending, Threads};

use super::bound::Library;
use super::crystal::Crop;
use super::engines::OWN_TREES;
use super::grid::Grid;
use super::instance::Instance;
use super::known::Known;
use super::options::{ListOptions, Method, SolveOptions};
use super::search::{Findings, search_from};
use super::solve::answer;
use super::task::Task;
use source::Source;

pub struct Lister {
    /// The boards that the proof of the optimum came upon. They go first, and the source's copies are skipped.
    first: std::collections::btree_set::IntoIter<Vec<u32>>,
    known: BTreeSet<Vec<u32>>,
    source: Source,
    grid: Arc<Grid>,
    /// What each board removes, unless there is none.
    removed: Option<u64>,
    certificate: Certificate,
    /// For a list of classes, the symmetries of the problem as the images of the cells.
    symmetries: Option<Vec<Vec<u32>>>,
    budget: Budget,
}

/// The most symmetries times cells that a list of classes or of crops may have.
const MAX_IMAGES: usize = 1 << 25;

/// The boards that are known already are still given after a stop, if they have so few cells together.
const QUICK_CELLS: usize = 1 << 19;

impl Lister {
    /// Proves the optimum, and also gives the lemmas that this came upon. If the task is the user's `problem`, the proof
    /// goes in the budget's checkpoint, and a sweep for the boards in the `notes`.
    pub fn new(
        task: &Task,
        problem: Option<&StonesProblem>,
        options: &ListOptions,
        notes: &Notes,
        budget: &Budget,
    ) -> Result<(Self, Option<Library>)> {
        let (shape, crystals, held) = (&task.shape, options.method == Method::Crystal, Task::MAX_HELD);
        if shape.volume().is_none_or(|volume| volume > MAX_CELLS) || task.entries() > held {
            return Err(Error::TooLarge(format!(
                "a board of {shape} is too large to list: the limit is {MAX_CELLS} cells, and {held} in all its {} together",
                task.noun()
            )));
        }
        if crystals && !task.is_full() {
            return Err(Error::Invalid("crops of a crystal are listed only for a full board".into()));
        }
        let most_images = if options.unique || crystals { MAX_IMAGES } else { MAX_IMAGES / 32 };
        let volume = shape.sides().iter().product::<usize>();
        // The symmetries with some boards' images under them, and a model beside that of the proof.
        let images = (Mirror::all(shape).take(most_images / volume).count() + 64) * volume;
        let own_bytes = 8 * images + task.model_bytes();
        budget.afford(own_bytes + task.search_bytes() + task.board_bytes(true), || {
            format!("listing on a board of {shape}")
        })?;
        let instance = Instance::new(task, None, budget)?;
        let budget = &budget.less_memory(own_bytes);
        let covering = instance.covering.as_ref().expect("the model of a board of this size is held");
        if (options.unique || crystals) && Mirror::all(shape).nth(MAX_IMAGES / instance.volume).is_some() {
            return Err(Error::TooLarge(format!(
                "a box of {shape} has too many symmetries: times its cells, the limit is {MAX_IMAGES}"
            )));
        }
        let symmetries: Vec<Vec<u32>> =
            covering.grid.mirrors(most_images).into_iter().map(|(_, images)| images).collect();

        let proving = options.proof_time.map_or(budget.clone(), |limit| budget.clone().with_time_limit(limit));
        let solving = SolveOptions { method: options.method, ..SolveOptions::default() };
        let known = problem.map_or(Ok(Known::nothing(shape)), |problem| Known::gather(problem, &solving, budget))?;
        let provers = known.notes.notes.of(OWN_TREES);
        let Findings { outcome, library, crops, .. } = search_from(known, task, &solving, crystals, &proving)?;
        if let Ok((removed, bound)) = outcome.as_ref().map(|(board, certificate)| (board.removed, certificate.bound))
            && removed > bound
            && !crystals
        {
            if let Some(problem) = problem {
                budget.report_unproved(answer(problem, outcome)?.into());
            }
            let focus = problem.map_or(Focus::Removed, |problem| problem.focus(removed));
            let ([least, most], kept) =
                (focus.between(bound, removed), if focus.is_kept() { " stones kept" } else { "" });
            return Err(Error::Stopped(format!("the optimum is not proved: it lies between {least} and {most}{kept}")));
        }
        let (board, certificate) = outcome.ok().unzip();
        let (removed, mut known) = (board.as_ref().map(|board| board.removed), BTreeSet::new());
        if let Some(cells) = board.and_then(|board| board.cells) {
            let board: Vec<u32> = cells.iter().map(|cell| shape.index(cell) as u32).collect();
            known.extend(symmetries.iter().map(|images| image(&board, images)));
        }
        for crop in crops.iter().filter(|crop| Some(crop.removed) == removed && task.is_full()) {
            add_crops(crop, task, &symmetries, &mut known, crystals, budget)?;
        }
        let method = certificate.as_ref().and_then(|certificate| match &certificate.proof {
            Proof::Search(method) if !task.keeps_most_stones() && !crystals => Some(method),
            _ => None,
        });
        let kept = budget.watching_threads(|budget| {
            let (rank, turn) = (|variable| covering.grid.ring(variable), Turn { budget, ticks: u64::MAX });
            let optima = |(method, removed)| keep::optima(&covering.cover, method, &rank, removed, turn, &provers);
            method.map(String::as_str).zip(removed).and_then(optima).transpose()
        })?;
        let source = match (removed, kept) {
            (_, Some(optima)) => Source::Kept(optima, vec![]),
            (Some(removed @ 1..), _) if !crystals => {
                let tree = Box::new(Explorer::of_optima(covering.cover.clone(), removed));
                let swept =
                    certificate.as_ref().is_some_and(Certificate::rests_on_search) || task.likely_states() < 1e5;
                match swept.then(|| covering.plan_within(budget.memory())).flatten() {
                    Some(plan) => Source::Unswept(Snapshot::new(<dyn Diagram>::new(plan), notes, Ending::SWEEP), tree),
                    None => Source::Tree(tree),
                }
            }
            _ => Source::Nothing,
        };
        let (first, symmetries) = (known.clone().into_iter(), options.unique.then_some(symmetries));
        let (grid, certificate) = (covering.grid.clone(), compact(certificate.as_ref()));
        Ok((Self { first, known, source, grid, removed, certificate, symmetries, budget: budget.clone() }, library))
    }
}

const TOO_LONG: &str = "its record is too long for a list";

/// The certificate for each line of a list: the real one, unless it is too long to repeat.
pub(super) fn compact(certificate: Option<&Certificate>) -> Certificate {
    let Some(certificate) = certificate else { return searched(0, TOO_LONG) };
    let is_short = serde_json::to_vec(certificate).is_ok_and(|json| json.len() <= 20_000);
    match &certificate.proof {
        _ if is_short => certificate.clone(),
        Proof::Search(method) => searched(certificate.bound, method),
        _ => searched(certificate.bound, TOO_LONG),
    }
}

fn searched(bound: u64, method: &str) -> Certificate {
    Certificate { bound, lemmas: vec![], proof: Proof::Search(method.into()), checkable: None }
}

fn image(board: &[u32], images: &[u32]) -> Vec<u32> {
    let mut image: Vec<u32> = board.iter().map(|&cell| images[cell as usize]).collect();
    image.sort_unstable();
    image
}

/// Adds the boards that this crystal gives at its best offsets, in every orientation: all, or else just some.
fn add_crops(
    best: &Crop,
    task: &Task,
    symmetries: &[Vec<u32>],
    boards: &mut BTreeSet<Vec<u32>>,
    all: bool,
    budget: &Budget,
) -> Result<()> {
    for (offset, removed) in best.crystal.crops(&task.shape).into_iter().enumerate() {
        if removed == best.removed && (all || boards.len() < 64) {
            let positions = Crop::new(best.crystal.clone(), offset, removed).positions(&task.shape);
            let board: Vec<u32> = positions.iter().map(|&cell| cell as u32).collect();
            if !boards.contains(&board) {
                boards.extend(symmetries.iter().map(|images| image(&board, images)));
            }
            if all && boards.len() * board.len() > QUICK_CELLS && budget.exhausted() {
                return Err(Error::Stopped("the list is not complete".into()));
            }
        }
    }
    Ok(())
}

impl Lister {
    /// The next board, with its cells in reading order.
    fn next_board(&mut self) -> Result<Option<Vec<u32>>> {
        let has_begun = self.first.len() < self.known.len();
        if has_begun && self.first.len() * self.grid.given.len() > QUICK_CELLS && self.budget.exhausted() {
            return Err(Error::Stopped("the list is not complete".into()));
        }
        if let Some(board) = self.first.next() {
            return Ok(Some(board));
        }
        while !self.source.is_over() {
            if self.budget.exhausted() {
                return Err(Error::Stopped("the list is not complete".into()));
            }
            let board = self.source.step(&self.budget)?.map(|variables| self.grid.stones_of(&variables));
            if board.as_ref().is_some_and(|board| !self.known.contains(board)) {
                return Ok(board);
            }
        }
        Ok(None)
    }

    /// The next board or, in a list of classes, the next first of a class with its size.
    fn next_optimum(&mut self) -> Result<Option<(Vec<u32>, Option<u64>)>> {
        while let Some(board) = self.next_board()? {
            match self.symmetries.as_ref().map(|symmetries| size_if_first(&board, symmetries)) {
                Some(None) => {}
                class_size => return Ok(Some((board, class_size.flatten()))),
            }
        }
        Ok(None)
    }

    /// The next line, as `checked` makes it of the removed cells, the certificate and the class size. An error is the last.
    pub fn next_checked<T>(
        &mut self,
        checked: impl FnOnce(Vec<Cell>, Certificate, Option<u64>) -> Result<T, Violation>,
    ) -> Option<Result<T>> {
        let next = self.next_optimum().transpose()?.and_then(|(board, class_size)| {
            let cells = board.iter().map(|&cell| self.grid.shape.cell(cell as usize)).collect();
            Ok(checked(cells, self.certificate.clone(), class_size)?)
        });
        if next.is_err() {
            (self.first, self.source) = (BTreeSet::new().into_iter(), Source::Nothing);
        }
        Some(next)
    }
}

/// A class is shown by its first board in reading order.
fn size_if_first(board: &[u32], symmetries: &[Vec<u32>]) -> Option<u64> {
    let mut orders = symmetries.iter().map(|images| image(board, images)[..].cmp(board));
    let same = orders.try_fold(0, |same, order| order.is_ge().then_some(same + usize::from(order.is_eq())))?;
    Some((symmetries.len() / same) as u64)
}
