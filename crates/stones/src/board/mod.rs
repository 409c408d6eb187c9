//! Finding good boards: crystals, local search on the whole board, and polishing by patches.

mod draft;
mod folds;
mod patch;
mod whole;

use std::sync::{Arc, Mutex, RwLock};
use std::time::Duration;

use fastrand::Rng;
use linefree_model::stones::Crystal;
use linefree_run::meter::Turn;

use super::crystal::{Crop, CrystalSearch, walls};
use super::grid::Given;
use super::instance::Instance;
use super::options::Method;

pub use draft::{Draft, Written};

use folds::FoldSearch;
use whole::Searcher;

/// The search for boards.
pub struct Boards<'a> {
    instance: &'a Instance<'a>,
    method: Method,
    rng: Rng,
    crystals: Option<CrystalSearch>,
    /// Different crystals that tie for the best crop.
    pub crops: Vec<Arc<Crop>>,
    /// The board that patches are polishing.
    canvas: Draft,
    searchers: Vec<Mutex<Searcher>>,
    folds: Option<FoldSearch>,
    pub best: Draft,
}

impl<'a> Boards<'a> {
    const MAX_TIES: usize = 256;

    /// `greedy` is any board; it may be missing only where crystals are allowed. With `chosen` crystals, no others are sought.
    pub fn new(
        instance: &'a Instance<'a>,
        method: Method,
        greedy: Option<Draft>,
        chosen: &[Crystal],
        seed: u64,
    ) -> Self {
        let task = instance.task;
        let none = Draft { removed: u64::MAX, ..Draft::listed([]) };
        let best = greedy.filter(|_| method != Method::Crystal).unwrap_or(none);
        let (rng, canvas) = (Rng::with_seed(seed), best.clone());
        let mut boards =
            Self { instance, method, rng, crystals: None, crops: vec![], canvas, searchers: vec![], folds: None, best };
        if !chosen.is_empty() {
            boards.take_crops(chosen.iter().filter_map(|crystal| Crop::best(crystal.clone(), &task.shape)));
        } else if method != Method::Model && task.has_crystals() {
            // On a board of finite size, a slightly denser crystal may crop better.
            let (search, first) = CrystalSearch::new(task, 1.06, seed);
            boards.crystals = Some(search);
            boards.crop(&[first]);
        }
        if let Some(k) = task.row_length().filter(|_| method == Method::Auto && task.torus) {
            // A crystal that does not close round the torus is still good away from the seams.
            let open = Crop::new(walls(k, &vec![0; task.shape.dimensions()]), 0, 0);
            if let Some(mended) =
                boards.mended(&open).map(Draft::listed).filter(|mended| mended.removed < boards.best.removed)
            {
                (boards.canvas, boards.best) = (mended.clone(), mended);
            }
        }
        boards
    }

    /// Whether the board is cut from a crystal that the user chose, and so can get no better.
    pub fn is_chosen(&self) -> bool {
        self.method == Method::Crystal && self.crystals.is_none()
    }

    /// Goes on from an earlier board. The method of crystals takes only a crop.
    pub fn start_from(&mut self, draft: Draft) {
        let is_crop = draft.crop.is_some() && (draft.flips.is_empty() || !self.instance.task.is_full());
        if (is_crop || self.method != Method::Crystal) && !self.is_chosen() && draft.removed <= self.best.removed {
            (self.canvas, self.best) = (draft.clone(), draft);
        }
    }

    pub fn offer(&mut self, draft: Draft) {
        if draft.rank() < self.best.rank() {
            self.best = draft;
        }
    }

    /// Searches for one turn, or until a board removes only `floor` stones.
    pub fn advance(&mut self, turn: Turn, floor: u64) {
        let (task, volume) = (self.instance.task, self.instance.volume);
        let searching = self.method != Method::Crystal;
        if !task.has_crystals() {
            return self.fold(turn, floor);
        }
        // Mending a crop takes a pass over the whole board, which must not start just before the deadline.
        let mending = Duration::from_nanos(if task.is_full() { 0 } else { 400 * volume as u64 });
        if self.best.removed > floor
            && turn.budget.time_left().is_none_or(|left| left > mending + Duration::from_nanos(turn.ticks).min(mending))
        {
            self.grow(turn.percent(if searching && volume <= 1000 { 30 } else { 100 }));
        }
        // In many dimensions a patch's margin is most of the board.
        if searching && self.best.removed > floor && (volume <= 10_000 || task.shape.dimensions() > 3) {
            self.search(turn, floor);
        }
        if searching && self.best.removed > floor && volume > 500 {
            if self.best.removed < self.canvas.removed && volume <= 10_000 {
                self.canvas = self.best.clone();
            }
            let (canvas, seed) =
                (RwLock::new(std::mem::replace(&mut self.canvas, Draft::listed([]))), self.rng.u64(..));
            let givens = self.instance.grid.as_deref().filter(|_| !task.is_full());
            turn.percent(if volume > 4000 { 100 } else { 30 }).on_each_thread(|thread, meter| {
                patch::polish(&canvas, task, givens, &mut Rng::with_seed(seed.wrapping_add(thread as u64)), meter);
            });
            self.canvas = canvas.into_inner().expect("no thread panics with the lock");
            if self.canvas.removed < self.best.removed {
                self.best = self.canvas.clone();
            }
        }
    }

    /// Gives the search for crystals one turn.
    pub fn grow(&mut self, turn: Turn) {
        let found = self.crystals.as_mut().map(|search| search.advance(turn)).unwrap_or_default();
        self.crop(&found);
    }

    fn crop(&mut self, crystals: &[Crystal]) {
        let task = self.instance.task;
        self.take_crops(crystals.iter().flat_map(|crystal| Crop::best_each_way(crystal, task)));
    }

    fn take_crops(&mut self, crops: impl Iterator<Item = Crop>) {
        let before = self.crops.first().map_or(u64::MAX, |crop| crop.removed);
        for crop in crops {
            self.crops.retain(|known| known.removed <= crop.removed);
            let ties = |known: &Arc<Crop>| known.removed == crop.removed && known.crystal != crop.crystal;
            if self.crops.len() < Self::MAX_TIES && self.crops.iter().all(ties) {
                self.crops.push(Arc::new(crop));
            }
        }
        if let Some(crop) = self.crops.first().filter(|crop| crop.removed < before) {
            let mended = (!self.instance.task.is_full()).then(|| self.mended(crop)).flatten();
            let shape = &self.instance.task.shape;
            let draft =
                mended.map_or_else(|| Draft::grown(crop.clone()), |holes| Draft::changed_from(crop, shape, holes));
            // A sparser crystal overtakes a polished one once it is polished too.
            if self.canvas.crop.is_some() || draft.removed <= self.canvas.removed {
                self.canvas = draft.clone();
            }
            self.offer(draft);
        }
    }

    /// The crop's holes, mended where it meets empty cells, stones that must stay, or itself round a torus.
    fn mended(&self, crop: &Crop) -> Option<Vec<usize>> {
        let grid = self.instance.grid.as_ref()?;
        let mut removed = vec![false; grid.given.len()];
        crop.positions(&grid.shape).into_iter().for_each(|cell| removed[cell] = grid.given[cell] == Given::Free);
        grid.repair(&mut removed).expect("the greedy board has shown that the problem is solvable");
        Some((0..removed.len()).filter(|&cell| removed[cell]).collect())
    }

    fn fold(&mut self, turn: Turn, floor: u64) {
        let Some(covering) = self.instance.covering.as_ref().filter(|_| self.best.removed > floor) else { return };
        let folds = self.folds.get_or_insert_with(|| FoldSearch::new(covering.clone(), self.rng.u64(..)));
        if let Some(variables) = folds.advance(turn, floor) {
            self.offer(Draft::listed(covering.grid.stones_of(&variables).into_iter().map(|cell| cell as usize)));
        }
    }

    fn search(&mut self, turn: Turn, floor: u64) {
        let Some(covering) = &self.instance.covering else { return };
        let (grid, cover) = (&covering.grid, &covering.cover);
        let affordable = turn.budget.memory() / 4 / (200 * cover.variables() + 40 * cover.rows.entries());
        let budget = turn.budget.clone().with_threads(turn.threads().min(affordable));
        while self.searchers.len() < budget.threads() {
            self.searchers.push(Mutex::new(Searcher::new(self.rng.u64(..))));
        }
        let crop = self.rng.choice(&self.crops).cloned();
        let free = |cell: &usize| grid.given[*cell] == Given::Free;
        let start = crop.as_ref().map(|crop| {
            crop.positions(&grid.shape).into_iter().filter(free).map(|cell| cell as u32).collect::<Vec<_>>()
        });
        let found = Turn { budget: &budget, ..turn }.on_each_thread(|thread, meter| {
            self.searchers[thread].lock().expect("each thread has its own").advance(
                grid,
                cover,
                start.as_deref(),
                floor,
                meter,
            )
        });
        for (holes, grown) in found {
            let holes = holes.into_iter().map(|hole| hole as usize);
            self.offer(match crop.as_ref().filter(|_| grown) {
                Some(crop) => Draft::changed_from(crop, &grid.shape, holes),
                None => Draft::listed(holes),
            });
        }
    }
}
