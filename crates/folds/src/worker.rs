//! One thread's work: it asks the pool for a plan, runs it over as many turns as it takes, and tells what came of it.

use std::sync::Arc;

use fastrand::Rng;
use linefree_cover::Interrupted;
use linefree_run::meter::Meter;

use crate::effort::Effort;
use crate::groups::Group;
use crate::pool::Plan;
use crate::recipe::{Board, Recipe};
use crate::search::Shared;
use crate::walks::{Aim, DenseWalk, Shelf, SparseWalk};

pub struct Worker {
    shared: Arc<Shared>,
    rng: Rng,
    shelf: Option<Shelf>,
    run: Option<Run>,
    /// The bytes of one walk's tables. It may hold those of three.
    pub memory: usize,
    /// Whether a walk has ended for lack of memory.
    pub is_cramped: bool,
}

struct Run {
    /// None for a run from the elite.
    recipe: Option<Recipe>,
    /// The stones of the board from which it went on.
    began_with: usize,
    planned: u64,
    walk: Walk,
}

enum Walk {
    Sparse(Box<SparseWalk>),
    Dense(Box<DenseWalk>),
}

impl Worker {
    pub fn new(shared: &Arc<Shared>, rng: Rng) -> Self {
        let shelf = shared.rule.figures.as_ref().map(|figures| Shelf::new(&shared.ground, figures));
        Self { shared: shared.clone(), rng, shelf, run: None, memory: 0, is_cramped: false }
    }

    /// Works for one turn, or until a board has the `ceiling` of stones.
    pub fn work(&mut self, ceiling: usize, meter: &mut Meter) {
        while meter.running() && !meter.budget.exhausted() && self.shared.pool().record < ceiling {
            let Ok(Some(run)) = self.run.take().map_or_else(|| self.begin(ceiling, meter), |run| Ok(Some(run))) else {
                continue;
            };
            self.run = self.carry_on(run, ceiling, meter);
        }
    }

    fn begin(&mut self, ceiling: usize, meter: &mut Meter) -> Result<Option<Run>, Interrupted> {
        let (shared, rng) = (self.shared.clone(), &mut self.rng);
        let Shared { ground, breeder, .. } = &*shared;
        let (plan, record) = {
            let mut pool = shared.pool();
            (pool.plan(rng), pool.record)
        };
        meter.spend(3000);
        let (recipe, group, start, planned) = match plan {
            Plan::Revisit(board, planned) => return self.revisit(&board, planned, meter),
            Plan::Exploit(recipe, start, planned) => {
                let group = Group::new(ground, recipe.generators.clone());
                meter.spend(group.ticks(ground));
                (recipe, group, start, planned)
            }
            Plan::Explore(method, parent) => {
                let is_first = shared.pool().is_untried(method);
                let generators = if is_first { vec![] } else { breeder.draw(&parent, rng) };
                let group = Group::new(ground, generators);
                let recipe = Recipe::new(&group, method, shared.key(&group, method));
                // Drawing the motions takes about as long as the group.
                let ticks = 20_000 + 2 * group.ticks(ground);
                meter.spend(ticks);
                if !shared.pool().admit(&recipe, ticks as u64) {
                    return Ok(None);
                }
                (recipe, group, vec![], 0)
            }
        };
        let walk = match shared.rule.model.as_ref().filter(|_| !recipe.method.is_sparse()) {
            Some(model) => {
                Some(Walk::Dense(DenseWalk::folded(model, group, recipe.method, planned, rng, meter)?.into()))
            }
            None => {
                let aim = self.aim(&recipe, record, ceiling);
                self.sparse((group, recipe.is_trusted), &start, aim, meter)?
            }
        };
        Ok(walk.map(|walk| Run { recipe: Some(recipe), began_with: start.len(), planned, walk }))
    }

    /// A trial only climbs. So does a recipe that is too far behind for a few stones to help.
    fn aim(&mut self, recipe: &Recipe, record: usize, ceiling: usize) -> Aim {
        let (rng, least) = (&mut self.rng, recipe.level.max(record.saturating_sub(recipe.grain + record / 100)));
        if recipe.spent == 0 {
            return Aim::default();
        }
        let leash = (rng.u32(..4) == 0).then(|| 32 << rng.u32(..4));
        if recipe.generators.is_empty() {
            return Aim { leash, ..Aim::default() };
        }
        let is_at_top = recipe.level + recipe.grain > ceiling;
        let stays = least == recipe.level && rng.f32() < if is_at_top { 0.9 } else { 0.2 };
        let subgroup = self.shared.breeder.subgroup(&recipe.generators, rng);
        Aim { plateau: stays.then_some(recipe.level), polish: Some((least, subgroup)), leash }
    }

    fn revisit(&mut self, board: &Board, planned: u64, meter: &mut Meter) -> Result<Option<Run>, Interrupted> {
        let (shared, rng) = (self.shared.clone(), &mut self.rng);
        let Shared { ground, breeder, rule, .. } = &*shared;
        let walk = match rule.model.as_ref().filter(|_| !board.method.is_sparse()) {
            Some(model) => {
                Some(Walk::Dense(DenseWalk::slid(model, ground, &board.stones, planned, rng, meter)?.into()))
            }
            None => {
                let mut generators = board.generators.clone();
                (0..rng.u32(..3)).for_each(|_| generators = breeder.subgroup(&generators, rng));
                let polish = (!generators.is_empty()).then(|| (board.stones.len(), breeder.subgroup(&generators, rng)));
                let aim = Aim { polish, leash: Some(8 << rng.u32(..5)), plateau: None };
                let group = Group::new(ground, generators);
                meter.spend(group.ticks(ground));
                let is_trusted = shared.is_sure_of(&board.generators);
                self.sparse((group, is_trusted), &board.stones, aim, meter)?
            }
        };
        Ok(walk.map(|walk| Run { recipe: None, began_with: board.stones.len(), planned, walk }))
    }

    fn sparse(
        &mut self,
        group: (Group, bool),
        start: &[u32],
        aim: Aim,
        meter: &mut Meter,
    ) -> Result<Option<Walk>, Interrupted> {
        let (shelf, mut effort) =
            (self.shelf.as_mut().expect("tabu needs equations"), Effort::new(meter.budget, self.memory));
        let walk = SparseWalk::new(shelf, group, start, aim, &mut self.rng, &mut effort);
        meter.spend(effort.ticks as usize);
        self.is_cramped |= walk.is_err();
        Ok(walk?.map(|mut walk| {
            walk.ticks = effort.ticks;
            Walk::Sparse(walk.into())
        }))
    }

    /// Gives the run back unless it is over.
    fn carry_on(&mut self, mut run: Run, ceiling: usize, meter: &mut Meter) -> Option<Run> {
        let (shared, mut effort) = (self.shared.clone(), Effort::new(meter.budget, self.memory));
        let record = shared.pool().record;
        let (outcome, best, ticks) = match &mut run.walk {
            Walk::Dense(walk) => {
                let model = shared.rule.model.as_ref().expect("a dense walk has a model");
                let outcome = walk.advance(model, &shared.ground, (record, ceiling), &mut self.rng, meter);
                (outcome, &mut walk.best, DenseWalk::ticks(model, run.planned))
            }
            Walk::Sparse(walk) => {
                let before = walk.steps();
                let outcome = self.walk(walk, run.planned, ceiling, meter.left(), &mut effort);
                self.is_cramped |= outcome.is_err();
                if let Some(recipe) = &mut run.recipe {
                    (recipe.level, recipe.grain) = (walk.level(), walk.grain());
                    recipe.steps += walk.steps() - before;
                    recipe.is_spent_out = recipe.steps as f32 > walk.enough_steps();
                }
                (outcome, &mut walk.best, walk.ticks)
            }
        };
        let is_false = best.stones.len() > record && !shared.is_valid(best, &mut effort);
        meter.spend(effort.ticks as usize);
        let mut pool = shared.pool();
        if is_false {
            best.stones.clear();
            run.recipe.iter_mut().for_each(|recipe| recipe.is_trusted = false);
        }
        pool.announce(best);
        if matches!(outcome, Ok(false)) && !is_false {
            return Some(run);
        }
        pool.enlist(best);
        let more = ticks.saturating_sub(run.planned);
        match run.recipe {
            Some(recipe) => pool.conclude(recipe, run.began_with, best, more),
            None => pool.charge(more),
        }
        drop(pool);
        if let (Walk::Sparse(walk), Some(shelf), Ok(_)) = (run.walk, &mut self.shelf, outcome) {
            walk.end(shelf, self.memory);
        }
        None
    }

    /// Steps for so many ticks, and says whether the run is over. It goes on past its plan while it fills the board.
    fn walk(
        &mut self,
        walk: &mut SparseWalk,
        planned: u64,
        ceiling: usize,
        ticks: u64,
        effort: &mut Effort,
    ) -> Result<bool, Interrupted> {
        /// Then it looks whether another thread has reached the ceiling.
        const STRETCH: u64 = 10_000_000;
        const LEAST: u64 = 100_000;
        let shelf = self.shelf.as_mut().expect("tabu needs equations");
        loop {
            walk.step(shelf, &mut self.rng, effort)?;
            let is_stale = walk.ticks >= planned && walk.ticks >= LEAST + 2 * walk.filled_at;
            if is_stale || walk.best.stones.len() >= ceiling {
                return Ok(true);
            } else if effort.ticks >= ticks.min(STRETCH) {
                return Ok(false);
            }
        }
    }
}
