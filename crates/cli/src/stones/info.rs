//! `linefree stones info`

use clap::Args;
use linefree::{Report, stones};

use super::board::StonesBoard;
use crate::exit::{Exit, Outcome, refuse_options};
use crate::options::RunOptions;
use crate::output::Output;
use crate::picture::Picture;
use crate::session::Session;

#[derive(Args)]
#[command(after_help = "\
Examples:
  linefree stones info 6x7x6
  linefree stones info 6x7x6 -o directions.pdf      the directions of each type
  linefree stones info 12x12 --avoid square --avoid line:3
  linefree stones info 1000000x1000000x1000000x1000000 -k 7 --json")]
pub struct Info {
    #[command(flatten)]
    board: StonesBoard,
    #[command(flatten)]
    picture: Picture,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Print no remarks
    #[arg(long, short)]
    quiet: bool,
}

impl Info {
    pub fn run(self) -> Outcome {
        self.picture.validate()?;
        let problem = self.board.problem(self.quiet)?;
        let (size, output) = (Report::from(stones::info(&problem)?), Output::new());
        let has_directions = problem.spelled_k().is_some();
        refuse_options(&[("-o", self.picture.wanted() && !has_directions)], "to other rules than k in a row")?;
        if self.json { output.json(&size) } else { output.line(&size) }?;
        output.flush()?;
        self.picture.save(&[size], &Session::start(&RunOptions { quiet: true, ..RunOptions::default() }, None))?;
        Ok(Exit::Answered)
    }
}
