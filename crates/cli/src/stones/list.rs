//! `linefree stones list`

use clap::Args;
use linefree::Report;
use linefree::stones::{self, ListOptions, StonesOptimum, StonesProblem};

use super::DEFAULT_TIME;
use super::board::StonesBoard;
use super::count::count_each;
use crate::exit::{Exit, Outcome, refuse_options};
use crate::flags::Flags;
use crate::keeping::{CheckpointFlag, Keeping};
use crate::options::RunOptions;
use crate::output::Output;
use crate::picture::{Picture, excerpt};
use crate::reading::{numbering, refuse_for_several};
use crate::session::Session;

#[derive(Args)]
#[command(after_help = "\
Examples:
  linefree stones list 13x17
  linefree stones list 4x4x4 -k 4 --unique
  linefree stones list 1..7 --avoid square --count --unique
  linefree stones list 13x17 --method crystal -o crops.svg
  linefree stones list 10x10 -k 3 --limit 5 --json")]
pub struct List {
    #[command(flatten)]
    board: StonesBoard,
    /// Stop after M boards
    #[arg(long, value_name = "M")]
    limit: Option<usize>,
    /// Print only how many boards, or classes, there are; BOARD may then be a range
    #[arg(long)]
    count: bool,
    #[command(flatten)]
    options: Flags<ListOptions>,
    #[command(flatten)]
    kept: CheckpointFlag,
    #[command(flatten)]
    picture: Picture,
    #[command(flatten)]
    run: RunOptions,
}

impl List {
    pub fn run(self) -> Outcome {
        self.picture.validate()?;
        let mut options = self.options.to_options();
        options.proof_time = self.run.time_limit.is_none().then_some(DEFAULT_TIME);
        if self.count {
            refuse_options(&[("--limit", self.limit.is_some()), ("-o", self.picture.wanted())], "to --count")?;
            return count_each(&self.board, &self.run, &self.kept, |problem, session| {
                session.bounds.follow(problem);
                stones::count_optima(problem, &options, &session.budget)
            });
        }
        let problems = self.board.problems(self.run.quiet)?;
        refuse_for_several(problems.len(), &[("-o", self.picture.wanted())])?;
        let keeping = Keeping::new(&self.run, &self.kept.checkpoint).with_series(problems.len() > 1);
        keeping.run(|session| self.list(&problems, &options, session))
    }

    fn list(&self, problems: &[StonesProblem], options: &ListOptions, session: &Session) -> Outcome {
        for (index, problem) in problems.iter().enumerate() {
            self.picture.validate_dimensions(problem.shape.dimensions())?;
            let puzzle = numbering(index + 1, problems.len());
            if !puzzle.is_empty() && !self.run.json {
                Output::new().line(format_args!("{}{}", if index > 0 { "\n" } else { "" }, puzzle.trim_end()))?;
            }
            session.bounds.follow(problem);
            let boards = stones::optima(problem, options, &session.budget)?;
            let text = |board: &StonesOptimum, number| match number {
                1 => format!("board 1: {board}"),
                _ => format!("board {number}: {board:#}"),
            };
            if print_all(boards, text, self.limit, &self.picture, self.run.json, session)? == 0 && self.limit != Some(0)
            {
                let cause = "the stones that must stay leave no valid board; `stones solve` names them";
                session.remark(format_args!("{puzzle}unsolvable: {cause}"));
            }
        }
        Ok(Exit::Answered)
    }
}

/// Prints results as they come, draws the first of them, and gives their number.
pub fn print_all<T: Into<Report>>(
    results: impl Iterator<Item = linefree::Result<T>>,
    text: impl Fn(&T, usize) -> String,
    limit: Option<usize>,
    picture: &Picture,
    json: bool,
    session: &Session,
) -> Outcome<usize> {
    session.clear_bar();
    let (output, mut drawn, mut count, mut stop) = (Output::new(), Vec::new(), 0, Ok(()));
    let results = results.take(limit.unwrap_or(usize::MAX));
    for result in results.map_while(|result| result.map_err(|error| stop = Err(error)).ok()) {
        count += 1;
        if !json {
            output.line(format_args!("{}{}", if count > 1 { "\n" } else { "" }, text(&result, count)))?;
        }
        let report = result.into();
        if json {
            output.json(&report)?;
        }
        picture.collect(&mut drawn, report);
    }
    output.flush()?;
    picture.save_excerpt(&drawn, excerpt(count, limit, stop.is_err()), session)?;
    stop?;
    Ok(count)
}
