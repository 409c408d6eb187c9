//! Lists of columns, one for each row.
//!
//! Such a list does not say what it counts from. A 0 shows that it counts from 0 and an n that it
//! counts from 1; with neither or both, the user has to say.

use linefree_model::queens::{QueensProblem, Square};

use super::{Puzzle, ReadOptions, Source};
use crate::Result;

/// Whether a word marks a row with no queen.
pub(super) fn is_gap(word: &str) -> bool {
    matches!(word, "" | "." | "_" | "?" | "-" | "*" | "-1" | "null" | "None")
}

/// What the lists of a file show about their base.
#[derive(Default)]
pub(super) struct Evidence<'a> {
    first: Option<&'a str>,
    length: usize,
    zero: bool,
    several_zeros: bool,
    side: bool,
}

impl<'a> Evidence<'a> {
    pub fn add(&mut self, source: &Source, list: &[&'a str]) -> Result<()> {
        let &start = list.first().ok_or_else(|| source.error("a list of columns is empty"))?;
        if self.first.is_none() {
            (self.first, self.length) = (Some(start), list.len());
        } else if list.len() != self.length {
            let cause = format!("this list has {} columns, and the first has {}", list.len(), self.length);
            return Err(source.error_at(start, cause));
        }
        let mut zeros = 0;
        for word in list.iter().filter(|word| !is_gap(word)) {
            let (number, n) = (source.integer(word)?, list.len() as i64);
            if !(0..=n).contains(&number) {
                let cause = format!("column {number} is outside a board of {n}, the length of this list");
                return Err(source.error_at(word, cause));
            }
            zeros += usize::from(number == 0);
            self.side |= number == n;
        }
        self.zero |= zeros > 0;
        self.several_zeros |= zeros > 1;
        Ok(())
    }

    pub fn base(&self, source: &Source, options: &ReadOptions) -> Result<u32> {
        // In a board to be completed, several zeros are more likely open rows than a clash.
        let open_rows = self.several_zeros && options.puzzle == Some(Puzzle::Queens);
        let doubt = match (options.base, self.zero, self.side) {
            (Some(base), ..) => return Ok(base),
            (None, true, false) if !open_rows => return Ok(0),
            (None, false, true) => return Ok(1),
            (None, true, false) => "0 may be the first column or mark an open row".into(),
            (None, true, true) => format!("it holds both 0 and {}", self.length),
            (None, false, false) => format!("it holds neither 0 nor {}", self.length),
        };
        let advice = "give --base 0, or --base 1, under which 0 marks an open row";
        let cause = format!("cannot tell whether this list counts columns from 0 or from 1, as {doubt}; {advice}");
        Err(source.error_at(self.first.unwrap_or(""), cause))
    }
}

pub(super) fn board(source: &Source, list: &[&str], base: u32) -> Result<QueensProblem> {
    let mut problem = QueensProblem::new(list.len())?;
    for (row, word) in (0..).zip(list) {
        if !(is_gap(word) || base == 1 && source.integer(word)? == 0) {
            problem.queens.push(Square { row, column: source.index("column", word, list.len(), base)? });
        }
    }
    Ok(problem)
}
