//! Repairing a draft: moving few squares between its regions, so that it has one solution.
//!
//! A *layout* is the region of every square, and its *distance* is the number of squares in which it differs from the
//! draft. `beam` searches outward from a layout, one distance after another. Two kinds of search take turns: ever wider
//! beams from the draft, and narrow ones from the best repair so far with some of its moves taken back.
//! A draft with no solution gives a beam nothing to go by, so `approach` first leads it to one that has some.
//! The work is counted and not timed, so a seed repeats.

mod abundance;
mod approach;
mod beam;
mod layout;
mod solutions;

use std::time::Duration;

use fastrand::Rng;
use itertools::izip;
use linefree_model::queens::{GeneratedPuzzle, Level, Moved, Placement, QueensProblem};
use linefree_run::{Budget, Error, Result, options};

use super::explain::{graded, refuse_large};
use super::for_side;
use beam::{Beam, Repaired};
use layout::{Draft, Layout};

/// The ticks of work, each about a nanosecond, for a draft of 9x9 with one star, and the most for any.
const WORK: (f64, f64) = (7e8, 2e10);
/// While there is no repair at all, the search goes on for so many times as long.
const PATIENCE: u64 = 12;
/// The most moves that are taken back from the best repair, and the width of the beam from there.
const MOST_TAKEN_BACK: usize = 6;
const NARROW: usize = 2;
const MAX_WIDTH: usize = 1 << 14;
/// The distance up to which a draft with no solution is searched with no lead.
const NEAR: usize = 4;
/// A search that is stopped has this long to explain the repair that it has.
const GRACE: Duration = Duration::from_secs(2);

options! {
    /// What [`repair`] aims at.
    pub struct RepairOptions {
        /// The grade that the puzzle is to have. The default is any.
        #[flag]
        pub level: Option<Level>,
    }
}

/// The nearest puzzle that is found to a draft of regions: it has one solution, and its regions are connected.
///
/// Its [`moved`](GeneratedPuzzle::moved) lists the squares that have changed their region. They need not be the fewest there
/// are. The budget's seed chooses among repairs, and if the budget ends, the best so far is given.
///
/// ```
/// # use linefree_model::queens::{QueensProblem, Regions};
/// # use linefree_queens::{RepairOptions, repair};
/// let mut rows = QueensProblem::new(4)?;
/// rows.regions = Some(Regions::between_walls(4, |first, second| second == first + 4));
/// let puzzle = repair(&rows, &RepairOptions::default(), &linefree_run::Budget::default())?;
/// assert_eq!(puzzle.moved.unwrap().len(), 1);
/// # Ok::<(), linefree_run::Error>(())
/// ```
pub fn repair(draft: &QueensProblem, options: &RepairOptions, budget: &Budget) -> Result<GeneratedPuzzle> {
    draft.validate()?;
    if draft.regions.is_none() {
        return Err(Error::Invalid("a repair moves squares between regions, and this board has none".into()));
    }
    if let Some(obstacle) = draft.obstacle() {
        return Err(Error::Invalid(format!("this draft cannot be repaired: {obstacle}")));
    }
    refuse_large(draft)?;
    let (layout, solution) = for_side!(draft.n, W => nearest::<W>(draft, options.level, budget))?;
    let (mut puzzle, mut moved) = (draft.clone(), vec![]);
    let squares = puzzle.regions.iter_mut().flat_map(|regions| &mut regions.squares);
    for (square, region, new) in izip!(draft.squares(), squares, layout.regions()).filter(|(_, old, new)| **old != *new)
    {
        moved.push(Moved { square, from: *region });
        *region = new;
    }
    let mut puzzle = match graded(puzzle.clone(), solution.clone(), budget) {
        Err(Error::Stopped(_)) => graded(puzzle, solution, &Budget::default().with_time_limit(GRACE)),
        graded => graded,
    }?;
    puzzle.moved = Some(moved);
    Ok(puzzle)
}

fn nearest<const W: usize>(
    problem: &QueensProblem,
    level: Option<Level>,
    budget: &Budget,
) -> Result<(Layout, Placement)> {
    let size = (problem.n as f64 / 9.0).powi(4) * (problem.per_row() as f64).powi(3);
    let allowed = (WORK.0 * size).clamp(WORK.0 / 4.0, WORK.1) as u64;
    let mut beam = Beam::new(Draft::<W>::new(problem), level, Rng::with_seed(budget.seed()), budget);
    let (mut best, mut width, mut spent_wide) = (None::<Repaired<W>>, 1, 0);
    beam.limit = PATIENCE * allowed;
    while !beam.is_over() && best.as_ref().is_none_or(|best| best.distance > 1) {
        match &best {
            Some(Repaired { layout, distance, .. }) if 2 * spent_wide > beam.spent() => {
                let count = beam.random.usize(2..=MOST_TAKEN_BACK);
                let start = beam.draft.taken_back(layout, count, &mut beam.random);
                // One that is as good is a new place to start from.
                best = beam.search(start, NARROW, *distance).or(best);
            }
            _ => {
                let (before, start) = (beam.spent(), beam.draft.connected(&mut beam.random)?);
                let farthest = |best: &Option<Repaired<W>>| {
                    best.as_ref().map_or(problem.n.pow(2), |best| best.distance.saturating_sub(1))
                };
                let solvable = beam.solvable(start.clone());
                let is_far = solvable != start;
                best = beam.search(solvable, width, farthest(&best)).or(best);
                // A beam with no solution to go by finds only what is near.
                if is_far {
                    best = beam.search(start, width, farthest(&best).min(NEAR)).or(best);
                }
                (width, spent_wide) = (MAX_WIDTH.min(2 * width), spent_wide + beam.spent() - before);
                if !beam.has_dropped_any && (!is_far || farthest(&best) <= NEAR) {
                    break;
                }
            }
        }
        if best.is_some() {
            beam.limit = allowed;
        }
    }
    let level = level.map(|level| format!(" of the level {level}")).unwrap_or_default();
    let doubt = if budget.exhausted() { " in time" } else { ", and there may be none" };
    let Repaired { layout, solution, .. } =
        best.ok_or_else(|| Error::Stopped(format!("no repair{level} was found{doubt}")))?;
    Ok((layout, Placement::of_squares(problem.per_row(), beam.draft.grid.listed(solution))))
}
