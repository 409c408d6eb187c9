//! `linefree stones`

mod board;
mod cell;
mod count;
mod info;
mod list;
mod solve;

use std::time::Duration;

use clap::{Args, Subcommand};

pub use board::{StonesBoard, full_board};

use crate::exit::Outcome;

/// The time for finding and proving an optimum, unless `--time-limit` says otherwise.
const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// Remove the fewest stones so that no k stand in a row, or no other forbidden pattern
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
enum Verb {
    Solve(solve::Solve),
    List(list::List),
    Count(count::Count),
    Cell(cell::Cell),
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
