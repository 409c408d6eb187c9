//! `linefree queens solve`

use std::io::{self, IsTerminal};

use clap::Args;
use clap::builder::TypedValueParser;
use linefree::Report;
use linefree::queens::{self, QueensStatus, SolveEngine};
use linefree_run::options::Word;

use crate::board::QueensBoard;
use crate::boards::Boards;
use crate::exit::{Exit, Outcome, refuse_options};
use crate::flags::choices;
use crate::keeping::{CheckpointFlag, Keeping};
use crate::options::RunOptions;
use crate::output::Output;
use crate::picture::Picture;
use crate::session::Session;

#[derive(Args)]
#[command(after_help = "\
Prints the queen's column in each row, from 1, or `no solution` with the reason.
A terminal also shows the board. Different seeds give different boards.
If time runs out first, it prints `unknown` and exits with 3.

Examples:
  linefree queens solve 1000000 --json
  linefree queens solve 8 --queen 1,4 --block 2,1 --seed 7
  linefree queens solve puzzle.txt --stars 2
  linefree queens solve 13 --torus -o torus.svg
  linefree queens solve blocked.param --time-limit 5m
  echo '3 . . . . .' | linefree queens solve - --base 1")]
pub struct Solve {
    #[command(flatten)]
    board: QueensBoard,
    /// How to search; repair cannot show that there is no solution
    #[arg(long, default_value = "auto", ignore_case = true,
        value_parser = choices(<SolveEngine as Word>::KIND).try_map(|name| name.parse::<SolveEngine>()))]
    engine: SolveEngine,
    #[command(flatten)]
    kept: CheckpointFlag,
    #[command(flatten)]
    picture: Picture,
    #[command(flatten)]
    run: RunOptions,
}

impl Solve {
    pub fn run(self) -> Outcome {
        self.picture.validate()?;
        self.picture.validate_dimensions(2)?;
        let has_no_tree = matches!(self.engine, SolveEngine::Sat | SolveEngine::Repair);
        refuse_options(&[("--checkpoint", self.kept.checkpoint.is_some() && has_no_tree)], "without backtracking")?;
        let problems = self.board.problems(self.run.quiet)?;
        let keeping = Keeping::new(&self.run, &self.kept.checkpoint).with_series(problems.len() > 1 && !has_no_tree);
        keeping.run(|session| self.solve_each(&problems, session)).map(|exit| problems.ending(exit))
    }

    fn solve_each(&self, problems: &Boards, session: &Session) -> Outcome {
        let (output, mut exit, mut drawn) = (Output::new(), Exit::Answered, vec![]);
        for (index, problem) in problems.iter().enumerate() {
            let answer = queens::solve_with(problem, self.engine, &session.budget)?;
            session.clear_bar();
            let is_stopped = answer.status == QueensStatus::Unknown;
            if !self.run.json {
                match &answer.columns {
                    Some(columns) if !io::stdout().is_terminal() => output.line(columns)?,
                    _ => output.line(&answer)?,
                }
            }
            let report = Report::from(answer);
            if self.run.json {
                output.json(&report)?;
            }
            self.picture.collect(&mut drawn, report);
            output.flush()?;
            if is_stopped {
                let puzzle = problems.numbering(index);
                session.remark(format!("{puzzle}stopped before finding a solution or showing that there is none"));
                exit = Exit::Stopped;
            }
        }
        self.picture.save(&drawn, session)?;
        Ok(exit)
    }
}
