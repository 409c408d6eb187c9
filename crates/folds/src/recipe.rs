//! A *recipe* is a method and a group of symmetries, with how its runs have done.

use fastrand::Rng;
use linefree_model::stones::Motion;
use serde::{Deserialize, Serialize};

use crate::groups::Group;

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
    /// The bits of the number of its orbits, by which the cost of a trial goes.
    #[serde(skip)]
    pub size: usize,
    /// Whether its group leaves out cells near a border, as one that is off the centre does.
    #[serde(skip)]
    is_cropped: bool,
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
    /// In ticks.
    pub spent: u64,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Outcome {
    stones: usize,
    /// The board was found before, so the recipe may have nothing else to give.
    is_repeat: bool,
}

impl Recipe {
    const RESULTS: usize = 5;

    pub fn new(group: &Group, method: Method, key: u64) -> Self {
        Self {
            generators: group.generators.clone(),
            method,
            key,
            size: group.members.len().ilog2() as usize,
            is_cropped: group.is_whole.contains(&false),
            is_trusted: true,
            level: 0,
            grain: 1,
            steps: 0,
            is_spent_out: false,
            results: vec![],
            spent: 0,
        }
    }

    /// With what a stored one had learnt, cut down to what can be on a board of so many cells.
    pub fn with_history(self, stored: Self, cells: usize) -> Self {
        const MOST_SPENT: u64 = 1 << 52;
        let Self { is_trusted, is_spent_out, mut results, .. } = stored;
        results.retain(|result| result.stones <= cells);
        let (level, grain) = (stored.level.min(cells), stored.grain.min(cells));
        let (steps, spent) = (stored.steps.min(MOST_SPENT), stored.spent.clamp(1, MOST_SPENT));
        Self { is_trusted, level, grain, steps, is_spent_out, results, spent, ..self }
    }

    pub fn best(&self) -> usize {
        self.results.iter().map(|result| result.stones).max().unwrap_or(0)
    }

    pub fn add_result(&mut self, stones: usize, is_repeat: bool) {
        self.results.insert(0, Outcome { stones, is_repeat });
        self.results.truncate(Self::RESULTS);
    }

    /// Takes in what a copy of it has learnt in a run.
    pub fn learn_from(&mut self, ran: &Self) {
        self.level = self.level.max(ran.level);
        self.is_trusted &= ran.is_trusted;
        self.grain = ran.grain;
        self.steps = self.steps.max(ran.steps);
        self.is_spent_out = ran.is_spent_out;
    }

    /// A random one of its results, with some `hope` of one more orbit, less the `price` of each doubling of its time.
    pub fn promise(&self, hope: f32, price: f32, rng: &mut Rng) -> f32 {
        const REPEAT: f32 = -2.0;
        /// There are many groups off the centre, and the best of so many looks better than it is.
        const DOUBLINGS_IF_CROPPED: f32 = 2.0;
        let Some(&Outcome { stones, is_repeat }) = rng.choice(&self.results) else { return f32::MIN };
        let gain = match (self.is_spent_out, is_repeat) {
            (true, _) => REPEAT - stones as f32 / 8.0,
            (false, true) => REPEAT,
            (false, false) => hope * self.grain.min(1 + stones / 10) as f32,
        };
        let doublings = (self.spent as f32 + 1.0).log2() + if self.is_cropped { DOUBLINGS_IF_CROPPED } else { 0.0 };
        stones as f32 + gain - price * doublings
    }
}
