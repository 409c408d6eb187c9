//! Boards for rules that no crystal serves: local search under many symmetries.

use std::sync::{Arc, Mutex};

use fastrand::Rng;
use linefree_model::Orbits;

use crate::cover::{LocalSearch, symmetric_solution};
use crate::geometry::{random_mirror, shifted};
use crate::run::meter::{Meter, Turn};
use crate::stones::covering::Covering;

pub struct FoldSearch {
    covering: Arc<Covering>,
    rng: Rng,
    best: Mutex<(u64, Vec<u32>)>,
}

impl FoldSearch {
    pub fn new(covering: Arc<Covering>, seed: u64) -> Self {
        Self { covering, rng: Rng::with_seed(seed), best: Mutex::new((u64::MAX, vec![])) }
    }

    pub fn advance(&mut self, turn: Turn, floor: u64) -> Option<Vec<u32>> {
        let seed = self.rng.u64(..);
        turn.on_each_thread(|thread, meter| {
            self.work(floor, &mut Rng::with_seed(seed.wrapping_add(thread as u64)), meter)
        });
        let best = self.best.lock().unwrap();
        (best.0 < u64::MAX).then(|| best.1.clone())
    }

    fn work(&self, floor: u64, rng: &mut Rng, meter: &mut Meter) {
        let (grid, cover) = (&self.covering.grid, &self.covering.cover);
        while meter.spend(20 * cover.rows.entries() + 1000) {
            let effort = 100 << rng.u32(..6);
            let mirrors: Vec<_> = (0..rng.u32(0..3)).map(|_| random_mirror(grid.shape.sides(), rng)).collect();
            let mut maps: Vec<Vec<u32>> = mirrors.iter().filter_map(|mirror| mirror.images(&grid.shape)).collect();
            if rng.u32(..4) == 0 {
                maps.push(shifted(&grid.shape, &vec![1; grid.shape.dimensions()]));
            }
            if grid.task.ties.is_some() {
                maps.clear();
            }
            let start =
                symmetric_solution(cover, &Orbits::new(cover.variables(), &maps), rng.u64(..), 4 * effort, meter);
            let mut search = LocalSearch::new(cover.clone(), &start, rng.u64(..));
            meter.within(effort * cover.rows.entries() as u64, |meter| search.run(floor, meter));
            let mut best = self.best.lock().unwrap();
            if search.best_cost() < best.0 {
                *best = (search.best_cost(), search.best().into());
            }
        }
    }
}
