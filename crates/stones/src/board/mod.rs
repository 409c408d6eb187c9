//! The best boards so far, and the crystals that they may be cut from.

mod draft;
mod flips;
mod symmetries;

use std::sync::Arc;

use fastrand::Rng;
use linefree_model::stones::Crystal;
use linefree_run::meter::Turn;

use crate::crystal::{Crop, CrystalSearch, walls};
use crate::grid::Given;
use crate::instance::Instance;
use crate::options::Method;

pub use draft::{Draft, Written};
pub use symmetries::symmetries;

pub struct Boards<'a> {
    instance: &'a Instance<'a>,
    pub method: Method,
    pub rng: Rng,
    crystals: Option<CrystalSearch>,
    /// Different crystals that tie for the best crop.
    pub crops: Vec<Arc<Crop>>,
    /// The board that patches are polishing.
    pub canvas: Draft,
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
        let mut boards = Self { instance, method, rng, crystals: None, crops: vec![], canvas, best };
        if !chosen.is_empty() {
            boards.take_crops(chosen.iter().filter_map(|crystal| Crop::best(crystal.clone(), &task.shape)));
        } else if method != Method::Model && task.has_crystals() {
            // On a board of finite size, a slightly denser crystal may crop better.
            let (search, first) = CrystalSearch::new(task, 1.06, seed);
            boards.crystals = Some(search);
            boards.crop(&[first]);
        }
        if let Some(k) = task.row_length().filter(|_| method == Method::Auto && task.torus && instance.has_time()) {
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
    fn is_chosen(&self) -> bool {
        self.method == Method::Crystal && self.crystals.is_none()
    }

    pub fn seeks_crystals(&self) -> bool {
        self.crystals.is_some()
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
        let is_too_late = !self.instance.task.is_full() && self.best.removed < u64::MAX && !self.instance.has_time();
        if let Some(crop) = self.crops.first().filter(|crop| crop.removed < before && !is_too_late) {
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
}
