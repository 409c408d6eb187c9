//! The search for sparse crystal cells.
//!
//! Every lattice is spanned by some modulus along each axis and fewer vectors than axes, so drawing
//! those at random reaches them all, sheared ones included; small moduli and k itself come most
//! often. A lattice is dropped at once if one of its lines alone needs too many removals. Otherwise
//! local search solves its period, often folded by mirrors, which brings large periods within reach.

use std::sync::{Arc, Mutex};

use fastrand::Rng;
use linefree_cover::{LocalSearch, symmetric_solution};
use linefree_folds::groups::random_mirror;
use linefree_model::stones::{Crystal, Lattice, Mirror};
use linefree_model::{Direction, Orbits};
use linefree_run::meter::{Meter, Turn};
use rustc_hash::FxHashMap;

use super::lattices::{along, closed_under, images, spanned};
use super::walls::{islands, walls};
use crate::covering::Covering;
use crate::footprint::side_entries;
use crate::grid::Grid;
use crate::task::Task;

pub fn density(crystal: &Crystal) -> f64 {
    crystal.cells.len() as f64 / crystal.lattice.size() as f64
}

struct Memory {
    /// The density of the best cell so far, and its size.
    best: (f64, usize),
    visits: FxHashMap<Lattice, u32>,
    /// The sparsest large periods, which are worth more effort.
    promising: Vec<(f64, Lattice, Vec<Mirror>)>,
    attempts: u64,
}

impl Memory {
    fn note(&mut self, crystal: &Crystal) {
        let rank = (density(crystal), crystal.lattice.size());
        self.best = if rank < self.best { rank } else { self.best };
    }
}

pub struct CrystalSearch {
    task: Task,
    /// The longest side of a forbidden set, which for rows is k.
    k: usize,
    /// Those of rows. Other rules have none.
    directions: Vec<Direction>,
    /// The cells of the forbidden sets that start on one cell.
    entries_a_cell: usize,
    /// For each axis, the side of a torus round which the crystal must close, or 0.
    closing: Vec<usize>,
    /// Cells up to this much denser than the sparsest are still of interest.
    tolerance: f64,
    rng: Rng,
    memory: Mutex<Memory>,
}

impl CrystalSearch {
    /// The most cells that the windows of one period may have in all.
    const MAX_ENTRIES: usize = 1_500_000;

    /// The search, with a first crystal that needs none.
    pub fn new(task: &Task, tolerance: f64, seed: u64) -> (Self, Crystal) {
        let axes = task.crystal_axes();
        let closing: Vec<usize> =
            axes.iter().map(|&axis| if task.torus { task.shape.sides()[axis] } else { 0 }).collect();
        let (reach, memory) =
            (task.reach(), Memory { best: (1.0, 1), visits: FxHashMap::default(), promising: vec![], attempts: 0 });
        let k = reach.iter().copied().max().unwrap_or(1);
        let (directions, first) = match task.row_length() {
            Some(k) => (Direction::all(axes.len()), walls(k, &closing)),
            None => (vec![], islands(&reach, &closing)),
        };
        let entries_a_cell =
            task.sets().map_or(directions.len() * k, |sets| sets.forms().map(|form| form.1.len()).sum());
        let task = Task { empty: vec![], fixed: vec![], ..task.clone() };
        let (rng, memory) = (Rng::with_seed(seed), Mutex::new(memory));
        let search = Self { task, k, directions, entries_a_cell, closing, tolerance, rng, memory };
        search.remember().note(&first);
        (search, first)
    }

    /// The cells of interest that this turn finds.
    pub fn advance(&mut self, turn: Turn) -> Vec<Crystal> {
        let (seed, most_entries) = (self.rng.u64(..), side_entries(Self::MAX_ENTRIES, turn.budget));
        let found = turn.on_each_thread(|thread, meter| {
            let (mut rng, mut found) = (Rng::with_seed(seed.wrapping_add(thread as u64)), Vec::new());
            while meter.spend(3000 + 100 * self.directions.len()) {
                if let Some((lattice, mirrors, effort)) = self.propose(most_entries, &mut rng) {
                    found.extend(self.solve(lattice, mirrors, effort, &mut rng, meter));
                }
            }
            found
        });
        found.concat()
    }

    fn remember(&self) -> std::sync::MutexGuard<'_, Memory> {
        self.memory.lock().expect("no thread panics with the lock")
    }

    fn propose(&self, most_entries: usize, rng: &mut Rng) -> Option<(Lattice, Vec<Mirror>, u64)> {
        let (axes, memory) = (self.closing.len(), self.remember());
        let (attempts, limit) = (memory.attempts, (memory.best.0 * self.tolerance, memory.best.1));
        if rng.u32(..100) == 0
            && let Some((_, lattice, mirrors)) = rng.choice(&memory.promising)
        {
            return Some((lattice.clone(), mirrors.clone(), 2000 << rng.u32(..4)));
        }
        drop(memory);
        let widest = (3 * self.k + (1 << axes)) as f64 + 2.0 * (attempts as f64).sqrt();
        let modulus = match rng.u32(..8) {
            0 | 1 => self.k,
            2 if self.closing[0] != 0 => self.closing[rng.usize(..axes)].min(1 << 20),
            _ => widest.powf(rng.f64().sqrt()) as usize + 1,
        };
        let mut vectors: Vec<Vec<i64>> =
            (0..rng.usize(..axes)).map(|_| (0..axes).map(|_| rng.i64(..)).collect()).collect();
        vectors.extend(self.closing.iter().enumerate().map(|(axis, &side)| along(axes, axis, side as i64)));
        let mirrors: Vec<Mirror> = (0..rng.usize(..3)).map(|_| random_mirror(&vec![0; axes], rng)).collect();
        let lattice = closed_under(spanned(axes, modulus, vectors)?, &mirrors)?;
        let largest = (self.k as f64).powi(axes as i32).max(widest * (1 + 3 * mirrors.len()) as f64);
        let affordable = lattice.size() as f64 <= largest && lattice.size() * self.entries_a_cell <= most_entries;
        if !affordable
            || self.directions.iter().any(|direction| (self.line_density(&lattice, direction), lattice.size()) >= limit)
        {
            return None;
        }
        let mut memory = self.remember();
        if memory.visits.len() > 200_000 {
            memory.visits.clear();
        }
        // A small period is solved at the first visit; a large one is worth a few more.
        let visits = memory.visits.entry(lattice.clone()).or_default();
        *visits += 1;
        let welcome = *visits as usize <= 1 + lattice.size() / 16 || visits.is_power_of_two();
        memory.attempts += 1;
        welcome.then_some((lattice, mirrors, 250))
    }

    /// The density that the lines along one direction need on their own.
    fn line_density(&self, lattice: &Lattice, direction: &Direction) -> f64 {
        let mut point = [0; linefree_model::Shape::MAX_DIMENSIONS];
        let closes = |length: &usize| {
            point.iter_mut().zip(direction.steps()).for_each(|(at, &step)| *at = i64::from(step) * *length as i64);
            lattice.index(&point) == 0
        };
        let length = (1..=(4 * self.k).min(lattice.size())).find(closes).unwrap_or(self.k);
        length.div_ceil(self.k) as f64 / length as f64
    }

    /// Searches one period, for `effort` ticks for each entry of its model.
    fn solve(
        &self,
        lattice: Lattice,
        mirrors: Vec<Mirror>,
        effort: u64,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Option<Crystal> {
        let cover = Covering::new(Arc::new(Grid::periodic(lattice.clone(), &self.task))).cover;
        meter.spend(40 * lattice.size() * self.entries_a_cell);
        let effort = effort * (4 + lattice.size().min(200) as u64) / 32;
        let holes = if mirrors.is_empty() {
            let ticks = effort * cover.rows.entries() as u64;
            let mut search = LocalSearch::new(cover, &[], rng.u64(..));
            meter.within(ticks, |meter| {
                search.run(self.task.row_length().map_or(0, |k| lattice.size().div_ceil(k) as u64), meter)
            });
            search.best().to_vec()
        } else {
            let mut map = |mirror: &Mirror| {
                let reach = if rng.bool() { 1 } else { lattice.size() as i64 };
                images(&lattice, mirror, &self.closing.iter().map(|_| rng.i64(0..reach)).collect::<Vec<_>>())
            };
            let maps: Vec<Vec<u32>> = mirrors.iter().map(&mut map).collect();
            symmetric_solution(&cover, &Orbits::new(lattice.size(), &maps), rng.u64(..), effort, meter)
        };
        let mut cells: Vec<_> = holes.iter().map(|&hole| lattice.period().cell(hole as usize)).collect();
        cells.sort();
        let (crystal, mut memory) = (Crystal { lattice, cells }, self.remember());
        let found = density(&crystal);
        memory.note(&crystal);
        if crystal.lattice.size() > 40 {
            memory.promising.retain(|(known, lattice, _)| *lattice != crystal.lattice || *known < found);
            if memory.promising.iter().all(|(_, lattice, _)| *lattice != crystal.lattice) {
                memory.promising.push((found, crystal.lattice.clone(), mirrors));
            }
            memory.promising.sort_by(|a, b| a.0.total_cmp(&b.0));
            memory.promising.truncate(12);
        }
        (found <= memory.best.0 * self.tolerance).then_some(crystal)
    }
}
