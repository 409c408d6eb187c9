//! Backtracking row by row on three bit masks.
//!
//! Bit c of a mask stands for column c of the row being filled. One mask holds the columns in use,
//! and two hold the diagonals, which shift by one place from each row to the next. Trying the free
//! columns from the lowest bit up visits the boards in lexicographic order. The stack is explicit,
//! so the search can pause after any move: the list pauses at solutions, the trace at every move.

use linefree_run::{Error, Result};

use super::MAX_LISTED_SIDE;

/// The squares of one row that the queens above it attack. Bit c stands for column c.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Masks {
    /// Attacked from straight above.
    pub columns: u64,
    /// Attacked along a diagonal that runs down to the right.
    pub down_right: u64,
    /// Attacked along a diagonal that runs down to the left.
    pub down_left: u64,
}

impl Masks {
    /// The masks of the next row, once this row has a queen on the column `bit`.
    fn below(self, bit: u64) -> Self {
        Self {
            columns: self.columns | bit,
            down_right: (self.down_right | bit) << 1,
            down_left: (self.down_left | bit) >> 1,
        }
    }

    /// The squares that are attacked in any way.
    pub fn attacked(self) -> u64 {
        self.columns | self.down_right | self.down_left
    }
}

/// What the search just did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Move {
    Place { row: usize, column: u32 },
    Lift { row: usize, column: u32 },
}

#[derive(Clone, Copy, Debug, Default)]
struct Row {
    masks: Masks,
    untried: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Search {
    board: u64,
    /// The rows that hold a queen. The lowest untried bit of each is that queen.
    above: Vec<Row>,
    depth: usize,
    current: Row,
}

impl Search {
    pub fn new(n: usize) -> Result<Self> {
        if !(1..=MAX_LISTED_SIDE).contains(&n) {
            return Err(Error::out_of_range(
                n,
                format!("the search on bit masks takes n from 1 to {MAX_LISTED_SIDE}, not {n}"),
            ));
        }
        let board = u64::MAX >> (64 - n);
        let current = Row { masks: Masks::default(), untried: board };
        Ok(Self { board, above: vec![Row::default(); n], depth: 0, current })
    }

    /// Skips to `column` of the row being filled and places a queen there, unless it is attacked or off the board.
    pub fn skip_to(&mut self, column: u32) -> Option<Move> {
        let bit = 1_u64.checked_shl(column).filter(|bit| self.current.untried & bit != 0)?;
        self.current.untried &= !(bit - 1);
        self.run(|_| true)
    }

    pub fn n(&self) -> usize {
        self.above.len()
    }

    /// The number of queens on the board, which is the row being filled.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The masks of the row being filled.
    pub fn masks(&self) -> Masks {
        Masks { down_right: self.current.masks.down_right & self.board, ..self.current.masks }
    }

    /// The columns of the queens on the board, top row first.
    pub fn columns(&self) -> impl Iterator<Item = u32> + '_ {
        self.above[..self.depth].iter().map(|row| row.untried.trailing_zeros())
    }

    /// Moves until `pause` asks for it, and returns that move. `None` means that the search is over.
    #[inline]
    pub fn run(&mut self, mut pause: impl FnMut(Move) -> bool) -> Option<Move> {
        let (mut depth, mut current) = (self.depth, self.current);
        let last = loop {
            let made = if current.untried != 0 {
                let column = current.untried.trailing_zeros();
                self.above[depth] = current;
                let masks = current.masks.below(1 << column);
                current = Row { masks, untried: self.board & !masks.attacked() };
                depth += 1;
                Move::Place { row: depth - 1, column }
            } else if depth > 0 {
                depth -= 1;
                current = self.above[depth];
                let column = current.untried.trailing_zeros();
                current.untried &= current.untried - 1;
                Move::Lift { row: depth, column }
            } else {
                break None;
            };
            if pause(made) {
                break Some(made);
            }
        };
        (self.depth, self.current) = (depth, current);
        last
    }
}
