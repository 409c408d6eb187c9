//! The options that settle how a file is read, for either puzzle.

use clap::Arg;
use linefree::queens::QueensProblem;
use linefree::read::ReadOptions;

use crate::exit::{Outcome, refuse, refuse_options};
use crate::flags::{Flags, Offer};
use crate::output::remark;

/// The flags for reading, of which `How` picks those of a puzzle.
pub type Reading<How> = Flags<ReadOptions, How>;

pub struct OfEither;
pub struct OfQueens;
pub struct OfStones;

impl Offer for OfEither {
    fn offer(keyword: &str, flag: Arg) -> Option<Arg> {
        Some(match keyword {
            "base" => flag.value_parser(clap::value_parser!(u32).range(0..=1)),
            "stars" => flag.value_parser(stars),
            "symbols" => flag.allow_hyphen_values(true),
            _ => flag,
        })
    }
}

impl Offer for OfQueens {
    fn offer(keyword: &str, flag: Arg) -> Option<Arg> {
        OfEither::offer(keyword, flag).filter(|_| !["puzzle", "size"].contains(&keyword))
    }
}

impl Offer for OfStones {
    fn offer(keyword: &str, flag: Arg) -> Option<Arg> {
        OfEither::offer(keyword, flag).filter(|_| !["puzzle", "diagonals", "stars"].contains(&keyword))
    }
}

pub fn stars(text: &str) -> Result<usize, String> {
    let stars = text.trim().parse().ok().filter(|stars| (1..=QueensProblem::MAX_STARS).contains(stars));
    stars.ok_or_else(|| format!("a row has from 1 to {} stars", QueensProblem::MAX_STARS))
}

impl<How> Reading<How> {
    /// Refuses the flags that are about a file, and not about its board.
    pub fn refuse_for_size(&self) -> Outcome<()> {
        let mut of_files = self.given();
        of_files.retain(|(name, _)| !["--torus", "--puzzle", "--stars"].contains(name));
        refuse_options(&of_files, "to a board given by size")
    }

    pub fn empty_queens_board(&self, n: usize) -> Outcome<QueensProblem> {
        self.refuse_for_size()?;
        let mut problem = QueensProblem::new(n)?;
        problem.torus = self.torus;
        problem.stars = self.stars;
        Ok(problem)
    }
}

pub fn tell(remarks: &[String], quiet: bool) {
    remarks.iter().filter(|_| !quiet).for_each(|text| remark(format_args!("note: {text}")));
}

/// The one problem of a command that has no answer for each of several.
pub fn only<T>(problems: Vec<T>) -> Outcome<T> {
    match <[T; 1]>::try_from(problems) {
        Ok([problem]) => Ok(problem),
        Err(all) => refuse(format!("the file holds several boards ({}), and one is needed", all.len())),
    }
}

/// Refuses the options that are about one board, if there are several.
pub fn refuse_for_several(boards: usize, options: &[(&str, bool)]) -> Outcome<()> {
    refuse_options(if boards > 1 { options } else { &[] }, "to a file of several boards")
}

/// What goes before a remark on the board with this number, among so many: the number, if there are several.
pub fn numbering(number: usize, boards: usize) -> String {
    if boards > 1 { format!("puzzle {number}: ") } else { String::new() }
}
