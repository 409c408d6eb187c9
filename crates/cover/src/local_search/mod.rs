//! Local search with weights on the rows.
//!
//! The search always holds a set that is cheaper than the best board so far, and so leaves some rows
//! open. A step closes a random open row with its best cell, puts back the stones that cost least
//! until the set is cheap enough again, and makes every row that is still open heavier. Rows that
//! are hard to close thus come to steer the choice. Whenever no row is open, that is a better board.
//!
//! A row that needs several removals counts its weight once for each that it lacks.

mod anneal;

use std::sync::Arc;

use fastrand::Rng;
use linefree_model::Orbits;
use linefree_run::meter::Meter;

use super::model::Cover;
use super::watch::{Interrupted, Watch};

pub use anneal::Cooling;

/// A set of small numbers with constant-time changes and random picks.
struct Bag {
    items: Vec<u32>,
    places: Vec<u32>,
}

impl Bag {
    fn new(capacity: usize) -> Self {
        Self { items: vec![], places: vec![0; capacity] }
    }

    fn insert(&mut self, item: u32) {
        self.places[item as usize] = self.items.len() as u32;
        self.items.push(item);
    }

    fn remove(&mut self, item: u32) {
        let place = self.places[item as usize] as usize;
        self.items.swap_remove(place);
        if let Some(&moved) = self.items.get(place) {
            self.places[moved as usize] = place as u32;
        }
    }
}

#[derive(Clone, Copy)]
struct Row {
    weight: i64,
    holes: u32,
    /// The XOR of its holes, which names the hole when there is just one.
    witness: u32,
}

pub struct LocalSearch {
    cover: Arc<Cover>,
    rng: Rng,
    rows: Vec<Row>,
    /// For a stone, the weight that its removal would close. For a hole, the weight that it alone closes.
    scores: Vec<i64>,
    inverse_costs: Vec<f32>,
    changed_at: Vec<u64>,
    /// Whether a row through the cell has opened since its stone was put back.
    fresh: Vec<bool>,
    is_hole: Vec<bool>,
    holes: Bag,
    open: Bag,
    cost: u64,
    step: u64,
    best: Vec<u32>,
    best_cost: u64,
    /// About the entries that one flip looks at.
    flip_entries: usize,
}

/// A good solution among those that treat each orbit alike, which are far fewer to search.
pub fn symmetric_solution(cover: &Cover, orbits: &Orbits, seed: u64, effort: u64, meter: &mut Meter) -> Vec<u32> {
    let folded = Watch::unlimited(|watch| cover.folded(orbits, watch));
    meter.spend(30 * cover.rows.entries());
    let ticks = effort * folded.rows.entries() as u64;
    let mut search = LocalSearch::new(Arc::new(folded), &[], seed);
    meter.within(ticks, |meter| search.run(0, meter));
    let mut removed = orbits.unfolded(search.best());
    removed.retain(|&cell| !cover.through.get(cell as usize).is_empty());
    removed
}

impl LocalSearch {
    /// Past this many holes, the one to fill is the best of a sample.
    const SAMPLE: usize = 200;

    /// Starts from the holes `start`, completed greedily to a board.
    pub fn new(cover: Arc<Cover>, start: &[u32], seed: u64) -> Self {
        Watch::unlimited(|watch| Self::watched(cover, start, seed, watch))
    }

    pub fn watched(cover: Arc<Cover>, start: &[u32], seed: u64, watch: &mut Watch) -> Result<Self, Interrupted> {
        let (cells, rows) = (cover.variables(), cover.rows.len());
        let pairs: usize = cover.rows.iter().map(|row| row.len() * row.len()).sum();
        let mut search = Self {
            rng: Rng::with_seed(seed),
            rows: vec![Row { weight: 1, holes: 0, witness: 0 }; rows],
            scores: cover.through.iter().map(|rows| rows.len() as i64).collect(),
            inverse_costs: cover.costs.iter().map(|&cost| 1.0 / cost as f32).collect(),
            changed_at: vec![0; cells],
            fresh: vec![true; cells],
            is_hole: vec![false; cells],
            holes: Bag::new(cells),
            open: Bag { items: (0..rows as u32).collect(), places: (0..rows as u32).collect() },
            cost: 0,
            step: 1,
            best: vec![],
            best_cost: u64::MAX,
            flip_entries: 1 + pairs / cells.max(1),
            cover: cover.clone(),
        };
        if !cover.is_clausal {
            search.scores.fill(0);
            for (number, row) in (0..).zip(cover.rows.iter()) {
                watch.pass(row.len())?;
                search.add_scores(&cover, number, 1);
            }
        }
        for &cell in start {
            watch.pass(search.flip_entries)?;
            search.remove_stone(&cover, cell);
        }
        search.complete(&cover, watch).map(|()| search)
    }

    fn complete(&mut self, cover: &Cover, watch: &mut Watch) -> Result<(), Interrupted> {
        while !self.open.items.is_empty() {
            watch.pass(self.flip_entries)?;
            self.close_a_row(cover);
        }
        self.record(cover, watch)
    }

    pub fn best(&self) -> &[u32] {
        &self.best
    }

    pub fn best_cost(&self) -> u64 {
        self.best_cost
    }

    /// Searches until the turn ends or a board costs no more than `floor`.
    pub fn run(&mut self, floor: u64, meter: &mut Meter) {
        // Where rows are long, a step takes far more than its ticks.
        let _ = self.walk(floor, &mut Watch::new(meter.budget), meter);
    }

    fn walk(&mut self, floor: u64, watch: &mut Watch, meter: &mut Meter) -> Result<(), Interrupted> {
        let cover = self.cover.clone();
        let per_step = 60 + 14 * cover.rows.entries() / cover.variables().max(1);
        let mut newest = u32::MAX;
        while self.best_cost > floor
            && meter.spend(per_step + 2 * self.holes.items.len().min(Self::SAMPLE) + 8 * self.open.items.len())
        {
            while self.cost >= self.best_cost {
                watch.pass(self.flip_entries)?;
                let cell = self.cheapest_hole(newest);
                self.put_back(&cover, cell);
            }
            if self.open.items.is_empty() {
                self.record(&cover, watch)?;
                continue;
            }
            for place in 0..self.open.items.len() {
                let row = self.open.items[place];
                self.rows[row as usize].weight += 1;
                if cover.is_clausal {
                    cover.rows.get(row as usize).iter().for_each(|&cell| self.scores[cell as usize] += 1);
                } else {
                    self.add_scores(&cover, row, 1);
                }
            }
            self.step += 1;
            newest = self.close_a_row(&cover);
            if self.open.items.is_empty() {
                self.record(&cover, watch)?;
            }
        }
        Ok(())
    }

    /// With no row open: drops the holes that close nothing, and keeps the board if it is the best.
    fn record(&mut self, cover: &Cover, watch: &mut Watch) -> Result<(), Interrupted> {
        for place in (0..self.holes.items.len()).rev() {
            let cell = self.holes.items[place];
            if self.scores[cell as usize] == 0 {
                watch.pass(self.flip_entries)?;
                self.put_back(cover, cell);
            }
        }
        if self.cost < self.best_cost {
            self.best_cost = self.cost;
            self.best.clone_from(&self.holes.items);
        }
        watch.pass(self.holes.items.len())
    }

    fn worth(&self, cell: u32) -> f32 {
        self.scores[cell as usize] as f32 * self.inverse_costs[cell as usize]
    }

    fn close_a_row(&mut self, cover: &Cover) -> u32 {
        let row = cover.rows.get(self.open.items[self.rng.usize(..self.open.items.len())] as usize);
        let rank = |cell: u32| (self.fresh[cell as usize], self.worth(cell), !self.changed_at[cell as usize]);
        let stones = row.iter().copied().filter(|&cell| !self.is_hole[cell as usize]);
        let cell = stones.reduce(|best, cell| if rank(cell) > rank(best) { cell } else { best });
        let cell = cell.expect("removing all of a row closes it");
        self.remove_stone(cover, cell);
        cell
    }

    fn cheapest_hole(&mut self, spared: u32) -> u32 {
        let count = self.holes.items.len();
        let first = if count > Self::SAMPLE { self.rng.usize(..=count - Self::SAMPLE) } else { 0 };
        let sample = &self.holes.items[first..count.min(first + Self::SAMPLE)];
        let (mut best, mut least) = (sample[0], f32::INFINITY);
        for &cell in sample {
            let worth = self.worth(cell);
            if worth <= least
                && cell != spared
                && (worth < least || self.changed_at[cell as usize] < self.changed_at[best as usize])
            {
                (best, least) = (cell, worth);
            }
        }
        best
    }

    fn remove_stone(&mut self, cover: &Cover, cell: u32) {
        if cover.is_clausal {
            self.close_clauses(cover, cell)
        } else {
            self.flip_counted(cover, cell)
        }
        self.is_hole[cell as usize] = true;
        self.changed_at[cell as usize] = self.step;
        self.holes.insert(cell);
        self.cost += u64::from(cover.costs[cell as usize]);
    }

    fn put_back(&mut self, cover: &Cover, cell: u32) {
        if cover.is_clausal {
            self.open_clauses(cover, cell)
        } else {
            self.flip_counted(cover, cell)
        }
        self.is_hole[cell as usize] = false;
        self.fresh[cell as usize] = false;
        self.changed_at[cell as usize] = self.step;
        self.holes.remove(cell);
        self.cost -= u64::from(cover.costs[cell as usize]);
    }

    fn close_clauses(&mut self, cover: &Cover, cell: u32) {
        let gain = self.scores[cell as usize];
        for &number in cover.through.get(cell as usize) {
            let row = &mut self.rows[number as usize];
            if row.holes == 0 {
                self.open.remove(number);
                cover.rows.get(number as usize).iter().for_each(|&other| self.scores[other as usize] -= row.weight);
            } else if row.holes == 1 {
                self.scores[row.witness as usize] -= row.weight;
            }
            row.holes += 1;
            row.witness ^= cell;
        }
        self.scores[cell as usize] = gain;
    }

    fn open_clauses(&mut self, cover: &Cover, cell: u32) {
        let loss = self.scores[cell as usize];
        for &number in cover.through.get(cell as usize) {
            let row = &mut self.rows[number as usize];
            row.holes -= 1;
            row.witness ^= cell;
            if row.holes == 0 {
                self.open.insert(number);
                for &other in cover.rows.get(number as usize) {
                    self.scores[other as usize] += row.weight;
                    self.fresh[other as usize] = true;
                }
            } else if row.holes == 1 {
                self.scores[row.witness as usize] += row.weight;
            }
        }
        self.scores[cell as usize] = loss;
    }

    /// Turns a stone into a hole, or back, in rows of any need.
    fn flip_counted(&mut self, cover: &Cover, cell: u32) {
        let was_hole = self.is_hole[cell as usize];
        for run in cover.through.get(cell as usize).chunk_by(u32::eq) {
            let (number, times) = (run[0], run.len() as u32);
            let (Row { weight, holes: before, .. }, need) = (self.rows[number as usize], cover.needs[number as usize]);
            let after = if was_hole { before - times } else { before + times };
            self.is_hole[cell as usize] = was_hole;
            self.add_scores(cover, number, -weight);
            (self.is_hole[cell as usize], self.rows[number as usize].holes) = (!was_hole, after);
            self.add_scores(cover, number, weight);
            if before < need && after >= need {
                self.open.remove(number);
            } else if before >= need && after < need {
                self.open.insert(number);
                cover.rows.get(number as usize).iter().for_each(|&other| self.fresh[other as usize] = true);
            }
        }
    }

    /// Adds to each cell of a row `weight` times the change that flipping it makes to what the row lacks.
    fn add_scores(&mut self, cover: &Cover, number: u32, weight: i64) {
        let lack = i64::from(cover.needs[number as usize]) - i64::from(self.rows[number as usize].holes);
        for run in cover.rows.get(number as usize).chunk_by(u32::eq) {
            let (cell, times) = (run[0] as usize, run.len() as i64);
            self.scores[cell] += weight * (lack + if self.is_hole[cell] { times } else { 0 }).clamp(0, times);
        }
    }
}
