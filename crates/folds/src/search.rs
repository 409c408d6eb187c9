//! The search as its caller sees it.

use std::hash::BuildHasher;
use std::sync::{Arc, Mutex, MutexGuard};

use fastrand::Rng;
use linefree_model::rules::Equation;
use linefree_model::stones::Motion;
use linefree_run::Budget;
use linefree_run::meter::Turn;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use crate::effort::Effort;
use crate::ground::Ground;
use crate::groups::{Breeder, Group};
use crate::pool::Pool;
use crate::recipe::{Board, Method, Recipe};
use crate::rule::{Model, Rule};
use crate::worker::Worker;

pub struct FoldSearch {
    shared: Arc<Shared>,
    rng: Rng,
    workers: Vec<Mutex<Worker>>,
    /// Fewer threads work once the memory has been too little for all.
    most_threads: usize,
}

pub struct Shared {
    pub ground: Arc<Ground>,
    pub rule: Arc<Rule>,
    pub breeder: Breeder,
    pool: Mutex<Pool>,
}

/// What a later search can go on from.
#[derive(Serialize, Deserialize)]
pub struct Findings {
    pub boards: Vec<Board>,
    pub recipes: Vec<Recipe>,
}

impl FoldSearch {
    /// It needs the rules' equations, their model or both.
    pub fn new(
        ground: Ground,
        equations: Option<&[Equation]>,
        model: Option<Model>,
        seed: u64,
        budget: &Budget,
    ) -> Self {
        let (ground, mut rng) = (Arc::new(ground), Rng::with_seed(seed));
        let sparse = equations.map(|_| Method::Tabu);
        let methods =
            sparse.into_iter().chain(model.iter().flat_map(|_| [Method::Weights, Method::Annealing])).collect();
        let rule = Arc::new(Rule::new(&ground, equations, model, &mut rng, budget));
        let breeder = Breeder::new(&ground, &rule, &mut rng);
        let shared = Arc::new(Shared { ground, rule, breeder, pool: Mutex::new(Pool::new(methods)) });
        Self { shared, rng, workers: vec![], most_threads: usize::MAX }
    }

    /// Searches for one turn, or until a board has the `ceiling` of stones. It gives any board with more than all before.
    pub fn advance(&mut self, turn: Turn, ceiling: usize) -> Option<Board> {
        let memory = turn.budget.memory() / 2;
        let model = self.shared.rule.model.as_ref();
        let of_model = model.map_or(0, |model| 200 * model.cover.variables() + 40 * model.cover.rows.entries());
        let affordable = memory / (of_model + 100 * self.shared.ground.cells());
        let threads = turn.budget.threads().min(affordable).min(self.most_threads).max(1);
        self.workers.truncate(threads);
        while self.workers.len() < threads.min(turn.threads()) {
            self.workers.push(Mutex::new(Worker::new(&self.shared, self.rng.fork())));
        }
        let budget = turn.budget.clone().with_threads(threads);
        let are_cramped = Turn { budget: &budget, ..turn }.on_each_thread(|thread, meter| {
            let mut worker = self.workers[thread].lock().expect("each thread has its own");
            worker.memory = memory / threads / 3;
            worker.work(ceiling, meter);
            std::mem::take(&mut worker.is_cramped)
        });
        if are_cramped.contains(&true) && !budget.exhausted() {
            self.most_threads = threads / 2;
        }
        self.shared.pool().news.take()
    }

    /// Tells of a valid board that was found elsewhere. Its stones are in reading order.
    pub fn learn(&mut self, stones: Vec<u32>) {
        let mut pool = self.shared.pool();
        let method = if pool.has(Method::Weights) { Method::Weights } else { Method::Tabu };
        pool.record = pool.record.max(stones.len());
        pool.enlist(&Board { stones, generators: vec![], method });
    }

    /// The most stones of a board so far.
    pub fn record(&self) -> usize {
        self.shared.pool().record
    }

    /// The generators of the groups under which the best boards were found.
    pub fn motions(&self) -> Vec<Motion> {
        let pool = self.shared.pool();
        let best = pool.elite.iter().filter(|board| board.stones.len() >= pool.record);
        pool.champion.iter().chain(best.flat_map(|board| &board.generators)).cloned().collect()
    }

    pub fn findings(&self) -> Findings {
        const BOARDS: usize = 4;
        const RECIPES: usize = 32;
        let pool = self.shared.pool();
        Findings { boards: pool.elite.iter().take(BOARDS).cloned().collect(), recipes: pool.best_recipes(RECIPES) }
    }

    /// Goes on from earlier findings. They only guide it, so it passes over any that make no sense.
    pub fn restore(&mut self, Findings { boards, recipes }: Findings) {
        let (Shared { ground, rule, .. }, mut pool) = (&*self.shared, self.shared.pool());
        let are_sound =
            |motions: &[Motion]| motions.iter().all(|motion| motion.fits(&ground.shape) && rule.seems_kept_by(motion));
        for board in boards.iter().rev() {
            let is_on_ground =
                board.stones.is_sorted() && board.stones.iter().all(|&stone| (stone as usize) < ground.cells());
            if is_on_ground && are_sound(&board.generators) && pool.has(board.method) {
                pool.enlist(board);
            }
        }
        for stored in recipes {
            if are_sound(&stored.generators) && pool.has(stored.method) {
                let group = Group::new(ground, stored.generators.clone());
                let recipe = Recipe::new(&group, stored.method, self.shared.key(&group, stored.method));
                pool.restore(recipe.with_history(stored, ground.cells()));
            }
        }
    }
}

impl Shared {
    pub fn pool(&self) -> MutexGuard<'_, Pool> {
        self.pool.lock().expect("no thread panics with the lock")
    }

    pub fn key(&self, group: &Group, method: Method) -> u64 {
        FxBuildHasher.hash_one((self.breeder.key(group), method))
    }

    /// Whether these motions, which seem to be symmetries of the rule, must be.
    pub fn is_sure_of(&self, generators: &[Motion]) -> bool {
        let is_named = self.rule.figures.as_ref().is_some_and(|figures| figures.are_named);
        is_named && generators.iter().all(|motion| motion.labels.is_empty())
    }

    /// A board that rests on a doubtful symmetry is tested stone by stone.
    pub fn is_valid(&self, board: &Board, effort: &mut Effort) -> bool {
        match self.rule.figures.as_ref().filter(|_| board.method.is_sparse() && !self.is_sure_of(&board.generators)) {
            Some(figures) => matches!(figures.forbid(&board.stones, effort), Ok(false)),
            None => true,
        }
    }
}
