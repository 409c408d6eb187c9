//! The classic generator: the search of [`super::search`], paused at each solution.
//!
//! A symmetry class is represented by its least board, so classes need no memory of earlier
//! boards, and a list of them resumes like any other.

use linefree_model::queens::Placement;
use linefree_run::{Budget, Error, Result};

use super::MAX_LISTED_SIDE;
use super::search::{Move, Search};

/// A millisecond's work or less.
const MOVES_BETWEEN_LOOKS: u32 = 1 << 16;

/// Every way to place `n` queens on the empty board, lazily, in lexicographic order. `n` is from 1 to 64.
///
/// ```
/// # use linefree_queens::solutions;
/// let mut boards = solutions(8)?;
/// let first = boards.next().unwrap();
/// assert_eq!(first.to_string(), "1 5 8 6 3 7 2 4");
/// assert_eq!(boards.count(), 91);
///
/// assert_eq!(solutions(8)?.after(&first)?.unique().count(), 11);
/// # Ok::<(), linefree_run::Error>(())
/// ```
pub fn solutions(n: usize) -> Result<Solutions> {
    Ok(Solutions { search: Search::new(n)?, unique: false, budget: None, stopped: false, moves: 0 })
}

/// The iterator that [`solutions`] returns. It holds one stack of n rows.
#[derive(Clone, Debug)]
pub struct Solutions {
    search: Search,
    unique: bool,
    budget: Option<Budget>,
    stopped: bool,
    moves: u32,
}

impl Solutions {
    /// Goes on from just after `solution`, with no search for what came before it.
    pub fn after(mut self, solution: &Placement) -> Result<Self> {
        let (n, columns) = (self.search.n(), solution.columns());
        let refuse = |cause: String| Error::Invalid(format!("the list resumes only after a solution: {cause}"));
        if columns.len() != n {
            return Err(refuse(format!("this one has {} queens, not {n}", columns.len())));
        }
        self.search = Search::new(n)?;
        if let Some(row) = columns.iter().position(|&column| self.search.skip_to(column).is_none()) {
            let fault = if columns[row] as usize >= n { "off the board" } else { "attacked from above" };
            return Err(refuse(format!("the queen in row {} is {fault}", row + 1)));
        }
        Ok(self)
    }

    /// Yields only the least board of each class under rotation and reflection.
    pub fn unique(mut self) -> Self {
        self.unique = true;
        self
    }

    /// Ends the list early when `budget` runs out. A new budget takes the search up where it stopped.
    pub fn with_budget(mut self, budget: Budget) -> Self {
        (self.budget, self.stopped) = (Some(budget), false);
        self
    }

    /// Whether the list ended because the budget ran out, so that there may be more solutions.
    pub fn stopped(&self) -> bool {
        self.stopped
    }

    /// Whether the mirror image of every board still to come is less than that board.
    fn past_the_middle(&self) -> bool {
        self.search.columns().next().is_some_and(|top| 2 * top as usize >= self.search.n())
    }
}

impl Iterator for Solutions {
    type Item = Placement;

    fn next(&mut self) -> Option<Placement> {
        let last_row = self.search.n() - 1;
        let solves = |made| matches!(made, Move::Place { row, .. } if row == last_row);
        while !(self.stopped || self.unique && self.past_the_middle()) {
            if self.moves >= MOVES_BETWEEN_LOOKS {
                self.moves = 0;
                self.stopped = self.budget.as_ref().is_some_and(Budget::exhausted);
                continue;
            }
            let mut moves = self.moves;
            let made = self.search.run(|made| {
                moves += 1;
                solves(made) || moves >= MOVES_BETWEEN_LOOKS
            })?;
            self.moves = moves;
            if solves(made) {
                let columns: Vec<u32> = self.search.columns().collect();
                if !self.unique || is_least_image(&columns) {
                    return Some(Placement::new(columns));
                }
            }
        }
        None
    }
}

fn is_least_image(columns: &[u32]) -> bool {
    let last = columns.len() as u32 - 1;
    let mut transposed = [0; MAX_LISTED_SIDE];
    for (row, &column) in (0..).zip(columns) {
        transposed[column as usize] = row;
    }
    let original = || columns.iter().copied();
    [columns, &transposed[..columns.len()]].into_iter().all(|image| {
        let (plain, mirrored) = (image.iter().copied(), image.iter().map(|column| last - column));
        original().le(plain.clone())
            && original().le(plain.rev())
            && original().le(mirrored.clone())
            && original().le(mirrored.rev())
    })
}
