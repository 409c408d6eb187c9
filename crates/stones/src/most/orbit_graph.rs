//! One run of tabu search for a board, among those with a chosen symmetry.
//!
//! A symmetric board is a union of orbits, so the search runs on a far smaller graph, whose
//! vertices are the orbits that do not attack themselves, each weighing its number of cells. A move
//! brings in the orbit that gains most after driving out those that it attacks, and these may not
//! return for a few moves. With no symmetry, every cell is an orbit.

use fastrand::Rng;
use linefree_folds::groups::random_mirror;
use linefree_model::Orbits;
use linefree_run::Budget;

use super::grid::AttackGraph;

/// Sinks the gain of an orbit that is chosen or tabu below that of any other.
const BARRED: i16 = 2 * MAX_QUEENS as i16;
/// The most queens on a board that is searched, so that gains fit in 16 bits.
pub(super) const MAX_QUEENS: usize = 10_000;
const LONGEST_TABU: usize = 16;

/// A symmetry of the box, as the image of each cell.
pub(super) type Permutation = Vec<u32>;

pub(super) fn random_symmetry(grid: &AttackGraph, rng: &mut Rng) -> Permutation {
    random_mirror(grid.shape().sides(), rng).images(grid.shape()).expect("it is a mirror of this box")
}

pub(super) struct OrbitGraph {
    cells: Vec<Vec<usize>>,
    rivals: Vec<Vec<u32>>,
}

impl OrbitGraph {
    /// The orbits under the group that `generators` span, or `None` if the budget ends first.
    pub fn new(grid: &AttackGraph, generators: &[Permutation], budget: &Budget) -> Option<Self> {
        let orbits = Orbits::new(grid.volume, generators);
        // Those that attack themselves get no number.
        let (mut numbers, mut rivals) = (vec![None; orbits.firsts.len()], vec![]);
        for (orbit, &first) in (0..).zip(&orbits.firsts) {
            let attacked: Vec<u32> =
                grid.neighbours(first as usize).into_iter().map(|cell| orbits.orbit_of[cell]).collect();
            if !attacked.contains(&orbit) {
                numbers[orbit as usize] = Some(rivals.len() as u32);
                rivals.push(attacked);
            }
            if budget.exhausted() {
                return None;
            }
        }
        let mut cells = vec![vec![]; rivals.len()];
        for (cell, &orbit) in orbits.orbit_of.iter().enumerate() {
            numbers[orbit as usize].iter().for_each(|&number| cells[number as usize].push(cell));
        }
        let mut last_seen_from = vec![usize::MAX; cells.len()];
        for (orbit, attacked) in rivals.iter_mut().enumerate() {
            attacked.retain_mut(|rival| {
                let Some(number) = numbers[*rival as usize] else { return false };
                *rival = number;
                std::mem::replace(&mut last_seen_from[number as usize], orbit) != orbit
            });
        }
        Some(Self { cells, rivals })
    }

    /// The best board met in `moves` moves from `start`, which names orbits that do not attack each other.
    pub fn search(&self, start: &[usize], moves: usize, rng: &mut Rng, budget: &Budget) -> Vec<usize> {
        let gains = self.cells.iter().map(|orbit| orbit.len() as i16).collect();
        let mut walk = Walk { orbits: self, gains, chosen: vec![false; self.cells.len()], weight: 0 };
        start.iter().for_each(|&orbit| walk.flip(orbit));
        let mut best = (walk.weight, walk.chosen.clone());
        let mut releases: [Vec<usize>; LONGEST_TABU] = Default::default();
        let tenure = rng.usize(3..LONGEST_TABU);
        for now in 0..moves {
            if now % 256 == 0 && budget.exhausted() {
                break;
            }
            releases[now % LONGEST_TABU].drain(..).for_each(|orbit| walk.gains[orbit] += BARRED);
            let Some(newcomer) = walk.pick(rng) else { continue };
            if walk.gains[newcomer] < self.cells[newcomer].len() as i16 {
                for rival in self.rivals[newcomer].iter().map(|&rival| rival as usize) {
                    if walk.chosen[rival] {
                        walk.flip(rival);
                        walk.gains[rival] -= BARRED;
                        releases[(now + rng.usize(2..=tenure)) % LONGEST_TABU].push(rival);
                    }
                }
            }
            walk.flip(newcomer);
            if walk.weight > best.0 {
                best = (walk.weight, walk.chosen.clone());
            }
        }
        self.cells.iter().zip(best.1).filter(|(_, chosen)| *chosen).flat_map(|(orbit, _)| orbit.clone()).collect()
    }
}

struct Walk<'a> {
    orbits: &'a OrbitGraph,
    /// An orbit's weight, less that of the chosen orbits that it attacks.
    gains: Vec<i16>,
    chosen: Vec<bool>,
    weight: i16,
}

impl Walk<'_> {
    fn flip(&mut self, orbit: usize) {
        self.chosen[orbit] ^= true;
        let sign = if self.chosen[orbit] { 1 } else { -1 };
        let weight = sign * self.orbits.cells[orbit].len() as i16;
        self.weight += weight;
        self.gains[orbit] -= sign * BARRED;
        for &rival in &self.orbits.rivals[orbit] {
            self.gains[rival as usize] = self.gains[rival as usize].wrapping_sub(weight);
        }
    }

    /// An orbit of the highest gain or, now and then, any orbit that is not barred.
    fn pick(&self, rng: &mut Rng) -> Option<usize> {
        let highest = self.gains.iter().copied().max()?;
        let enough = if rng.u8(..) == 0 { -(MAX_QUEENS as i16) } else { highest };
        let (before, after) = self.gains.split_at(rng.usize(..self.gains.len()));
        let find = |gains: &[i16]| gains.iter().position(|&gain| gain >= enough);
        let found = find(after).map(|at| before.len() + at).or_else(|| find(before))?;
        (self.gains[found] > -(MAX_QUEENS as i16)).then_some(found)
    }
}
