//! The cover as clauses, for the SAT solver BatSat.
//!
//! Backtracking forgets why a branch failed, so a contradiction in one corner of a large board is
//! found again under every choice made elsewhere. A solver that learns clauses finds it once.

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};
use fastrand::Rng;
use linefree_cover::Clauses;
use linefree_run::Budget;

use super::cover::Cover;

/// When the solver must pause.
struct Limits {
    budget: Budget,
    conflicts_left: u64,
}

impl Callbacks for Limits {
    /// Each conflict teaches one clause.
    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        if matches!(kind, ClauseKind::Learnt) {
            self.conflicts_left = self.conflicts_left.saturating_sub(1);
        }
    }

    fn stop(&self) -> bool {
        self.conflicts_left == 0 || self.budget.exhausted()
    }
}

/// The first variables of the solver are the squares of the cover.
pub(super) struct Sat {
    solver: Solver<Limits>,
    squares: u32,
}

impl Sat {
    pub fn new(cover: &Cover, budget: Budget) -> Self {
        let options = SolverOpts {
            // Early restarts and a short memory suit boards, whose conflicts are local.
            restart_first: 20,
            var_decay: 0.9,
            // A seed shuffles the order in which squares are first tried.
            rnd_init_act: budget.seed() != 0,
            random_seed: Rng::with_seed(budget.seed()).i32(1..i32::MAX).into(),
            ..SolverOpts::default()
        };
        let mut solver = Solver::new(options, Limits { budget, conflicts_left: 0 });
        let squares = cover.squares.len() as u32;
        let mut buffer = vec![];
        let emit = |clause: &[i32]| {
            buffer.clear();
            buffer.extend(
                clause.iter().map(|signed| Lit::new(solver.var_of_int(signed.unsigned_abs() - 1), *signed > 0)),
            );
            solver.add_clause_reuse(&mut buffer);
        };
        let mut clauses = Clauses { variables: squares as i32, emit };
        for (number, line) in cover.lines.iter().enumerate() {
            let literals: Vec<i32> = line.iter().map(|&square| square as i32 + 1).collect();
            if number < cover.exact() {
                clauses.exactly(&literals, cover.demand(number));
            } else {
                clauses.at_most(&literals, cover.demand(number));
            }
        }
        Self { solver, squares }
    }

    /// Rules out the solution with these squares.
    pub fn exclude(&mut self, squares: &[u32]) {
        let mut clause = squares.iter().map(|&square| Lit::new(self.solver.var_of_int(square), false)).collect();
        self.solver.add_clause_reuse(&mut clause);
    }

    /// Searches on for so many conflicts. An answer is the squares of a solution, or that there is none.
    pub fn run(&mut self, conflicts: u64) -> Option<Option<Vec<u32>>> {
        self.solver.cb_mut().conflicts_left = conflicts;
        let is_solvable = self.solver.solve_limited(&[]);
        if is_solvable == lbool::TRUE {
            let values = (0..self.squares).zip(self.solver.get_model());
            Some(Some(values.filter(|&(_, &value)| value == lbool::TRUE).map(|(square, _)| square).collect()))
        } else if is_solvable == lbool::FALSE {
            Some(None)
        } else {
            None
        }
    }
}
