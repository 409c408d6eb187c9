//! What all threads know: the recipes that have been tried and how they did, and the best boards.
//!
//! Which group suits a rule, and which method, cannot be told beforehand. So part of the time goes to short trials of
//! new recipes, and the rest to those that did well, in ever longer runs. Each doubling of a recipe's time counts
//! against it, since a rare best board often comes from the second best recipe.

use std::cmp::Reverse;
use std::hash::BuildHasher;

use fastrand::Rng;
use itertools::Itertools;
use linefree_model::stones::Motion;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::recipe::{Board, Method, Recipe};

pub enum Plan {
    /// A new recipe, whose group takes after the one with these generators.
    Explore(Method, Vec<Motion>),
    /// A run of so many ticks, from these stones.
    Exploit(Recipe, Vec<u32>, u64),
    /// A run of so many ticks that starts from a board, perhaps under a subgroup.
    Revisit(Board, u64),
}

#[derive(Default)]
pub struct Pool {
    methods: Vec<Method>,
    recipes: Vec<Recipe>,
    /// Different boards, the best first. They are only starts for runs, and need not be valid.
    pub elite: Vec<Board>,
    /// The most stones of a board that is known to be valid, whoever found it.
    pub record: usize,
    /// The best of those that were found here and are not handed over yet.
    pub news: Option<Board>,
    /// The generators of the last of those.
    pub champion: Vec<Motion>,
    tried: FxHashSet<u64>,
    boards_seen: FxHashSet<u64>,
    by_method: [Trials; 3],
    by_size: [Trials; 32],
    /// For each method, how many draws in a row were not new.
    misses: [u32; 3],
    /// The ticks of all runs that were no trials, and of those among them that were second chances.
    spent: u64,
    second_chances: u64,
}

/// Of some kind of recipe.
#[derive(Clone, Copy, Default)]
struct Trials {
    ticks: u64,
    /// The most stones of any run.
    best: usize,
}

impl Pool {
    const ELITE: usize = 12;
    const RECIPES: usize = 200;
    const MOST_REMEMBERED: usize = 1 << 20;
    /// The longest run is this part of the time so far.
    const RUNS_AT_LEAST: u64 = 40;
    /// The time for trials and for second chances, against that of the other runs.
    const TRIALS: f32 = 1.5;
    const SECOND_CHANCES: f32 = 0.15;
    /// The odds that a run is a revisit, and else that it goes on from its recipe's best board.
    const REVISITS: f32 = 0.16;
    const SEQUELS: f32 = 0.4;

    pub fn new(methods: Vec<Method>) -> Self {
        Self { methods, ..Self::default() }
    }

    pub fn has(&self, method: Method) -> bool {
        self.methods.contains(&method)
    }

    pub fn plan(&mut self, rng: &mut Rng) -> Plan {
        let best = self.by_method.iter().map(|trials| trials.best).max().unwrap_or(0);
        // A method that has fallen behind gets few trials.
        let charged = |method: &Method| {
            let trials = self.by_method[*method as usize];
            let factor = if trials.best < best { 8 } else { 1 } * if method.is_sparse() { 1 } else { 3 };
            trials.ticks.saturating_mul(factor)
        };
        let method = self.methods.iter().copied().min_by_key(charged).expect("there is a method");
        if self.recipes.is_empty() || charged(&method) as f32 <= Self::TRIALS * self.spent as f32 {
            return Plan::Explore(method, self.parent(rng));
        }
        // One trial may do badly by chance, so some time goes to recipes that have had little.
        let is_second_chance = (self.second_chances as f32) < Self::SECOND_CHANCES * self.spent as f32;
        let usual = (self.spent / Self::RUNS_AT_LEAST) >> rng.u32(..4);
        if let Some(board) = rng.choice(&self.elite).filter(|_| !is_second_chance && rng.f32() < Self::REVISITS) {
            self.spent += usual;
            return Plan::Revisit(board.clone(), usual);
        }
        let (hope, price) = (rng.f32(), price(best, is_second_chance, rng));
        let promises = self.recipes.iter().map(|recipe| recipe.promise(hope, price, rng));
        let chosen = promises.position_max_by(f32::total_cmp).expect("there is a recipe");
        // A recipe has to earn long runs.
        let recipe = &mut self.recipes[chosen];
        let ticks = recipe.spent.min(usual.max(4_000_000));
        recipe.spent += ticks;
        self.spent += ticks;
        self.second_chances += if is_second_chance { ticks } else { 0 };
        // On a large board no one run is long enough.
        let is_sequel = recipe.method.is_sparse() && rng.f32() < Self::SEQUELS;
        let start = self.elite.iter().find(|board| is_sequel && board.generators == recipe.generators);
        Plan::Exploit(recipe.clone(), start.map(|board| board.stones.clone()).unwrap_or_default(), ticks)
    }

    /// The best of 1 to 32 random recipes.
    fn parent(&self, rng: &mut Rng) -> Vec<Motion> {
        let rivals = (0..1 << rng.u32(..6)).filter_map(|_| rng.choice(&self.recipes));
        rivals.max_by_key(|recipe| recipe.best()).map(|recipe| recipe.generators.clone()).unwrap_or_default()
    }

    /// Whether nothing has been tried with this method yet.
    pub fn is_untried(&self, method: Method) -> bool {
        self.by_method[method as usize].ticks == 0
    }

    /// Whether a recipe that took so many ticks to draw is new. Where few are left, the drawing dies down.
    pub fn admit(&mut self, recipe: &Recipe, ticks: u64) -> bool {
        let (of_size, of_method) = (self.by_size[recipe.size], &mut self.by_method[recipe.method as usize]);
        // Small groups would take nearly all the time, since their trials are the dearest.
        let parts = if of_size.best + of_size.best / 20 >= self.record { 3 } else { 16 };
        if of_size.ticks > of_method.ticks / parts && recipe.method.is_sparse() && !self.tried.contains(&recipe.key) {
            of_method.ticks += ticks;
            return false;
        }
        let (is_new, misses) = (remember(&mut self.tried, recipe.key), &mut self.misses[recipe.method as usize]);
        *misses = if is_new { 0 } else { *misses + 1 };
        of_method.ticks += ticks << (*misses / 4).min(6);
        is_new
    }

    /// Takes in a recipe from an earlier search.
    pub fn restore(&mut self, recipe: Recipe) {
        if self.recipes.len() < Self::RECIPES && remember(&mut self.tried, recipe.key) {
            self.spent += recipe.spent;
            self.second_chances += (Self::SECOND_CHANCES * recipe.spent as f32) as u64;
            self.by_method[recipe.method as usize].add((Self::TRIALS * recipe.spent as f32) as u64, recipe.best());
            self.recipes.push(recipe);
        }
    }

    /// Ends a run of a recipe, which took `more` ticks than were planned. Those of a trial were all more.
    pub fn conclude(&mut self, ran: Recipe, began_with: usize, board: &Board, more: u64) {
        let (stones, of_trial) = (board.stones.len(), if ran.spent == 0 { more } else { 0 });
        self.spent += more - of_trial;
        self.by_method[ran.method as usize].add(of_trial, stones);
        if ran.method.is_sparse() {
            self.by_size[ran.size].add(of_trial, stones);
        }
        let place = self.recipes.iter().position(|known| known.key == ran.key).unwrap_or_else(|| {
            self.recipes.push(ran.clone());
            self.recipes.len() - 1
        });
        let recipe = &mut self.recipes[place];
        // A run that ends with the board that it began with tells nothing of the recipe.
        if stones > began_with || began_with == 0 {
            recipe.add_result(stones, !remember(&mut self.boards_seen, FxBuildHasher.hash_one(&board.stones)));
        }
        recipe.learn_from(&ran);
        recipe.spent += more;
        if self.recipes.len() > Self::RECIPES {
            self.drop_a_recipe();
        }
    }

    /// The worst, but of many with one result, such as copies of one group, only a few stay.
    fn drop_a_recipe(&mut self) {
        const CROWD: usize = 20;
        let mut ranked = self.recipes.iter().map(Recipe::best).zip(0..).collect_vec();
        ranked.sort_unstable();
        let crowded = ranked.chunk_by(|a, b| a.0 == b.0).find(|equals| equals.len() > CROWD);
        let oldest = crowded.unwrap_or(&ranked)[0].1;
        self.recipes.remove(oldest);
    }

    /// Adds to the ticks of revisits.
    pub fn charge(&mut self, more: u64) {
        self.spent += more;
    }

    /// The newest of equal boards goes first, so that the elite keeps moving.
    pub fn enlist(&mut self, board: &Board) {
        let place = self.elite.partition_point(|known| known.stones.len() > board.stones.len());
        if place < Self::ELITE && self.elite.iter().all(|known| known.stones != board.stones) {
            self.elite.insert(place, board.clone());
            self.elite.truncate(Self::ELITE);
        }
    }

    /// The board must be valid.
    pub fn announce(&mut self, board: &Board) {
        if board.stones.len() > self.record {
            self.record = board.stones.len();
            self.news = Some(board.clone());
            self.champion.clone_from(&board.generators);
            self.enlist(board);
        }
    }

    /// The best first.
    pub fn best_recipes(&self, count: usize) -> Vec<Recipe> {
        let ranked = self.recipes.iter().sorted_by_key(|recipe| Reverse((recipe.best(), recipe.spent)));
        ranked.take(count).cloned().collect()
    }
}

impl Trials {
    fn add(&mut self, ticks: u64, stones: usize) {
        self.ticks += ticks;
        self.best = self.best.max(stones);
    }
}

/// The stones that a doubling of a recipe's time is taken to be worth. Nobody knows, so it is drawn each time.
fn price(best: usize, is_second_chance: bool, rng: &mut Rng) -> f32 {
    const LEAST: f32 = 0.3;
    match is_second_chance {
        true => LEAST.max(0.04 * best as f32),
        false => LEAST * (0.012 * best as f32 / LEAST).max(2.0).powf(rng.f32()),
    }
}

/// Whether the key is new. A long search forgets now and then.
fn remember(keys: &mut FxHashSet<u64>, key: u64) -> bool {
    if keys.len() >= Pool::MOST_REMEMBERED {
        keys.clear();
    }
    keys.insert(key)
}
