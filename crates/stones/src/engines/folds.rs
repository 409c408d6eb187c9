//! Boards for rules that no crystal serves: many runs of local search, on the board folded in many ways.
//!
//! The best boards are often symmetric or nearly so, but which symmetry suits a rule, and which search, cannot be told
//! beforehand. So a run takes a *recipe*, of a fold and a search, and recipes that did well are taken more often. What
//! comes out is unfolded and, if it is good, polished with no symmetry. Other runs start from one of the best boards,
//! slid by a cell or two. Runs grow longer as time goes by.

use std::hash::BuildHasher;
use std::sync::{Arc, Mutex, MutexGuard};

use fastrand::Rng;
use itertools::Itertools;
use linefree_cover::{Cooling, Cover, Interrupted, LocalSearch, Watch};
use linefree_model::Orbits;
use linefree_model::stones::Mirror;
use linefree_run::Result;
use linefree_run::engine::{Engine, Share};
use linefree_run::meter::{Meter, Turn};
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::solving::Solving;
use crate::board::Draft;
use crate::covering::Covering;
use crate::geometry::{random_mirror, slid};

struct Recipe {
    orbits: Arc<Orbits>,
    anneals: bool,
    /// What its latest runs came to.
    costs: Vec<u64>,
    /// The ticks of its runs.
    spent: u64,
}

#[derive(Default)]
struct Memory {
    recipes: Vec<Recipe>,
    /// Different boards with their costs, the best first.
    elite: Vec<(u64, Vec<u32>)>,
    /// The hashes of the boards that runs have ended in.
    seen: FxHashSet<u64>,
    /// The ticks of all runs begun.
    spent: u64,
}

/// A search that may last for many turns.
struct Run {
    search: LocalSearch,
    cooling: Option<Cooling>,
    ticks: u64,
    left: u64,
    recipe: Option<usize>,
    /// What its variables stand for, while it is folded.
    orbits: Option<Arc<Orbits>>,
}

pub struct FoldSearch {
    covering: Arc<Covering>,
    rng: Rng,
    memory: Mutex<Memory>,
    runs: Vec<Mutex<(Rng, Option<Run>)>>,
}

impl Engine<Solving<'_>> for FoldSearch {
    fn share(&self, solving: &Solving) -> Option<Share> {
        solving.finding(100)
    }

    fn advance(&mut self, turn: Turn, solving: &mut Solving) -> Result<()> {
        let best = |memory: &Memory| memory.elite.first().map(|best| best.0);
        let before = best(&self.memory());
        self.search(turn, solving.floor());
        let memory = self.memory();
        if best(&memory) != before {
            solving.boards.offer(Draft::of_variables(&self.covering.grid, &memory.elite[0].1));
        }
        Ok(())
    }
}

impl FoldSearch {
    const TICKS_A_FOLDED_ENTRY: u64 = 60;
    const ELITE: usize = 12;
    const MAX_RECIPES: usize = 200;
    const COSTS_REMEMBERED: usize = 5;
    /// A recipe whose boards cost one more gets about half the time. A rare best board often comes from the second best.
    const COST_OF_A_DOUBLING: f64 = 0.8;
    /// A board that was found before counts as this much worse, since its recipe may have nothing else to give.
    const COST_OF_A_REPEAT: u64 = 2;
    /// The longest run is this part of the time so far, and the shortest takes so many ticks for each entry of the model.
    const RUNS_AT_LEAST: u64 = 40;
    const LEAST_EFFORT: u64 = 100;
    /// The temperatures at which a board melts, and at which it only loosens.
    const MELTING: f32 = 0.19;
    const LOOSENING: f32 = 0.15;

    pub fn new(Solving { instance, boards, .. }: &mut Solving) -> Option<Self> {
        let covering = instance.covering.clone().filter(|_| !instance.task.has_crystals())?;
        Some(Self { covering, rng: Rng::with_seed(boards.rng.u64(..)), memory: Mutex::default(), runs: vec![] })
    }

    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock().expect("no thread panics with the lock")
    }

    /// Searches for one turn, or until a board costs only `floor`.
    fn search(&mut self, turn: Turn, floor: u64) {
        let cover = &self.covering.cover;
        let affordable = turn.budget.memory() / 2 / (200 * cover.variables() + 40 * cover.rows.entries() + 1);
        let budget = turn.budget.clone().with_threads(turn.threads().min(affordable));
        while self.runs.len() < budget.threads() {
            self.runs.push(Mutex::new((self.rng.fork(), None)));
        }
        Turn { budget: &budget, ..turn }.on_each_thread(|thread, meter| {
            let (rng, run) = &mut *self.runs[thread].lock().expect("each thread has its own");
            while meter.running()
                && !budget.exhausted()
                && self.memory().elite.first().is_none_or(|best| best.0 > floor)
            {
                let Ok(current) = run.take().map_or_else(|| self.begin(rng, meter), Ok) else { break };
                *run = self.carry_on(current, floor, rng, meter);
            }
        });
    }

    fn begin(&self, rng: &mut Rng, meter: &mut Meter) -> std::result::Result<Run, Interrupted> {
        let (grid, cover, mut memory) = (&self.covering.grid, &self.covering.cover, self.memory());
        let least = Self::LEAST_EFFORT * cover.rows.entries() as u64 + 1000;
        let usual = ((memory.spent / Self::RUNS_AT_LEAST) >> rng.u32(..4)).max(least);
        meter.spend(Self::TICKS_A_FOLDED_ENTRY as usize * cover.rows.entries() + 1000);
        let run = |cover: Arc<Cover>, start: &[u32], hot: Option<f32>, ticks: u64, rng: &mut Rng| {
            let cooling = hot.map(|hot| Cooling { hot, penalty: 0.65 + 0.3 * rng.f32(), ticks, spent: 0 });
            let search = LocalSearch::watched(cover, start, rng.u64(..), &mut Watch::new(meter.budget))?;
            Ok(Run { search, cooling, ticks, left: ticks, recipe: None, orbits: None })
        };
        if let Some((_, board)) = rng.choice(&memory.elite).filter(|_| rng.u32(..6) == 0).cloned() {
            memory.spent += usual;
            drop(memory);
            let start = if grid.task.ties.is_some() { board } else { self.slide(&board, rng) };
            return run(cover.clone(), &start, rng.bool().then_some(Self::LOOSENING), usual, rng);
        }
        let number = self.choose(&mut memory, rng);
        let recipe = &mut memory.recipes[number];
        // A recipe has to earn long runs.
        let ticks = usual.min(recipe.spent.max(usual / 8).max(least));
        let (orbits, hot) = (recipe.orbits.clone(), recipe.anneals.then_some(Self::MELTING));
        recipe.spent += ticks;
        memory.spent += ticks;
        drop(memory);
        let folded = if orbits.sizes.len() == cover.variables() {
            cover.clone()
        } else {
            Arc::new(cover.folded(&orbits, &mut Watch::new(meter.budget))?)
        };
        Ok(Run { recipe: Some(number), orbits: Some(orbits), ..run(folded, &[], hot, ticks, rng)? })
    }

    /// The holes of a board after it is slid. Where it has left the edge bare, there are stones.
    fn slide(&self, holes: &[u32], rng: &mut Rng) -> Vec<u32> {
        let (shape, far) = (&self.covering.grid.shape, rng.i64(0..=2));
        let shift = (0..shape.dimensions()).map(|_| rng.i64(-far..=far)).collect_vec();
        let moved = holes.iter().filter_map(|&hole| slid(shape, hole, &shift));
        moved.filter(|&hole| !self.covering.cover.through.get(hole as usize).is_empty()).collect()
    }

    /// A new recipe if a random one is new, and otherwise the best by a random one of its costs and the time that it has had.
    fn choose(&self, memory: &mut Memory, rng: &mut Rng) -> usize {
        let count = memory.recipes.len();
        let (orbits, anneals) = (self.random_fold(count > 0, rng), count > 0 && rng.bool());
        let is_same = |recipe: &Recipe| recipe.anneals == anneals && recipe.orbits.orbit_of == orbits.orbit_of;
        if count < Self::MAX_RECIPES && !memory.recipes.iter().any(is_same) {
            memory.recipes.push(Recipe { orbits: Arc::new(orbits), anneals, costs: vec![], spent: 0 });
            return count;
        }
        let score = |recipe: &Recipe| {
            rng.choice(&recipe.costs).map_or(f64::MAX, |&cost| cost as f64)
                + Self::COST_OF_A_DOUBLING * (recipe.spent as f64).log2()
        };
        memory.recipes.iter().map(score).position_min_by(f64::total_cmp).unwrap_or(0)
    }

    /// Up to two mirrors, which may be moved off the centre, as on a board that is cut from a larger one.
    fn random_fold(&self, folds: bool, rng: &mut Rng) -> Orbits {
        let (grid, variables) = (&self.covering.grid, self.covering.cover.variables());
        let (shape, far) = (&grid.shape, if rng.u32(..3) == 0 { 2 } else { 0 });
        let centre = (0..shape.dimensions()).map(|_| rng.i64(-far..=far)).collect_vec();
        let count = if folds && grid.task.ties.is_none() { rng.u32(..5).div_ceil(2) } else { 0 };
        let map = |mirror: Mirror| {
            // The centre is in half cells, and only a whole shift keeps cells on cells.
            let twice = centre.iter().zip(mirror.turn(&centre)).map(|(at, image)| at - image).collect_vec();
            let shift = twice.iter().map(|step| (step % 2 == 0).then_some(step / 2)).collect::<Option<Vec<i64>>>()?;
            Some(
                (0..)
                    .zip(mirror.images(shape)?)
                    .map(|(cell, image)| slid(shape, image, &shift).unwrap_or(cell))
                    .collect(),
            )
        };
        Orbits::new(variables, &(0..count).map(|_| random_mirror(shape.sides(), rng)).filter_map(map).collect_vec())
    }

    /// Gives the run back unless it is over.
    fn carry_on(&self, mut run: Run, floor: u64, rng: &mut Rng, meter: &mut Meter) -> Option<Run> {
        let (cover, before) = (&self.covering.cover, meter.left());
        let over = match &mut run.cooling {
            Some(cooling) => run.search.anneal(cooling, floor, meter),
            None => {
                meter.within(run.left, |meter| run.search.run(floor, meter));
                run.left = run.left.saturating_sub(before - meter.left());
                run.left == 0 || run.search.best_cost() <= floor
            }
        };
        let mut board =
            run.orbits.as_ref().map_or_else(|| run.search.best().into(), |orbits| orbits.unfolded(run.search.best()));
        board.retain(|&variable| !cover.through.get(variable as usize).is_empty());
        let (cost, mut memory) = (cover.cost(&board), self.memory());
        let best = memory.elite.first().map_or(u64::MAX, |best| best.0);
        if over || cost < best {
            board.sort_unstable();
            // The newest of equal boards goes first, so that the elite keeps moving.
            if memory.elite.iter().all(|known| known.1 != board) {
                let place = memory.elite.partition_point(|known| known.0 < cost);
                memory.elite.insert(place, (cost, board.clone()));
                memory.elite.truncate(Self::ELITE);
            }
        }
        if !over {
            return Some(run);
        }
        if (run.orbits.is_some() || run.cooling.is_some()) && cost <= best.saturating_add(best / 100 + 2) {
            drop(memory);
            meter.spend(20 * cover.rows.entries());
            let search =
                LocalSearch::watched(cover.clone(), &board, rng.u64(..), &mut Watch::new(meter.budget)).ok()?;
            return Some(Run { search, cooling: None, orbits: None, left: run.ticks / 4 + 1, ..run });
        }
        let is_new = memory.seen.insert(FxBuildHasher.hash_one(&board));
        if let Some(Recipe { costs, .. }) = run.recipe.map(|number| &mut memory.recipes[number]) {
            costs.insert(0, if is_new { cost } else { cost + Self::COST_OF_A_REPEAT });
            costs.truncate(Self::COSTS_REMEMBERED);
        }
        None
    }
}
