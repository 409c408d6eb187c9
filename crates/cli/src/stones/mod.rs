//! `linefree stones`

mod board;
mod cell;
mod count;
mod info;
mod list;
mod output_file;
mod solve;
mod terms;

use std::time::Duration;

use clap::{Args, Subcommand};

pub use board::{StonesBoard, full_board};

use crate::exit::Outcome;

/// The time for finding and proving an optimum, unless `--time-limit` says otherwise.
const DEFAULT_TIME: Duration = Duration::from_secs(10);

#[derive(Args)]
#[command(after_help = "\
Examples:
  linefree stones solve 13x17
  linefree stones solve 9x9 --avoid square
  linefree stones list 6x7 --unique
  linefree stones count 8x8 -k 3
  linefree stones cell --dims 3
  linefree stones info 6x7x6")]
pub struct Stones {
    #[command(subcommand)]
    verb: Verb,
}

#[derive(Subcommand)]
#[command(defer = true)]
enum Verb {
    /// Find the fewest stones to remove, with a proved lower bound
    ///
    /// Returns as soon as the bound meets the board, and otherwise after 10 s, or --time-limit, or Ctrl-C.
    /// A range or a file of several has 10 s for each board, or --time-limit for all of them.
    Solve(solve::Solve),
    /// List every optimal board
    ///
    /// The optimum has to be proved within 10 s; the list then takes as long as it needs. --time-limit covers both.
    List(list::List),
    /// Count all boards that obey the rule, the empty one included
    Count(count::Count),
    /// Find the sparsest crystal cell: a pattern that repeats for ever and leaves no row
    ///
    /// Returns as soon as it has a proof, and otherwise after 10 s, or --time-limit, or Ctrl-C.
    Cell(cell::Cell),
    /// Give the size of the 0-1 model, by type of direction or by rule, with the formula
    Info(info::Info),
}

impl Stones {
    pub fn run(self) -> Outcome {
        match self.verb {
            Verb::Solve(verb) => verb.run(),
            Verb::List(verb) => verb.run(),
            Verb::Count(verb) => verb.run(),
            Verb::Cell(verb) => verb.run(),
            Verb::Info(verb) => verb.run(),
        }
    }
}
