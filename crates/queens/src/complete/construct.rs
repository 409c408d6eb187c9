//! Solutions that need no search.
//!
//! A queen a knight's move from the one above, wrapping round once, solves every board whose side
//! is not 2 or 3 mod 6; for those two, a few queens change places. On a torus whose side shares no
//! factor with 6, so does any progression whose step s has s - 1, s and s + 1 coprime to the side.

use fastrand::Rng;
use linefree_model::queens::{Placement, QueensProblem};

/// How many steps are tried against the constraints of a torus.
const MAX_STEPS: u64 = 64;

/// A solution of the empty board of side `n`, which must not be 2 or 3.
pub(super) fn staircase(n: usize) -> Placement {
    let from = |first: u32| (first..n as u32).step_by(2);
    let mut columns = Vec::with_capacity(n);
    match n % 6 {
        2 => columns.extend(from(1).chain([2, 0]).chain(from(6)).chain([4])),
        3 => columns.extend(from(3).chain([1]).chain(from(4)).chain([0, 2])),
        _ => columns.extend(from(1).chain(from(0))),
    }
    Placement::new(columns)
}

/// A progression through the first given queen that happens to solve a torus. A `seed` other than 0 chooses among them.
pub(super) fn progression(problem: &QueensProblem, seed: u64) -> Option<Placement> {
    let (n, mut random) = (problem.n as u64, Rng::with_seed(seed));
    let corner = (0, if seed == 0 { 0 } else { random.u64(..n) });
    let (row, column) = problem.queens.first().map_or(corner, |queen| (queen.row.into(), queen.column.into()));
    let board = |step: u64| (0..n).map(|at| ((column + (at + n - row) * step) % n) as u32).collect();
    // On a huge torus each try takes a while, and the time limit has to hold.
    let tries = (10_000_000 / n).clamp(1, MAX_STEPS);
    // The steps of a seed come first, and the usual ones after them.
    let drawn = (0..if seed == 0 { 0 } else { tries }).map(|_| random.u64(..n));
    drawn.chain(2..2 + tries).map(|step| Placement::new(board(step))).find(|board| problem.check(board).is_ok())
}
