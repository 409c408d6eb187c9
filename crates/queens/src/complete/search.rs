//! Backtracking on bit sets, with propagation.
//!
//! A node holds the set of squares that no queen attacks, and how many of them each exact line
//! has. A line with none ends the node, and a line with one places its queen at once. Otherwise
//! the search branches on the squares of one line. Each solution has exactly one queen on that
//! line, so the branches share no solution and miss none. Above large subtrees, a relaxation
//! prunes further and puts the likeliest branch first.
//!
//! With several stars, a line's count leaves out the squares that all but one of its stars need, so 0
//! and 1 keep their meaning. A branch then also gives up the squares of the branches before it.

use fastrand::Rng;
use linefree_run::{Budget, Error, Result};
use serde::{Deserialize, Serialize};

use super::cover::Cover;
use super::relax::Relaxation;

/// The count of a line that has its queen. It is above every true count.
const DONE: i16 = i16::MAX;
/// The relaxation is tried where subtrees take this much work for each square, many times its cost.
const WORK_PER_SQUARE: u64 = 100;
/// Its rounds at a node that starts from its parent's weights.
const ROUNDS: usize = 3;
/// With fewer queens than this to place, searching is quicker than any relaxation.
const FEW_QUEENS: usize = 10;
/// The relaxation visits about this many squares in the time that placing a queen takes.
const VISITS_PER_WORK: u64 = 50;

/// A cover, with the set of squares that each square attacks, itself included. Lines that take several
/// queens are left out of those.
pub(super) struct Tables {
    pub cover: Cover,
    has_several: bool,
    words: usize,
    attacks: Vec<u64>,
}

impl Tables {
    pub fn new(cover: Cover, budget: &Budget) -> Result<Self> {
        let words = cover.squares.len().div_ceil(64);
        let mut attacks = vec![0; words * cover.squares.len()];
        for (square, set) in (0..).zip(attacks.chunks_mut(words.max(1))) {
            let lines = cover.lines_of(square).iter().filter(|&&line| cover.demand(line as usize) == 1);
            for other in lines.flat_map(|&line| &cover.lines[line as usize]) {
                set[*other as usize / 64] |= 1 << (other % 64);
            }
            if square % 1024 == 1023 && budget.exhausted() {
                return Err(Error::Stopped("the search had not begun".into()));
            }
        }
        Ok(Self { has_several: cover.has_several(), cover, words, attacks })
    }

    fn attacks(&self, square: u32) -> &[u64] {
        &self.attacks[square as usize * self.words..][..self.words]
    }
}

/// A subtree: the queens placed above it, the other squares that were given up, and its share of the whole tree.
#[derive(Serialize, Deserialize)]
pub(super) struct Task {
    pub queens: Vec<u32>,
    pub barred: Vec<u32>,
    pub share: f64,
}

impl Task {
    /// The solutions that hold these queens and none of the `barred` squares, as a tree of its own.
    pub fn whole(queens: Vec<u32>, barred: Vec<u32>) -> Self {
        Self { queens, barred, share: 1.0 }
    }
}

#[derive(Clone, Default)]
struct Node {
    free: Vec<u64>,
    counts: Vec<i16>,
    /// The queens that each exact line lacks, or nothing if none takes more than one.
    lacks: Vec<u8>,
    /// The weights of the relaxation, or none at a node too near the leaves for it to pay.
    weights: Vec<f64>,
    /// The work done before this node, and what subtrees at its depth have lately taken.
    entered: u64,
    usual_work: Option<u64>,
    /// How many queens stand at this node.
    placed: usize,
    /// The branches still to take, last first, and the share of each.
    choices: Vec<u32>,
    share: f64,
}

impl Node {
    fn is_free(&self, square: u32) -> bool {
        self.free[square as usize / 64] >> (square % 64) & 1 == 1
    }

    fn copy(&mut self, other: &Self) {
        self.free.copy_from_slice(&other.free);
        self.counts.copy_from_slice(&other.counts);
        self.lacks.copy_from_slice(&other.lacks);
    }

    fn place(&mut self, tables: &Tables, square: u32) {
        let cover = &tables.cover;
        for (word, (free, attacked)) in (0..).zip(self.free.iter_mut().zip(tables.attacks(square))) {
            let mut lost = *free & attacked;
            *free ^= lost;
            while lost != 0 {
                for &line in &cover.lines_of(64 * word + lost.trailing_zeros())[..cover.exact_kinds] {
                    self.counts[line as usize] -= 1;
                }
                lost &= lost - 1;
            }
        }
        for &line in &cover.lines_of(square)[..cover.exact_kinds] {
            let line = line as usize;
            if tables.has_several {
                self.lacks[line] -= 1;
                if self.lacks[line] > 0 {
                    self.counts[line] += 1;
                    continue;
                }
                cover.lines[line].iter().for_each(|&other| self.bar(cover, other));
            }
            self.counts[line] = DONE;
        }
    }

    fn bar(&mut self, cover: &Cover, square: u32) {
        if self.is_free(square) {
            self.free[square as usize / 64] ^= 1 << (square % 64);
            cover.lines_of(square)[..cover.exact_kinds].iter().for_each(|&line| self.counts[line as usize] -= 1);
        }
    }
}

/// Why [`Search::run`] returned.
#[derive(PartialEq)]
pub(super) enum Pause {
    /// [`Search::queens`] is a solution.
    Solution,
    /// The task is finished.
    Idle,
    /// The work allowed is spent.
    Spent,
}

pub(super) struct Search<'a> {
    tables: &'a Tables,
    root: Node,
    /// The first `depth` nodes are the current path. The others keep their memory for reuse.
    nodes: Vec<Node>,
    depth: usize,
    task: Option<Task>,
    /// How often each exact line has ended a node.
    failures: Vec<f32>,
    relaxation: Relaxation,
    /// The work expected of a subtree at a depth where none has been finished yet.
    first_guess: u64,
    /// A random factor for each square's promise, if the order of branches is to depend on a seed.
    luck: Vec<f64>,
    pub queens: Vec<u32>,
    /// The work done, in units of about one queen placed on a small board.
    pub work: u64,
    /// The share of the tree that is finished.
    pub finished: f64,
}

impl<'a> Search<'a> {
    /// If `guided`, the fractions steer the first descent, which is what finds one solution soonest. A `seed` other than 0
    /// then has a say in it.
    pub fn new(tables: &'a Tables, guided: bool, seed: u64) -> Self {
        let first_guess = if guided { u64::MAX } else { 0 };
        let cover = &tables.cover;
        let mut free = vec![0; tables.words];
        (0..cover.squares.len()).for_each(|square| free[square / 64] |= 1 << (square % 64));
        let count = |(line, &demand): (&Vec<u32>, &u8)| line.len() as i16 + 1 - i16::from(demand);
        let counts = cover.lines.iter().zip(&cover.demands).map(count).collect();
        let lacks = if tables.has_several { cover.demands.clone() } else { vec![] };
        let root = Node { free, counts, lacks, ..Node::default() };
        let mut random = Rng::with_seed(seed);
        let luck = (0..if guided && seed != 0 { cover.squares.len() } else { 0 }).map(|_| random.f64()).collect();
        let failures = vec![1.0; cover.exact()];
        Self {
            relaxation: Relaxation::default(),
            first_guess,
            luck,
            tables,
            root,
            nodes: vec![],
            depth: 0,
            task: None,
            failures,
            queens: vec![],
            work: 0,
            finished: 0.0,
        }
    }

    pub fn start(&mut self, task: Task) {
        (self.task, self.depth) = (Some(task), 0);
    }

    /// Gives away the untried branches nearest the root.
    pub fn split(&mut self) -> Vec<Task> {
        let Some(node) = self.nodes[..self.depth].iter_mut().find(|node| !node.choices.is_empty()) else {
            return vec![];
        };
        let (above, share) = (&self.queens[..node.placed], node.share);
        let squares = if self.tables.has_several { self.tables.cover.squares.len() as u32 } else { 0 };
        let mut barred: Vec<u32> = (0..squares).filter(|&square| !node.is_free(square)).collect();
        let task = |square| {
            let task = Task { queens: [above, &[square]].concat(), barred: barred.clone(), share };
            barred.extend(self.tables.has_several.then_some(square));
            task
        };
        let mut tasks: Vec<Task> = node.choices.drain(..).rev().map(task).collect();
        tasks.reverse();
        tasks
    }

    /// Gives away all that is left of its task.
    pub fn unfinished(&mut self) -> Vec<Task> {
        let not_begun = self.task.take();
        let branches = std::iter::repeat_with(|| self.split()).take_while(|tasks| !tasks.is_empty());
        branches.flatten().chain(not_begun).collect()
    }

    /// Searches until `work` reaches `limit`, or there is news.
    pub fn run(&mut self, limit: u64) -> Pause {
        while self.work < limit {
            if self.nodes.len() == self.depth {
                self.nodes.push(self.root.clone());
            }
            let (path, rest) = self.nodes.split_at_mut(self.depth);
            let node = &mut rest[0];
            let (share, sound) = if let Some(parent) = path.last_mut() {
                let Some(square) = parent.choices.pop() else {
                    let spent = self.work - parent.entered;
                    parent.usual_work = Some(parent.usual_work.map_or(spent, |usual| (3 * usual + spent) / 4));
                    self.depth -= 1;
                    continue;
                };
                node.copy(parent);
                if self.tables.has_several {
                    parent.bar(&self.tables.cover, square);
                }
                self.queens.truncate(parent.placed);
                self.queens.push(square);
                node.place(self.tables, square);
                (parent.share, true)
            } else if let Some(task) = self.task.take() {
                node.copy(&self.root);
                self.queens = task.queens;
                let mut placing = self.queens.iter();
                let sound = placing.all(|&at| node.is_free(at).then(|| node.place(self.tables, at)).is_some());
                task.barred.iter().for_each(|&square| node.bar(&self.tables.cover, square));
                (task.share, sound)
            } else {
                return Pause::Idle;
            };
            let alive = sound && self.propagate() && self.relax();
            if alive && self.queens.len() < self.tables.cover.open {
                self.branch(share);
                continue;
            }
            self.finished += share;
            if alive {
                return Pause::Solution;
            }
        }
        Pause::Spent
    }

    /// Places every forced queen of the newest node. False if a line is left with no square.
    fn propagate(&mut self) -> bool {
        let (tables, node) = (self.tables, &mut self.nodes[self.depth]);
        loop {
            self.work += 1 + tables.words as u64 / 16;
            let least = node.counts.iter().copied().fold(DONE, i16::min);
            if least > 1 {
                return true;
            }
            let line = node.counts.iter().position(|&count| count == least).unwrap_or(0);
            let Some(&square) = tables.cover.lines[line].iter().find(|&&square| least == 1 && node.is_free(square))
            else {
                self.failures[line] += 1.0;
                return false;
            };
            self.queens.push(square);
            node.place(tables, square);
        }
    }

    /// False if not even fractional queens can complete the newest node.
    fn relax(&mut self) -> bool {
        let (cover, (path, rest)) = (&self.tables.cover, self.nodes.split_at_mut(self.depth));
        rest[0].weights.clear();
        let usual = rest[0].usual_work.unwrap_or(self.first_guess);
        if usual < WORK_PER_SQUARE * cover.squares.len() as u64 || cover.open - self.queens.len() < FEW_QUEENS {
            return true;
        }
        let mut weights = std::mem::take(&mut rest[0].weights);
        weights.extend(path.last().map_or(&[][..], |parent| &parent.weights));
        let rounds = if weights.is_empty() { 4 * ROUNDS } else { ROUNDS };
        weights.resize(cover.lines.len(), 1.0);
        let refuted =
            self.relaxation.refutes(cover, |square| rest[0].is_free(square), &rest[0].lacks, &mut weights, rounds);
        self.work += std::mem::take(&mut self.relaxation.visits) / VISITS_PER_WORK;
        rest[0].weights = weights;
        !refuted
    }

    /// Branches on a line with few squares that has often failed.
    fn branch(&mut self, share: f64) {
        let node = &mut self.nodes[self.depth];
        let least = node.counts.iter().copied().fold(DONE, i16::min);
        let shortest = (0..node.counts.len()).filter(|&line| node.counts[line] == least);
        let line = shortest.max_by(|&a, &b| self.failures[a].total_cmp(&self.failures[b])).unwrap_or(0);
        let fractions = &self.relaxation.fractions;
        let mut choices = std::mem::take(&mut node.choices);
        choices.clear();
        choices.extend(self.tables.cover.lines[line].iter().filter(|&&square| node.is_free(square)));
        if !node.weights.is_empty() || !self.luck.is_empty() {
            let fraction = |square: usize| if node.weights.is_empty() { 1.0 } else { fractions[square] };
            let promise = |square: u32| fraction(square as usize) * self.luck.get(square as usize).unwrap_or(&1.0);
            choices.sort_by(|&a, &b| promise(a).total_cmp(&promise(b)));
        }
        // The last squares to be tried would leave the line's other stars no room.
        choices.drain(..choices.len() - least as usize);
        (node.placed, node.share, node.choices) = (self.queens.len(), share / choices.len() as f64, choices);
        node.entered = self.work;
        self.depth += 1;
    }
}
