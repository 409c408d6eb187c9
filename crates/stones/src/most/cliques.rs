//! A bound from weighted cliques, by linear programming.
//!
//! Relax the 0-1 model, and let all cells of an orbit hold the same fraction of a queen. Lines
//! alone give a weak bound, so each round looks for cliques of any form that hold more than one
//! queen (the corners of a cube with its centre are one) and adds them. The duals of the last round
//! are the weights. The checker, not the floating point, says what they prove.

use std::collections::BTreeMap;

use clarabel::algebra::CscMatrix;
use clarabel::solver::{DefaultSettings, DefaultSolver, IPSolver, NonnegativeConeT};
use fastrand::Rng;
use linefree_model::Cell;
use linefree_model::queens::{Clique, MostBound, MostProblem};
use linefree_run::engine::{Engine, Share, Standings};
use linefree_run::meter::{Meter, Turn};
use linefree_run::{Budget, Result};

use super::best::Best;
use super::grid::AttackGraph;

const MAX_CELLS: usize = 10_000;
const MAX_ORBITS: usize = 250;
const ROUNDS: usize = 40;
const TRIES_AN_ORBIT: usize = 150;
const SCALE: f64 = 1e5;
/// About the cost of growing one clique, and of one entry of the linear program.
const TICKS_A_TRY: usize = 2000;
const TICKS_AN_ENTRY: usize = 200;

pub(super) struct WeightedCliques<'a> {
    grid: &'a AttackGraph,
    cells: Vec<Cell>,
    orbit_of: Vec<usize>,
    orbits: Vec<Vec<usize>>,
    cliques: Vec<Vec<usize>>,
    /// How much of a queen each cell of an orbit holds.
    fractions: Vec<f64>,
    rounds_left: usize,
    rng: Rng,
}

impl Engine<Best<'_>> for WeightedCliques<'_> {
    /// Once a search has settled the box, it goes on for a certificate that can be checked.
    fn share(&self, best: &Best) -> Option<Share> {
        let is_wanted = !best.is_settled() || best.certificate == MostBound::Search;
        (is_wanted && self.rounds_left > 0).then_some(Share::Steady(50))
    }

    fn advance(&mut self, turn: Turn, best: &mut Best) -> Result<()> {
        let mut meter = turn.meter();
        while meter.running() && self.share(best).is_some() {
            self.rounds_left -= 1;
            match self.round(&mut meter) {
                Some(certificate) => best.offer_certificate(certificate),
                None => self.rounds_left = 0,
            }
        }
        Ok(())
    }
}

struct Solved {
    fractions: Vec<f64>,
    weights: Vec<f64>,
}

impl<'a> WeightedCliques<'a> {
    /// `None` if the box is too large.
    pub fn new(grid: &'a AttackGraph, seed: u64) -> Option<Self> {
        let cells: Vec<Cell> = (grid.volume <= MAX_CELLS).then(|| grid.shape().cells().collect())?;
        let mut by_key: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for (index, cell) in cells.iter().enumerate() {
            by_key.entry(grid.problem.orbit(cell)).or_default().push(index);
        }
        let orbits: Vec<Vec<usize>> = by_key.into_values().collect();
        let mut orbit_of = vec![0; grid.volume];
        for (orbit, members) in orbits.iter().enumerate() {
            members.iter().for_each(|&cell| orbit_of[cell] = orbit);
        }
        let (fractions, rng) = (vec![1.1; orbits.len()], Rng::with_seed(seed));
        let program = Self { grid, cells, orbit_of, orbits, cliques: vec![], fractions, rounds_left: ROUNDS, rng };
        (program.orbits.len() <= MAX_ORBITS).then_some(program)
    }

    /// A better certificate, unless no clique is overfull or the budget ends.
    fn round(&mut self, meter: &mut Meter) -> Option<MostBound> {
        let (known, mut rng) = (self.cliques.len(), self.rng.clone());
        for orbit in (0..self.orbits.len()).take_while(|_| !meter.budget.exhausted()) {
            self.cliques.extend(self.overfull_clique(orbit, &mut rng));
        }
        self.rng = rng;
        let (cliques, orbits) = (self.cliques.len(), self.orbits.len());
        meter.spend(orbits * (TICKS_A_TRY * TRIES_AN_ORBIT + TICKS_AN_ENTRY * cliques));
        let solved = (cliques > known && !meter.budget.exhausted()).then(|| self.solve(meter.budget))??;
        self.fractions = solved.fractions;
        Some(self.certificate(&solved.weights))
    }

    /// The fullest of some random maximal cliques through a cell of `orbit`, if it holds more than one queen.
    fn overfull_clique(&self, orbit: usize, rng: &mut Rng) -> Option<Vec<usize>> {
        let first = self.orbits[orbit][0];
        let neighbours = self.grid.neighbours(first);
        let fraction = |cell: usize| self.fractions[self.orbit_of[cell]];
        let grow = |_| {
            let (mut clique, mut candidates) = (vec![first], neighbours.clone());
            while !candidates.is_empty() {
                let [a, b] = [(); 2].map(|()| candidates[rng.usize(..candidates.len())]);
                let next = if fraction(a) > fraction(b) { a } else { b };
                candidates.retain(|&other| MostProblem::attack(&self.cells[next], &self.cells[other]));
                clique.push(next);
            }
            (clique.iter().map(|&cell| fraction(cell)).sum::<f64>(), clique)
        };
        let (held, clique) = (0..TRIES_AN_ORBIT).map(grow).max_by(|a, b| a.0.total_cmp(&b.0))?;
        (held > 1.001).then_some(clique)
    }

    fn solve(&self, budget: &Budget) -> Option<Solved> {
        let (cliques, orbits) = (self.cliques.len(), self.orbits.len());
        let mut rows = vec![vec![0.0; orbits]; cliques + orbits];
        for (row, clique) in rows.iter_mut().zip(&self.cliques) {
            clique.iter().for_each(|&cell| row[self.orbit_of[cell]] += 1.0);
        }
        (0..orbits).for_each(|orbit| rows[cliques + orbit][orbit] = -1.0);
        let limits: Vec<f64> = (0..rows.len()).map(|row| f64::from(row < cliques)).collect();
        let costs: Vec<f64> = self.orbits.iter().map(|orbit| -(orbit.len() as f64)).collect();
        let time_limit = budget.time_left().map_or(f64::INFINITY, |left| left.as_secs_f64());
        let settings = DefaultSettings { verbose: false, time_limit, ..Default::default() };
        let (linear, cones) = (CscMatrix::zeros((orbits, orbits)), [NonnegativeConeT(rows.len())]);
        let mut solver =
            DefaultSolver::new(&linear, &costs, &CscMatrix::from(&rows), &limits, &cones, settings).ok()?;
        solver.solve();
        Some(Solved { fractions: solver.solution.x, weights: solver.solution.z })
    }

    /// Rounds the weights, and takes as the scale whatever cover they then give.
    fn certificate(&self, weights: &[f64]) -> MostBound {
        let mut cover = vec![0; self.orbits.len()];
        let mut cliques = vec![];
        for (cells, weight) in self.cliques.iter().zip(weights) {
            let weight = (weight * SCALE).round() as u32;
            if weight > 0 {
                cells.iter().for_each(|&cell| cover[self.orbit_of[cell]] += u64::from(weight));
                let mut cells: Vec<Cell> = cells.iter().map(|&cell| self.cells[cell].clone()).collect();
                cells.sort_unstable();
                cliques.push(Clique { weight, cells });
            }
        }
        let least = cover.iter().zip(&self.orbits).map(|(cover, orbit)| cover / orbit.len() as u64).min();
        MostBound::Cliques { scale: least.unwrap_or(0) as u32, cliques }
    }
}
