//! What all threads know: the recipes that have been tried and how they did, and the best boards.
//!
//! Which group suits a rule, and which method, cannot be told beforehand. So part of the time goes to short trials of
//! new recipes, and the rest to those that did well, in ever longer runs. Each doubling of a recipe's time counts
//! against it, since a rare best board often comes from the second best recipe.

use fastrand::Rng;
use itertools::Itertools;
use linefree_model::stones::Motion;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::groups::Group;
use crate::knob;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    /// Among the kept stones, by the rule's equations.
    Tabu,
    /// Among the holes, on the 0-1 model.
    Weights,
    Annealing,
}

impl Method {
    pub fn is_sparse(self) -> bool {
        self == Self::Tabu
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Board {
    /// In reading order.
    pub stones: Vec<u32>,
    /// Of the group under which it was found.
    pub generators: Vec<Motion>,
    pub method: Method,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Recipe {
    pub generators: Vec<Motion>,
    pub method: Method,
    /// It is the same for recipes that serve equally well.
    #[serde(skip)]
    pub key: u64,
    /// Unless a board has shown that the group is no symmetry of the rule.
    pub is_trusted: bool,
    /// The most stones that it has kept with its whole group, and by how many it moves at once.
    pub level: usize,
    pub grain: usize,
    /// The steps of its tabu searches, and whether they are so many that its best board has likely been found.
    pub steps: u64,
    pub is_spent_out: bool,
    /// Of its latest runs.
    results: Vec<Outcome>,
    pub spent: u64,
    /// The bits of the number of its orbits, by which the cost of a trial goes.
    size: usize,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Outcome {
    stones: usize,
    /// The board was found before, so the recipe may have nothing else to give.
    is_repeat: bool,
}

pub enum Plan {
    /// A new recipe, whose group takes after the one with these generators.
    Explore(Method, Vec<Motion>),
    Exploit(Recipe, u64),
    /// A run of so many ticks that starts from a board.
    Revisit(Board, u64),
}

pub struct Pool {
    methods: Vec<Method>,
    pub recipes: Vec<Recipe>,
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
    /// For each method: what its trials have been charged, how many draws in a row were not new, and its most stones.
    trials: [(u64, u32, usize); 3],
    /// For each size of recipe: the ticks of its trials, and its most stones.
    sizes: [(u64, usize); 32],
    /// The ticks of all runs that were no trials.
    spent: u64,
}

impl Recipe {
    const RESULTS: usize = 5;

    pub fn new(group: &Group, method: Method, key: u64) -> Self {
        let (generators, size) = (group.generators.clone(), group.members.len().ilog2() as usize);
        Self { generators, method, key, is_trusted: true, level: 0, grain: 1, steps: 0, is_spent_out: false, results: vec![], spent: 0, size }
    }

    fn best(&self) -> usize {
        self.results.iter().map(|result| result.stones).max().unwrap_or(0)
    }

    /// A random one of its results, with some `hope` of one more orbit, less the `price` of each doubling of its time.
    fn promise(&self, hope: f32, price: f32, rng: &mut Rng) -> f32 {
        let Some(result) = rng.choice(&self.results) else { return f32::MIN };
        let gain = if self.is_spent_out { -2.0 - result.stones as f32 / 8.0 } else if result.is_repeat { -2.0 } else { hope * self.grain.min(1 + result.stones / 10) as f32 };
        result.stones as f32 + gain - price * (self.spent as f32 + 1.0).log2()
    }
}

impl Pool {
    const ELITE: usize = 12;
    const RECIPES: usize = 200;
    const MOST_REMEMBERED: usize = 1 << 20;
    /// The longest run is this part of the time so far.
    const RUNS_AT_LEAST: u64 = 40;

    pub fn new(methods: Vec<Method>) -> Self {
        let (tried, boards_seen) = Default::default();
        Self { methods, recipes: vec![], elite: vec![], record: 0, news: None, champion: vec![], tried, boards_seen, trials: [(0, 0, 0); 3], sizes: [(0, 0); 32], spent: 0 }
    }

    pub fn has(&self, method: Method) -> bool {
        self.methods.contains(&method)
    }

    pub fn plan(&mut self, rng: &mut Rng) -> Plan {
        let best = self.trials.iter().map(|trials| trials.2).max().unwrap_or(0);
        // A method that has fallen behind gets few trials.
        let charged = |method: &Method| {
            let (ticks, _, stones) = self.trials[*method as usize];
            ticks.saturating_mul(if stones < best { 8 } else { 1 } * if method.is_sparse() { 1 } else { 3 })
        };
        let method = self.methods.iter().copied().min_by_key(charged).expect("there is a method");
        let is_due = charged(&method) as f32 <= knob!("EXPLORE", 1.5) * self.spent as f32;
        let hope = rng.f32() * knob!("HOPE", 1.0);
        let (least, most) = (knob!("PRICE", 0.3), knob!("PRICE2", 0.012) * best as f32);
        let price = least * (most / least).max(2.0).powf(rng.f32());
        let promises = self.recipes.iter().map(|recipe| recipe.promise(hope, price, rng));
        let Some(chosen) = promises.position_max_by(f32::total_cmp).filter(|_| !is_due) else {
            return Plan::Explore(method, self.parent(rng));
        };
        let usual = (self.spent / Self::RUNS_AT_LEAST) >> rng.u32(..4);
        if let Some(board) = rng.choice(&self.elite).filter(|_| rng.f32() < knob!("REVISIT", 0.16)) {
            self.spent += usual;
            return Plan::Revisit(board.clone(), usual);
        }
        // A recipe has to earn long runs.
        let recipe = &mut self.recipes[chosen];
        let ticks = recipe.spent.min(usual.max(4_000_000));
        recipe.spent += ticks;
        self.spent += ticks;
        Plan::Exploit(recipe.clone(), ticks)
    }

    fn parent(&self, rng: &mut Rng) -> Vec<Motion> {
        let rivals = (0..1 << rng.u32(..knob!("RIVALS", 6.0) as u32)).filter_map(|_| rng.choice(&self.recipes));
        rivals.max_by_key(|recipe| recipe.best()).map(|recipe| recipe.generators.clone()).unwrap_or_default()
    }

    /// Whether nothing has been tried with this method yet.
    pub fn is_untried(&self, method: Method) -> bool {
        self.trials[method as usize].0 == 0
    }

    /// Whether a recipe that took so many ticks to draw is new. Where few are left, the drawing dies down.
    pub fn admit(&mut self, recipe: &Recipe, ticks: u64) -> bool {
        let ((of_size, stones), all) = (self.sizes[recipe.size], self.trials[recipe.method as usize].0);
        // Small groups would take nearly all the time, since their trials are the dearest.
        let parts = if stones + stones / 20 >= self.record { knob!("GOODSIZE", 3.0) } else { knob!("BADSIZE", 16.0) } as u64;
        if of_size > all / parts && recipe.method.is_sparse() && !self.tried.contains(&recipe.key) {
            self.trials[recipe.method as usize].0 += ticks;
            return false;
        }
        let (is_new, (charged, misses, _)) = (remember(&mut self.tried, recipe.key), &mut self.trials[recipe.method as usize]);
        *misses = if is_new { 0 } else { *misses + 1 };
        *charged += ticks << (*misses / 4).min(6);
        is_new
    }

    /// Takes in a recipe from an earlier search.
    pub fn restore(&mut self, recipe: Recipe) {
        if remember(&mut self.tried, recipe.key) {
            self.spent += recipe.spent;
            let trials = &mut self.trials[recipe.method as usize];
            *trials = (trials.0 + recipe.spent / 2, 0, trials.2.max(recipe.best()));
            self.recipes.push(recipe);
        }
    }

    /// Ends a run of a recipe, which took `more` ticks than were planned. That of a trial were all more.
    pub fn conclude(&mut self, ran: Recipe, board: &Board, hash: u64, more: u64) {
        let (stones, is_trial) = (board.stones.len(), ran.spent == 0);
        if knob!("DUMP", 0.0) > 0.0 {
            let kinds: String = ran.generators.iter().map(|g| { let c = if !g.labels.is_empty() { 's' } else if g.matrix.iter().flatten().filter(|&&x| x != 0).count() == g.shift.len() { 'm' } else { 'l' }; if g.shift.iter().any(|&s| s != 0) { c.to_ascii_uppercase() } else { c } }).sorted().collect();
            println!("D {} _{kinds} {} {} {} {} {}", is_trial, ran.size, ran.grain, stones, more, ran.spent);
        }
        let trials = &mut self.trials[ran.method as usize];
        trials.2 = trials.2.max(stones);
        *if is_trial { &mut trials.0 } else { &mut self.spent } += more;
        if let Some((ticks, best)) = self.sizes.get_mut(ran.size).filter(|_| ran.method.is_sparse()) {
            (*ticks, *best) = (*ticks + if is_trial { more } else { 0 }, stones.max(*best));
        }
        let place = self.recipes.iter().position(|known| known.key == ran.key).unwrap_or_else(|| {
            self.recipes.push(ran.clone());
            self.recipes.len() - 1
        });
        let recipe = &mut self.recipes[place];
        recipe.results.insert(0, Outcome { stones, is_repeat: !remember(&mut self.boards_seen, hash) });
        recipe.results.truncate(Recipe::RESULTS);
        recipe.level = recipe.level.max(ran.level);
        recipe.is_trusted &= ran.is_trusted;
        (recipe.grain, recipe.steps, recipe.is_spent_out) = (ran.grain, recipe.steps.max(ran.steps), ran.is_spent_out);
        recipe.spent += more;
        if self.recipes.len() > Self::RECIPES {
            self.drop_a_recipe();
        }
    }

    /// The worst, but of many with one result, such as copies of one group, only a few stay.
    fn drop_a_recipe(&mut self) {
        let crowd = knob!("CROWD", 20.0) as usize;
        let mut ranked = self.recipes.iter().map(Recipe::best).zip(0..).collect_vec();
        ranked.sort_unstable();
        let crowded = ranked.chunk_by(|a, b| a.0 == b.0).find(|equals| equals.len() > crowd);
        let oldest = crowded.unwrap_or(&ranked)[0].1;
        self.recipes.remove(oldest);
    }

    /// Adds to the ticks of runs from the elite.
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
        self.recipes.iter().sorted_by_key(|recipe| std::cmp::Reverse((recipe.best(), recipe.spent))).take(count).cloned().collect()
    }
}

/// Whether the key is new. A long search forgets now and then.
fn remember(keys: &mut FxHashSet<u64>, key: u64) -> bool {
    if keys.len() >= Pool::MOST_REMEMBERED {
        keys.clear();
    }
    keys.insert(key)
}
