//! `linefree queens`

mod count;
mod explain;
mod generate;
mod list;
mod most;
mod puzzles;
mod repair;
mod solve;
mod trace;

use clap::{Args, Subcommand};

use crate::exit::Outcome;

#[derive(Args)]
#[command(after_help = "\
Examples:
  linefree queens list 8 --unique
  linefree queens count 4..16
  linefree queens solve puzzle.txt
  linefree queens explain puzzle.txt -o puzzle.html
  linefree queens generate 9 --regions --level hard
  linefree queens repair draft.txt
  linefree queens trace 6 --step
  linefree queens most 5x5x5")]
pub struct Queens {
    #[command(subcommand)]
    verb: Verb,
}

#[derive(Subcommand)]
#[command(defer = true)]
enum Verb {
    /// List solutions as they are found, in lexicographic order
    List(list::List),
    /// Count the solutions
    Count(count::Count),
    /// Find one solution, or show that there is none
    Solve(solve::Solve),
    /// Solve a puzzle as a person would, step by step, and grade it
    Explain(explain::Explain),
    /// Make puzzles that have exactly one solution
    Generate(generate::Generate),
    /// Move few squares between the regions of a draft, so that it has one solution
    Repair(repair::Repair),
    /// The search of `queens list`, step by step
    Trace(trace::Trace),
    /// The most queens on a box of any dimension, with a bound
    Most(most::Most),
}

impl Queens {
    pub fn run(self) -> Outcome {
        match self.verb {
            Verb::List(verb) => verb.run(),
            Verb::Count(verb) => verb.run(),
            Verb::Solve(verb) => verb.run(),
            Verb::Explain(verb) => verb.run(),
            Verb::Generate(verb) => verb.run(),
            Verb::Repair(verb) => verb.run(),
            Verb::Trace(verb) => verb.run(),
            Verb::Most(verb) => verb.run(),
        }
    }
}
