//! The most queens on a box of any dimension.
//!
//! The 0-1 model has a variable for each cell and allows one queen on each line. Boards come from
//! [`modular`] arithmetic and [`local`] search, bounds from [`cliques`] and, on small boxes, from
//! [`exact`] search. All of them report to one [`Best`], which stops the rest once the two meet.

mod cliques;
mod exact;
mod grid;
mod local;
mod modular;

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use fastrand::Rng;
use linefree_model::queens::{MostBound, MostProblem, MostQueens, MostStatus, Placement};
use linefree_model::{Report, Shape};
use linefree_run::{Budget, Cancel, Progress, Result, Spending, Threads};

use grid::AttackGraph;
use local::{OrbitGraph, Permutation};
use modular::Modular;

const DEFAULT_TIME: Duration = Duration::from_secs(10);
/// Local search lists the pairs of cells that attack each other, in 4 bytes each.
const MAX_PAIRS: usize = 25_000_000;
const OPENING_ROUNDS: usize = 8;

/// The most queens that fit on a box, or the best board found and a bound. `classic` solves n queens, where that can be done.
pub fn most(shape: &Shape, classic: Classic, budget: &Budget) -> Result<MostQueens> {
    budget.watching_threads(|budget| search(shape, classic, budget))
}

type Classic = fn(usize) -> Option<Placement>;

fn search(shape: &Shape, classic: Classic, budget: &Budget) -> Result<MostQueens> {
    let grid = AttackGraph::new(MostProblem::new(shape.clone())?);
    let time = budget.time_left().unwrap_or(DEFAULT_TIME);
    let met = Cancel::default();
    let budget = budget.clone().with_time_limit(time).with_cancel(met.clone());
    let at_most = |share: u32| budget.clone().with_time_limit(time / share);
    let best = Best::new(&grid, &budget, met);
    best.offer_board(first_board(&grid, classic, &at_most(4)));

    let small = grid.volume <= exact::MAX_CELLS;
    let exhaust = |budget: &Budget| -> Result<()> {
        if small && !budget.exhausted() && exact::exhaust(&grid, &best, budget)? {
            best.offer_bound(best.placed(), MostBound::Search);
        }
        Ok(())
    };
    let tighten = || {
        cliques::tighten(&grid, &at_most(4), |certificate| {
            if let Ok(Some(bound)) = certificate.verify(&grid.problem) {
                best.offer_bound(bound, certificate);
            }
        });
    };
    explore(&grid, &best, &at_most(10).with_threads(1), OPENING_ROUNDS, || ());
    if small {
        tighten();
        // A quick try settles most boxes. The others get a better board first, which prunes the long search.
        exhaust(&at_most(10).with_time_limit(Duration::from_secs(1)))?;
        explore(&grid, &best, &at_most(5).with_time_limit(Duration::from_secs(2)), usize::MAX, || ());
        exhaust(&budget)?;
    } else {
        explore(&grid, &best, &budget, usize::MAX, tighten);
    }

    let Record { mut queens, bound, certificate } = best.record.into_inner().unwrap_or_else(PoisonError::into_inner);
    queens.sort_unstable();
    let answer = MostQueens {
        problem: grid.problem.clone(),
        status: if queens.len() == bound { MostStatus::Optimal } else { MostStatus::Feasible },
        placed: queens.len(),
        upper_bound: bound,
        cells: queens.into_iter().map(|index| shape.cell(index)).collect(),
        certificate,
    };
    Report::from(answer.clone()).check()?;
    Ok(answer)
}

fn first_board(grid: &AttackGraph, classic: Classic, budget: &Budget) -> Vec<usize> {
    if let Some(queens) = classic_board(grid, classic) {
        return queens;
    }
    let mut rng = Rng::with_seed(budget.seed());
    let random = (0..5000).take_while(|_| !budget.exhausted()).filter_map(|_| Modular::random(grid, &mut rng));
    let modular = Modular::doubling(grid).take(3).chain(random).max_by_key(|board| board.queens);
    let mut queens = modular.map(|board| board.cells(grid)).unwrap_or_default();
    grid.fill(&mut queens);
    queens
}

/// A flat box holds a solution for the square of its shorter side, if that has one.
fn classic_board(grid: &AttackGraph, classic: Classic) -> Option<Vec<usize>> {
    let long: Vec<usize> = grid.shape().sides().iter().copied().filter(|&side| side > 1).collect();
    let [rows, columns] = long[..] else { return None };
    let placement = classic(rows.min(columns))?;
    Some(placement.squares().map(|queen| queen.row as usize * columns + queen.column as usize).collect())
}

/// Runs rounds of local search on every thread. The first thread runs `beforehand` first.
fn explore(grid: &AttackGraph, best: &Best, budget: &Budget, rounds: usize, beforehand: impl Fn() + Sync) {
    if budget.exhausted() {
        return;
    }
    let mut sampler = Rng::with_seed(0);
    let degree = (0..16).map(|_| grid.neighbours(sampler.usize(..grid.volume)).len()).sum::<usize>() / 16;
    let pairs = degree * grid.volume;
    let graphs_that_fit = budget.memory() / (4 * pairs + 100 * grid.volume);
    let searchable = pairs <= MAX_PAIRS && best.lock().bound <= local::MAX_QUEENS && graphs_that_fit >= 2;
    let Some(cells) = searchable.then(|| OrbitGraph::new(grid, &[], budget)).flatten() else { return beforehand() };
    let moves = (40_000_000 / (grid.volume + 8 * degree)).min(20 * grid.volume);
    budget.clone().with_threads(budget.threads().min(graphs_that_fit - 1)).on_each_thread(|thread| {
        if thread == 0 {
            beforehand();
        }
        let mut rng = Rng::with_seed(budget.seed() ^ (rounds.wrapping_add(thread) as u64).rotate_left(32));
        let mut promising: Vec<(usize, Vec<Permutation>)> = vec![];
        for round in (0..rounds).take_while(|_| !budget.exhausted()) {
            let start = match round % 8 {
                0 => best.lock().queens.clone(),
                4 => (0..1000).find_map(|_| Modular::random(grid, &mut rng)).map_or(vec![], |board| board.cells(grid)),
                _ => symmetric_board(grid, &mut promising, moves, &mut rng, budget),
            };
            let near_the_best = 20 * start.len() >= 19 * best.placed() || round % 4 == 0;
            best.offer_board(cells.search(&start, if near_the_best { moves / 4 } else { 0 }, &mut rng, budget));
        }
    });
}

/// Searches under a new random group, or longer under one of the few that did best so far.
fn symmetric_board(
    grid: &AttackGraph,
    promising: &mut Vec<(usize, Vec<Permutation>)>,
    moves: usize,
    rng: &mut Rng,
    budget: &Budget,
) -> Vec<usize> {
    const KEPT: usize = 12;
    let (generators, moves) = if promising.len() == KEPT && rng.u8(..4) == 0 {
        (promising.remove(rng.usize(..KEPT)).1, 4 * moves)
    } else {
        ((0..rng.usize(1..=2)).map(|_| local::random_symmetry(grid, rng)).collect(), moves / 4)
    };
    let Some(orbits) = OrbitGraph::new(grid, &generators, budget) else { return vec![] };
    let queens = orbits.search(&[], moves, rng, budget);
    promising.insert(promising.partition_point(|(placed, _)| *placed > queens.len()), (queens.len(), generators));
    promising.truncate(KEPT);
    queens
}

struct Record {
    queens: Vec<usize>,
    bound: usize,
    certificate: MostBound,
}

/// The best board and the best bound so far.
struct Best<'a> {
    record: Mutex<Record>,
    /// The size of the board, for the exact search to read without the lock.
    placed: AtomicUsize,
    budget: &'a Budget,
    met: Cancel,
}

impl<'a> Best<'a> {
    fn new(grid: &AttackGraph, budget: &'a Budget, met: Cancel) -> Self {
        let record = Record { queens: vec![], bound: usize::MAX, certificate: MostBound::Lines };
        let best = Self { record: Mutex::new(record), placed: AtomicUsize::new(0), budget, met };
        for certificate in [MostBound::Lines, MostBound::Blocks] {
            if let Ok(Some(bound)) = certificate.verify(&grid.problem) {
                best.offer_bound(bound, certificate);
            }
        }
        best
    }

    fn lock(&self) -> MutexGuard<'_, Record> {
        self.record.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn placed(&self) -> usize {
        self.placed.load(Relaxed)
    }

    fn offer_board(&self, queens: Vec<usize>) {
        let mut record = self.lock();
        if queens.len() > record.queens.len() {
            self.placed.store(queens.len(), Relaxed);
            record.queens = queens;
            self.announce(&record);
        }
    }

    fn offer_bound(&self, bound: usize, certificate: MostBound) {
        let mut record = self.lock();
        if bound < record.bound {
            (record.bound, record.certificate) = (bound, certificate);
            self.announce(&record);
        }
    }

    fn announce(&self, record: &Record) {
        self.budget.report(Progress::Bounds { best: record.queens.len() as u64, bound: record.bound as u64 });
        if record.queens.len() == record.bound {
            self.met.cancel();
        }
    }
}
