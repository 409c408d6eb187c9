//! Runs of tabu search, from the best board, from arithmetic, and under random groups of symmetries.
//!
//! It moves queens where the local search of covers moves holes, and finds far better boards where so few cells are kept.

use std::sync::Mutex;

use fastrand::Rng;
use linefree_run::engine::{Engine, Share, Standings};
use linefree_run::meter::{Meter, Turn};
use linefree_run::{Budget, Result};

use super::best::Best;
use super::grid::AttackGraph;
use super::modular::Modular;
use super::orbit_graph::{MAX_QUEENS, OrbitGraph, Permutation, random_symmetry};

/// A graph lists the pairs of cells that attack each other, in 4 bytes each.
const MAX_PAIRS: usize = 25_000_000;

pub(super) struct Tabu<'a> {
    grid: &'a AttackGraph,
    /// The graph with no symmetry.
    cells: OrbitGraph,
    /// The moves of a usual run, and about the ticks of one move and of building one graph.
    moves: usize,
    ticks_a_move: usize,
    ticks_a_graph: usize,
    runners: Vec<Mutex<Runner>>,
}

/// What one thread remembers.
struct Runner {
    rng: Rng,
    runs: usize,
    /// The groups that did best, each after its number of queens.
    promising: Vec<(usize, Vec<Permutation>)>,
}

impl<'a> Tabu<'a> {
    /// `None` if the box is too large.
    pub fn new(grid: &'a AttackGraph, best: &Best, budget: &Budget) -> Option<Self> {
        let mut rng = Rng::with_seed(0);
        let degree = (0..16).map(|_| grid.neighbours(rng.usize(..grid.volume)).len()).sum::<usize>() / 16;
        let pairs = degree * grid.volume;
        let graphs_that_fit = budget.memory() / (4 * pairs + 100 * grid.volume);
        if pairs > MAX_PAIRS || best.bound > MAX_QUEENS || graphs_that_fit < 2 {
            return None;
        }
        let mut rng = Rng::with_seed(budget.seed());
        let runner = |_| Mutex::new(Runner { rng: rng.fork(), runs: 0, promising: vec![] });
        let effort = grid.volume + 8 * degree;
        Some(Self {
            grid,
            cells: OrbitGraph::new(grid, &[], budget)?,
            moves: (40_000_000 / effort).min(20 * grid.volume),
            ticks_a_move: 50 + effort / 8,
            ticks_a_graph: 3 * pairs,
            runners: (0..budget.threads().min(graphs_that_fit - 1)).map(runner).collect(),
        })
    }

    fn run(&self, runner: &mut Runner, best: &[usize], meter: &mut Meter) -> Vec<usize> {
        let (grid, kind) = (self.grid, runner.runs % 8);
        runner.runs += 1;
        let start = match kind {
            0 => best.into(),
            4 => {
                (0..1000).find_map(|_| Modular::random(grid, &mut runner.rng)).map_or(vec![], |board| board.cells(grid))
            }
            _ => self.symmetric_board(runner, meter),
        };
        let is_worth_it = 20 * start.len() >= 19 * best.len() || kind % 4 == 0;
        let moves = if is_worth_it { self.moves / 4 } else { 0 };
        meter.spend(moves * self.ticks_a_move);
        self.cells.search(&start, moves, &mut runner.rng, meter.budget)
    }

    /// Searches under a new random group, or longer under one of the few that did best so far.
    fn symmetric_board(&self, Runner { rng, promising, .. }: &mut Runner, meter: &mut Meter) -> Vec<usize> {
        const KEPT: usize = 12;
        let (generators, moves) = if promising.len() == KEPT && rng.u8(..4) == 0 {
            (promising.remove(rng.usize(..KEPT)).1, 4 * self.moves)
        } else {
            ((0..rng.usize(1..=2)).map(|_| random_symmetry(self.grid, rng)).collect(), self.moves / 4)
        };
        meter.spend(self.ticks_a_graph + moves * self.ticks_a_move / 2);
        let Some(orbits) = OrbitGraph::new(self.grid, &generators, meter.budget) else { return vec![] };
        let queens = orbits.search(&[], moves, rng, meter.budget);
        promising.insert(promising.partition_point(|(placed, _)| *placed > queens.len()), (queens.len(), generators));
        promising.truncate(KEPT);
        queens
    }
}

impl Engine<Best<'_>> for Tabu<'_> {
    fn share(&self, best: &Best) -> Option<Share> {
        (!best.is_settled()).then_some(Share::Finding(100))
    }

    fn advance(&mut self, turn: Turn, best: &mut Best) -> Result<()> {
        let (bound, best) = (best.bound, Mutex::new(best));
        let lock = || best.lock().expect("no thread panics with the lock");
        let budget = &turn.budget.clone().with_threads(self.runners.len());
        Turn { budget, ..turn }.on_each_thread(|thread, meter| {
            let runner = &mut *self.runners[thread].lock().expect("each thread has its own");
            while meter.running() && lock().placed < bound {
                let start = lock().queens.clone();
                let found = self.run(runner, &start, meter);
                lock().offer_board(found);
            }
        });
        Ok(())
    }
}
