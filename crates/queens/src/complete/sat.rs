//! The cover as clauses, for CaDiCaL.
//!
//! Backtracking forgets why a branch failed, so a contradiction in one corner of a large board is
//! found again under every choice made elsewhere. A solver that learns clauses finds it once.

use cadical_sys::{CaDiCal, Status, Terminator};
use fastrand::Rng;
use linefree_cover::Clauses;
use linefree_run::{Budget, Result};

use super::cover::Cover;

struct Deadline(Budget);

impl Terminator for Deadline {
    fn terminated(&mut self) -> bool {
        self.0.exhausted()
    }
}

pub(super) struct Sat {
    solver: CaDiCal,
    squares: u32,
}

impl Sat {
    pub fn ensure_built() -> Result<()> {
        Ok(())
    }

    pub fn new(cover: &Cover, budget: Budget) -> Result<Self> {
        let mut solver = CaDiCal::new();
        // With `factor` on, variables would have to be declared before their clauses are known.
        solver.set("factor", 0);
        let seed = budget.seed();
        solver.set("seed", (seed % 2_000_000_000) as i32);
        solver.connect_terminator(Deadline(budget));
        let squares = cover.squares.len() as u32;
        let emit = |clause: &[i32]| clause.iter().chain(&[0]).for_each(|&literal| solver.add(literal));
        let mut clauses = Clauses { variables: squares as i32, emit };
        for (number, line) in cover.lines.iter().enumerate() {
            let literals: Vec<i32> = line.iter().map(|&square| square as i32 + 1).collect();
            clauses.at_most(&literals, cover.demand(number));
            if number < cover.exact() {
                clauses.at_least(&literals, cover.demand(number));
            }
        }
        // The solver's own seed seldom changes its first answer.
        if seed != 0 {
            let mut random = Rng::with_seed(seed);
            (1..=squares as i32).for_each(|square| solver.phase(if random.bool() { square } else { -square }));
        }
        Ok(Self { solver, squares })
    }

    /// Rules out the solution with these squares.
    pub fn exclude(&mut self, squares: &[u32]) {
        squares.iter().map(|&square| -(square as i32 + 1)).chain([0]).for_each(|literal| self.solver.add(literal));
    }

    /// Searches on for so many conflicts. An answer is the squares of a solution, or that there is none.
    pub fn run(&mut self, conflicts: i32) -> Option<Option<Vec<u32>>> {
        self.solver.limit("conflicts", conflicts);
        match self.solver.solve() {
            Status::SATISFIABLE => {
                Some(Some((0..self.squares).filter(|&square| self.solver.val(square as i32 + 1) > 0).collect()))
            }
            Status::UNSATISFIABLE => Some(None),
            Status::UNKNOWN => None,
        }
    }
}
