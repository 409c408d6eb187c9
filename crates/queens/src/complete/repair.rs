//! Local repair, for boards with room to spare.
//!
//! The open rows share out the open columns, so only diagonals can clash. A greedy start leaves
//! few clashes, however large the board. A queen in trouble then swaps columns with a random
//! other, and the swap stays unless it makes things worse (or, seldom, even then). Every clash
//! involves a queen on the list of suspects, so an empty list means a solution. This can find a
//! solution, but never show that there is none.

use fastrand::Rng;
use linefree_model::queens::{Placement, Square};

use super::open::{OpenBoard, fill};

/// How many columns the greedy start tries in each row.
const GREEDY_TRIES: usize = 64;

pub(super) struct Repair<'a> {
    board: &'a OpenBoard<'a>,
    /// The column of each open row. The first `started` rows have their queens on the board.
    columns: Vec<u32>,
    started: usize,
    /// The number of those queens on each diagonal.
    loads: Vec<u32>,
    suspects: Vec<u32>,
    suspected: Vec<bool>,
    random: Rng,
}

impl<'a> Repair<'a> {
    pub fn new(board: &'a OpenBoard<'a>, seed: u64) -> Self {
        let (columns, loads) = (board.columns.clone(), vec![0; 4 * board.problem.n]);
        let suspected = vec![false; columns.len()];
        Self { board, columns, started: 0, loads, suspects: vec![], suspected, random: Rng::with_seed(seed) }
    }

    fn square(&self, queen: usize) -> Square {
        Square { row: self.board.rows[queen], column: self.columns[queen] }
    }

    /// The trouble that a queen would be in, if she is off the board.
    fn cost(&self, queen: usize) -> u32 {
        let square = self.square(queen);
        let [sum, difference] = self.board.diagonals(square);
        self.loads[sum] + self.loads[difference] + u32::from(!self.board.is_free(square))
    }

    fn put(&mut self, queen: usize) -> u32 {
        let cost = self.cost(queen);
        self.board.diagonals(self.square(queen)).into_iter().for_each(|diagonal| self.loads[diagonal] += 1);
        cost
    }

    fn lift(&mut self, queen: usize) -> u32 {
        self.board.diagonals(self.square(queen)).into_iter().for_each(|diagonal| self.loads[diagonal] -= 1);
        self.cost(queen)
    }

    fn suspect(&mut self, queen: usize) {
        if !std::mem::replace(&mut self.suspected[queen], true) {
            self.suspects.push(queen as u32);
        }
    }

    /// Goes on for so many steps, and returns a solution if it has one.
    pub fn run(&mut self, steps: u64) -> Option<Placement> {
        for _ in 0..steps {
            if self.started < self.columns.len() {
                self.start_row();
            } else if self.suspects.is_empty() {
                return Some(fill(self.board.problem, (0..self.started).map(|queen| self.square(queen))));
            } else {
                self.mend();
            }
        }
        None
    }

    fn start_row(&mut self) {
        let queen = self.started;
        for _ in 0..GREEDY_TRIES {
            let other = self.random.usize(queen..self.columns.len());
            self.columns.swap(queen, other);
            if self.cost(queen) == 0 {
                break;
            }
        }
        if self.put(queen) > 0 {
            self.suspect(queen);
        }
        self.started += 1;
    }

    fn mend(&mut self) {
        let at = self.random.usize(..self.suspects.len());
        let (queen, other) = (self.suspects[at] as usize, self.random.usize(..self.columns.len()));
        // A queen on the board adds one to each of her two diagonals.
        if self.cost(queen) == 2 {
            self.suspected[self.suspects.swap_remove(at) as usize] = false;
            return;
        } else if other == queen {
            return;
        }
        let before = self.lift(queen) + self.lift(other);
        self.columns.swap(queen, other);
        let after = self.put(queen) + self.put(other);
        // A rare swap stays whatever it costs, so that no board is a trap for long.
        if after <= before || self.random.usize(..16 * self.columns.len()) == 0 {
            return self.suspect(other);
        }
        self.lift(queen);
        self.lift(other);
        self.columns.swap(queen, other);
        self.put(queen);
        self.put(other);
    }
}
