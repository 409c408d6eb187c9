//! `linefree queens`

mod count;
mod explain;
mod generate;
mod list;
mod most;
mod solve;
mod trace;

use clap::{Args, Subcommand};

use crate::exit::Outcome;

/// Place n queens so that none attacks another
#[derive(Args)]
#[command(after_help = "\
Examples:
  linefree queens list 8 --unique
  linefree queens count 4..16
  linefree queens solve puzzle.txt
  linefree queens explain puzzle.txt -o puzzle.html
  linefree queens generate 9 --regions --level hard
  linefree queens trace 6 --step
  linefree queens most 5x5x5")]
pub struct Queens {
    #[command(subcommand)]
    verb: Verb,
}

#[derive(Subcommand)]
enum Verb {
    List(list::List),
    Count(count::Count),
    Solve(solve::Solve),
    Explain(explain::Explain),
    Generate(generate::Generate),
    Trace(trace::Trace),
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
            Verb::Trace(verb) => verb.run(),
            Verb::Most(verb) => verb.run(),
        }
    }
}
