//! `linefree stones count`

use clap::Args;
use linefree::stones::{self, StonesProblem};

use super::board::StonesBoard;
use crate::counts::print_counts;
use crate::exit::{Outcome, refuse_options};
use crate::keeping::{CheckpointFlag, Keeping};
use crate::options::RunOptions;
use crate::session::Session;

#[derive(Args)]
#[command(after_help = "\
Examples:
  linefree stones count 6x7
  linefree stones count 1..12 -k 3        a b-file of A181218
  linefree stones count 1..20x3 -k 3      the same for one side
  linefree stones count 8x8 --avoid shape:O../..O --by-size
  linefree stones count 14x14 -k 3 --checkpoint c.ckpt
  linefree stones count 5x5 --torus")]
pub struct Count {
    #[command(flatten)]
    board: StonesBoard,
    /// Print a line `stones boards` for each number of stones kept
    #[arg(long)]
    by_size: bool,
    #[command(flatten)]
    kept: CheckpointFlag,
    #[command(flatten)]
    run: RunOptions,
}

impl Count {
    pub fn run(self) -> Outcome {
        refuse_options(&[("--seed", self.run.seed.is_some())], "to a count, which makes no random choice")?;
        let is_range = self.board.series()?.is_some();
        refuse_options(&[("--by-size", self.by_size && is_range && !self.run.json)], "to a range, except in JSON")?;
        let count = if self.by_size { stones::count_by_size } else { stones::count };
        count_each(&self.board, &self.run, &self.kept, |problem, session| count(problem, &session.budget))
    }
}

/// Prints the count of each board of a file or a range.
pub fn count_each(
    board: &StonesBoard,
    run: &RunOptions,
    kept: &CheckpointFlag,
    count: impl Fn(&StonesProblem, &Session) -> linefree::Result<linefree::Count>,
) -> Outcome {
    let (boards, is_series): (Box<dyn Iterator<Item = Outcome<_>>>, _) = match board.series()? {
        Some(series) => (Box::new(series.terms()?.map(|board| board.map(|(n, problem)| (Some(n), problem)))), true),
        None => {
            let problems = board.problems(run.quiet)?;
            let are_several = problems.len() > 1;
            (Box::new(problems.into_iter().map(|problem| Ok((None, problem)))), are_several)
        }
    };
    Keeping::new(run, &kept.checkpoint).with_series(is_series).run(|session| {
        let counts = boards.map(|board| board.and_then(|(n, problem)| Ok((n, count(&problem, session)?))));
        print_counts(counts, run.json, session)
    })
}
