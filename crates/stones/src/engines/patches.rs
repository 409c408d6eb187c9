//! Polishing a large board, one small box at a time.
//!
//! The stones round the box are frozen as they are, and local search solves what is inside. A crystal
//! is wasteful only where it was cut, so its boxes are taken from the faces, edges and corners.

use std::sync::{Arc, RwLock};

use fastrand::Rng;
use linefree_cover::LocalSearch;
use linefree_model::Shape;
use linefree_run::Result;
use linefree_run::engine::{Engine, Share};
use linefree_run::meter::{Meter, Turn};

use super::solving::Solving;
use crate::board::Draft;
use crate::covering::Covering;
use crate::footprint::side_entries;
use crate::geometry::positions;
use crate::grid::{Given, Grid};
use crate::options::Method;
use crate::task::Task;

pub struct Patches;

impl Patches {
    pub fn new(Solving { instance, boards, .. }: &Solving) -> Option<Self> {
        (instance.volume > 500 && instance.task.has_crystals() && boards.method != Method::Crystal).then_some(Self)
    }
}

impl Engine<Solving<'_>> for Patches {
    fn share(&self, solving: &Solving) -> Option<Share> {
        solving.finding(if solving.instance.volume > 4000 { 100 } else { 30 })
    }

    fn advance(&mut self, turn: Turn, Solving { instance, boards, .. }: &mut Solving) -> Result<()> {
        if boards.best.removed < boards.canvas.removed && instance.volume <= 10_000 {
            boards.canvas = boards.best.clone();
        }
        let canvas = RwLock::new(std::mem::replace(&mut boards.canvas, Draft::listed([])));
        let (task, seed) = (instance.task, boards.rng.u64(..));
        let givens = instance.grid.as_deref().filter(|_| !task.is_full());
        turn.on_each_thread(|thread, meter| {
            polish(&canvas, task, givens, &mut Rng::with_seed(seed.wrapping_add(thread as u64)), meter);
        });
        boards.canvas = canvas.into_inner().expect("no thread panics with the lock");
        if boards.canvas.removed < boards.best.removed {
            boards.best = boards.canvas.clone();
        }
        Ok(())
    }
}

/// A box with a margin that holds every forbidden set through it.
struct Patch {
    task: Task,
    /// Where each cell is on the whole board.
    positions: Vec<usize>,
    inner: Vec<usize>,
}

impl Patch {
    const MAX_ENTRIES: usize = 2_000_000;

    fn random(board: &Task, at_edge: bool, most_entries: usize, rng: &mut Rng) -> Option<Self> {
        let (sides, live, wanted) = (board.shape.sides(), board.live_axes(), 100 << rng.u32(..4));
        live.first()?;
        let mut inner = vec![1; sides.len()];
        for _ in 0..200 {
            let axis = live[rng.usize(..live.len())];
            if inner[axis] < sides[axis] && inner.iter().product::<usize>() < wanted {
                inner[axis] += 1;
            }
        }
        let (edge, reach) = (live[rng.usize(..live.len())], board.reach());
        // For each axis: where the patch starts, how long it is, and where the box starts in it.
        let spans: Vec<(usize, usize, usize)> = (0..sides.len())
            .map(|axis| {
                let (side, length, margin) = (sides[axis], inner[axis], reach[axis] - 1);
                let from = match (board.torus, at_edge && (axis == edge || rng.bool())) {
                    (true, _) => rng.usize(..side),
                    (false, true) => usize::from(rng.bool()) * (side - length),
                    (false, false) => rng.usize(..side + length - 1).saturating_sub(length - 1).min(side - length),
                };
                match (board.torus, live.contains(&axis)) {
                    // Windows that close round a shortened torus lie in its frozen margins, and so are ignored.
                    (true, _) if length + 2 * margin < side => (from, length + 2 * margin, margin),
                    (true, _) => (from, side, 0),
                    (false, true) => (
                        from.saturating_sub(margin),
                        side.min(from + length + margin) - from.saturating_sub(margin),
                        from.min(margin),
                    ),
                    (false, false) => (from, 1, 0),
                }
            })
            .collect();
        let task = board.on(&spans.iter().map(|span| span.1).collect::<Vec<_>>(), board.torus, most_entries as f64)?;
        let outer =
            spans.iter().zip(sides).map(|(&(from, length, _), &side)| (from..from + length).map(move |at| at % side));
        let inner = positions(&task.shape, spans.iter().zip(inner).map(|(span, length)| span.2..span.2 + length));
        Some(Self { positions: positions(&board.shape, outer), inner, task })
    }

    fn read(&self, draft: &Draft, shape: &Shape) -> Vec<bool> {
        self.positions.iter().map(|&position| draft.removes(&shape.cell(position), position)).collect()
    }
}

/// Improves the draft until the turn ends. `board` is the grid of the problem, if it has empty or fixed cells.
fn polish(draft: &RwLock<Draft>, task: &Task, board: Option<&Grid>, rng: &mut Rng, meter: &mut Meter) {
    let read = || draft.read().expect("no thread panics with the lock");
    let at_edge = read().crop.is_some() && task.is_full();
    let most_entries = side_entries(Patch::MAX_ENTRIES, meter.budget);
    while meter.spend(50_000) {
        let Some(patch) = Patch::random(task, at_edge, most_entries, rng) else { continue };
        let mut grid = Grid::new(&patch.task);
        let before = patch.read(&read(), &task.shape);
        let given = |cell: usize| board.map_or(Given::Free, |board| board.given[patch.positions[cell]]);
        for (cell, frozen) in grid.given.iter_mut().enumerate() {
            *frozen = if before[cell] || given(cell) == Given::Empty { Given::Empty } else { Given::Fixed };
        }
        patch.inner.iter().for_each(|&cell| grid.given[cell] = given(cell));
        let holes: Vec<u32> = patch.inner.iter().filter(|&&cell| before[cell]).map(|&cell| cell as u32).collect();
        let mut search = LocalSearch::new(Covering::new(Arc::new(grid)).cover, &holes, rng.u64(..));
        meter.spend(100 * before.len() + 4 * patch.task.entries() as usize);
        meter.within(4000 * patch.inner.len() as u64, |meter| search.run(0, meter));
        if search.best().len() < holes.len() {
            let mut draft = draft.write().expect("no thread panics with the lock");
            if patch.read(&draft, &task.shape) == before {
                holes.iter().chain(search.best()).for_each(|&cell| draft.flip(patch.positions[cell as usize]));
                draft.removed -= (holes.len() - search.best().len()) as u64;
            }
        }
    }
}
