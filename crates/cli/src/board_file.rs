//! The FILE argument of `check` and `draw`, which may be of either puzzle.

use std::path::PathBuf;

use clap::Args;
use linefree::Problem;
use linefree::read::{Puzzle, ReadOptions, Source};

use crate::board::{open, side};
use crate::exit::{Outcome, refuse, refuse_options};
use crate::reading::{OfEither, Reading};
use crate::rules::RuleOptions;
use crate::stones::full_board;

/// A file of any kind, with what it may not say itself.
#[derive(Args)]
pub struct BoardFile {
    /// A board, a JSON result, an address of puzz.link, or - for standard input
    #[arg(value_name = "FILE")]
    file: PathBuf,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    reading: Reading<OfEither>,
}

impl BoardFile {
    pub fn source(&self) -> Outcome<Source> {
        open(&self.file)
    }

    /// The board that FILE names by its size. Here a file of that name wins.
    pub fn sized(&self) -> Outcome<Option<Problem>> {
        let Some(shape) = self.file.to_string_lossy().parse().ok().filter(|_| !self.file.exists()) else {
            return Ok(None);
        };
        let options = self.options()?;
        if options.puzzle.map_or(options.stars.is_none(), |puzzle| puzzle == Puzzle::Stones) {
            self.reading.refuse_for_size()?;
            refuse_options(&[("--stars", options.stars.is_some())], "to a board of stones")?;
            return Ok(Some(Problem::Stones(full_board(shape, &options)?)));
        }
        let has_rule = options.k.is_some() || !options.avoid.is_empty() || options.symmetry.is_some();
        refuse_options(&[("a rule of stones", has_rule)], "to a board of queens")?;
        let Some(n) = side(&shape) else { return refuse("a queens board is square") };
        Ok(Some(Problem::Queens(self.reading.empty_queens_board(n)?)))
    }

    pub fn options(&self) -> Outcome<ReadOptions> {
        self.rules.added_to(self.reading.to_options())
    }
}
