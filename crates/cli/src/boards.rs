//! The boards of queens that a command works through. A bad entry of a file is named, and the others are answered.

use std::ops::Deref;

use linefree::queens::QueensProblem;

use crate::exit::{Exit, Failure, Outcome};
use crate::reading;

/// At least one.
pub struct Boards {
    problems: Vec<QueensProblem>,
    /// The number of each in its file, from 1, and how many entries that has.
    numbers: Vec<usize>,
    entries: usize,
}

impl Deref for Boards {
    type Target = [QueensProblem];

    fn deref(&self) -> &Self::Target {
        &self.problems
    }
}

impl Boards {
    /// Prints the errors.
    pub fn new(entries: Vec<linefree::Result<QueensProblem>>) -> Self {
        let mut boards = Self { problems: vec![], numbers: vec![], entries: entries.len() };
        for (number, entry) in (1..).zip(entries) {
            match entry {
                Ok(problem) => {
                    boards.problems.push(problem);
                    boards.numbers.push(number);
                }
                Err(error) => _ = Failure::from(error).explain(),
            }
        }
        boards
    }

    /// Refuses the options that are about one board, if there are several.
    pub fn refuse_if_several(&self, options: &[(&str, bool)]) -> Outcome<()> {
        reading::refuse_for_several(self.entries, options)
    }

    /// What goes before a remark on the board at this index: its number, if there are several.
    pub fn numbering(&self, index: usize) -> String {
        reading::numbering(self.numbers[index], self.entries)
    }

    /// The blank lines before the answer for the board at this index. A bad entry has an answer of no lines.
    pub fn gaps_before(&self, index: usize) -> usize {
        self.numbers[index] - index.checked_sub(1).map_or(1, |before| self.numbers[before])
    }

    /// How the command ends, once the good entries are answered.
    pub fn ending(&self, exit: Exit) -> Exit {
        if self.problems.len() < self.entries { Exit::BadInput } else { exit }
    }
}
