//! The beam search: of the layouts at each distance, only the few with the fewest solutions lead on to the next.
//!
//! A move spares the solutions that use none of its squares, and any new one uses some. So only those are searched for,
//! and the number that is spared tells, with no search, which moves cannot make the beam.

use std::collections::BTreeMap;
use std::rc::Rc;

use fastrand::Rng;
use linefree_model::queens::Level;
use linefree_run::Budget;
use linefree_run::bits::BitSet;
use rustc_hash::FxHashSet;

use super::abundance::ROUNDS;
use super::layout::{Draft, Layout, Move};
use super::solutions::Listing;

/// Past so many solutions, or so many ticks to list them, layouts are compared by their abundance.
const MAX_LISTED: usize = 2000;
const MAX_TICKS_TO_LIST: u64 = 100_000_000;
/// Scores are logarithms of numbers of solutions. These are of a layout with too many to list, and the least for one with none.
const MANY: f64 = 64.0;
const NONE: f64 = 2.0;
/// The rows of squares that simpler steps should leave, on the way to a level.
const AMPLE: f64 = 3.0;

pub struct Repaired<const W: usize> {
    pub layout: Layout,
    pub distance: usize,
    pub solution: BitSet<W>,
}

struct Node<const W: usize> {
    layout: Layout,
    /// All of them if it `is_listed`, and otherwise those that are known.
    solutions: Vec<BitSet<W>>,
    is_listed: bool,
    /// The lower, the nearer it seems to a puzzle. Just a repair has 0.
    score: f64,
}

struct Candidate<const W: usize> {
    parent: Rc<Node<W>>,
    change: Move<W>,
    /// Its score is taken to be no lower.
    promise: f64,
}

pub struct Beam<'a, const W: usize> {
    pub draft: Draft<W>,
    pub random: Rng,
    /// The ticks after which all searches end.
    pub limit: u64,
    /// Whether the last search left out a layout for lack of width.
    pub has_dropped_any: bool,
    level: Option<Level>,
    budget: &'a Budget,
    ticks: u64,
}

impl<'a, const W: usize> Beam<'a, W> {
    pub fn new(draft: Draft<W>, level: Option<Level>, random: Rng, budget: &'a Budget) -> Self {
        Self { draft, random, limit: u64::MAX, has_dropped_any: false, level, budget, ticks: 0 }
    }

    pub fn spent(&self) -> u64 {
        self.ticks
    }

    pub fn is_over(&self) -> bool {
        self.ticks >= self.limit || self.budget.exhausted()
    }

    /// Accounts for work that takes so many ticks for each square.
    fn spend(&mut self, ticks: usize) {
        self.ticks += (ticks * self.draft.grid.n.pow(2)) as u64;
    }

    /// The layout itself if it has a solution, and otherwise one nearby that should.
    pub fn solvable(&mut self, layout: Layout) -> Layout {
        self.draft.lay(&layout);
        let mut listing = Listing::new(vec![], 0, MAX_TICKS_TO_LIST);
        listing.add(&self.draft.grid, self.draft.grid.position(self.draft.given));
        self.ticks += listing.ticks;
        if !listing.solutions.is_empty() {
            return layout;
        }
        let (layout, ticks) = self.draft.approach_solution(layout, &mut self.random, self.budget);
        self.ticks += ticks;
        layout
    }

    /// The first repair that is found from `start`, up to a distance of `farthest`.
    pub fn search(&mut self, start: Layout, width: usize, farthest: usize) -> Option<Repaired<W>> {
        self.has_dropped_any = false;
        let mut distance = Some(self.draft.distance(&start)).filter(|&distance| distance <= farthest)?;
        let (mut nodes, mut waiting) = (vec![self.judge(start, None, MANY)], BTreeMap::new());
        loop {
            for node in nodes {
                if let (0.0, [solution]) = (node.score, &node.solutions[..]) {
                    return Some(Repaired { solution: *solution, layout: node.layout, distance });
                } else if distance < farthest && !self.is_over() {
                    self.branch(Rc::new(node), distance, farthest, &mut waiting);
                }
            }
            let candidates;
            (distance, candidates) = waiting.pop_first().filter(|_| !self.is_over())?;
            // At the last distance, only a repair is of use.
            nodes = self.best_of(candidates, width, if distance == farthest { 0.5 } else { f64::INFINITY });
        }
    }

    fn branch(
        &mut self,
        parent: Rc<Node<W>>,
        distance: usize,
        farthest: usize,
        waiting: &mut BTreeMap<usize, Vec<Candidate<W>>>,
    ) {
        self.spend(400);
        for change in self.draft.moves(&parent.layout) {
            let next = self.draft.distance_after(&parent.layout, distance, change);
            if !(distance + 1..=farthest).contains(&next) {
                continue;
            }
            let promise = if parent.is_listed {
                self.ticks += (parent.solutions.len() * W) as u64;
                (spared(&parent.solutions, change).count().max(1) as f64).log2()
            } else if !parent.solutions.is_empty() && spared(&parent.solutions, change).next().is_none() {
                // The least abundant layouts have no solution, and on a large board no listing shows that.
                continue;
            } else {
                self.draft.lay(&parent.layout.after(change));
                MANY + self.abundance()
            };
            waiting.entry(next).or_default().push(Candidate { parent: parent.clone(), change, promise });
        }
    }

    /// The `width` best of the candidates whose score is below `cutoff`, or the first repair among them.
    fn best_of(&mut self, mut candidates: Vec<Candidate<W>>, width: usize, mut cutoff: f64) -> Vec<Node<W>> {
        self.random.shuffle(&mut candidates);
        candidates.sort_by(|a, b| a.promise.total_cmp(&b.promise));
        let (mut best, mut seen) = (Vec::<Node<W>>::new(), FxHashSet::default());
        for Candidate { parent, change, promise } in candidates {
            if promise >= cutoff || self.is_over() {
                break;
            }
            let layout = parent.layout.after(change);
            if !seen.insert(layout.clone()) {
                continue;
            }
            let node = self.judge(layout, Some((&parent, change)), cutoff);
            if node.score == 0.0 {
                return vec![node];
            } else if node.score < cutoff {
                best.insert(best.partition_point(|better| better.score <= node.score), node);
                best.truncate(width);
            }
            if best.len() == width {
                (cutoff, self.has_dropped_any) = (best[width - 1].score, true);
            }
        }
        best
    }

    /// Where its score is `cutoff` or more, the node may be left unfinished.
    fn judge(&mut self, layout: Layout, origin: Option<(&Node<W>, Move<W>)>, cutoff: f64) -> Node<W> {
        self.spend(4);
        self.draft.lay(&layout);
        let (grid, most) = (&self.draft.grid, MAX_LISTED.min(cutoff.exp2() as usize));
        let (start, mut listing) = (grid.position(self.draft.given), Listing::new(vec![], most, MAX_TICKS_TO_LIST));
        match origin.filter(|(parent, _)| parent.is_listed) {
            Some((parent, change)) => {
                listing.solutions.extend(spared(&parent.solutions, change));
                listing.add_through(grid, start, change.squares);
            }
            None => listing.add(grid, start),
        }
        self.ticks += listing.ticks;
        let (is_listed, mut solutions) = (!listing.is_given_up(), listing.solutions);
        if let Some((parent, change)) = origin.filter(|_| solutions.is_empty()) {
            solutions.extend(spared(&parent.solutions, change));
        }
        let score = match is_listed.then_some(solutions.len()) {
            None if cutoff < MANY => MANY,
            None => MANY + self.abundance(),
            // Losing every solution is no progress, and staying without one is less. The most abundant is nearest to having one.
            Some(0) => match origin.map_or(NONE, |(parent, _)| parent.score.floor() + 1.0).max(NONE) {
                score if score >= cutoff => score,
                score => score + 1.0 / (2.0 + self.abundance()),
            },
            Some(count) => (count as f64).log2() + self.misfit(count),
        };
        Node { layout, solutions, is_listed, score }
    }

    /// That of the layout that is laid, as a positive number.
    fn abundance(&mut self) -> f64 {
        self.spend(16 * ROUNDS);
        let abundance = self.draft.grid.abundance(&self.draft.grid.position(self.draft.given));
        if abundance > 1.0 { abundance } else { 1.0 / (2.0 - abundance) }
    }

    /// How far the layout that is laid is from the level: 0 if it has one solution, and that is its grade.
    fn misfit(&mut self, solutions: usize) -> f64 {
        let Some(level) = self.level else { return 0.0 };
        self.spend(200 * usize::from(self.draft.grid.stars).pow(2));
        let Draft { grid, given, .. } = &self.draft;
        // In rows, the free squares that the steps of a level leave.
        let left = |level: Level| grid.settle_at(&mut grid.position(*given), level) as f64 / grid.n as f64;
        let unsolved = if level == Level::Hard { 0.0 } else { left(level) };
        let resists = match level {
            Level::Medium => left(Level::Easy),
            Level::Hard => left(Level::Medium),
            _ => f64::INFINITY,
        };
        // Simpler steps stop at any rival solution, so for a lead they have to leave much more than that.
        match solutions == 1 && unsolved == 0.0 && resists > 0.0 {
            true => 0.0,
            false => 1.0 + unsolved + (AMPLE - resists).max(0.0),
        }
    }
}

fn spared<const W: usize>(solutions: &[BitSet<W>], change: Move<W>) -> impl Iterator<Item = BitSet<W>> {
    solutions.iter().copied().filter(move |&solution| (solution & change.squares).is_empty())
}
