//! The FILE argument of `check` and `draw`, which may be of either puzzle.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use linefree::Problem;
use linefree::read::{Puzzle, ReadOptions, Source};

use crate::board::{QueensReading, open, side};
use crate::exit::{Outcome, refuse, refuse_options};
use crate::rules::RuleOptions;
use crate::stones::full_board;

#[derive(Clone, Copy, ValueEnum)]
enum PuzzleName {
    Queens,
    Stones,
}

/// A file of any kind, with what it may not say itself.
#[derive(Args)]
pub struct BoardFile {
    /// A board or a JSON result, or - for standard input
    #[arg(value_name = "FILE")]
    file: PathBuf,
    #[command(flatten)]
    rules: RuleOptions,
    /// Join the board's opposite edges
    #[arg(long)]
    torus: bool,
    /// The puzzle, for a grid that could show either
    #[arg(long)]
    puzzle: Option<PuzzleName>,
    #[command(flatten)]
    reading: QueensReading,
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
        Ok(Some(Problem::Queens(self.reading.sized(n, self.torus)?)))
    }

    pub fn options(&self) -> Outcome<ReadOptions> {
        let mut options = self.reading.options(self.torus);
        self.rules.add_to(&mut options)?;
        options.puzzle = self.puzzle.map(|name| match name {
            PuzzleName::Queens => Puzzle::Queens,
            PuzzleName::Stones => Puzzle::Stones,
        });
        Ok(options)
    }
}
