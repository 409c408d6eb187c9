//! `linefree queens count`

use std::ops::RangeInclusive;

use clap::Args;
use linefree::Report;
use linefree::queens::{self, CountOptions, Device, Engine, QueensProblem};

use crate::board::QueensBoard;
use crate::counts::print_counts;
use crate::exit::{Exit, Outcome, refuse_options};
use crate::flags::Flags;
use crate::keeping::Keeping;
use crate::options::RunOptions;
use crate::output::Output;
use crate::session::Session;

#[derive(Args)]
#[command(after_help = "\
Examples:
  linefree queens count 18
  linefree queens count 4..16 --unique                a b-file of A002562
  linefree queens count 13 --torus
  linefree queens count 24 --estimate
  linefree queens count 24 --device gpu               see `linefree devices`
  linefree queens count 24 --checkpoint q24.ckpt      the same command resumes
  linefree queens count 26 --shard 3/64 --checkpoint q26.3.ckpt")]
pub struct Count {
    #[command(flatten)]
    board: QueensBoard,
    #[command(flatten)]
    options: Flags<CountOptions>,
    /// Sample the work for some seconds, or for --time-limit, and predict time, memory and count
    #[arg(long)]
    estimate: bool,
    #[command(flatten)]
    run: RunOptions,
}

impl Count {
    pub fn run(self) -> Outcome {
        if let Some(sizes) = self.board.range()? {
            return self.b_file(sizes);
        }
        let problems = self.board.problems(self.run.quiet)?;
        problems.refuse_if_several(&self.of_one_board())?;
        for problem in problems.iter() {
            self.refuse_unused(problem)?;
        }
        if self.estimate {
            return self.predict(&problems[0], &Session::start(&self.run, None));
        }
        let exit = self.keeping().with_series(problems.len() > 1).run(|session| {
            let counts = problems.iter().map(|problem| Ok((None, self.count(problem, session)?)));
            print_counts(counts, self.run.json, session)
        })?;
        Ok(problems.ending(exit))
    }

    fn keeping(&self) -> Keeping<'_> {
        Keeping::new(&self.run, &self.options.checkpoint).with_shard(self.options.shard.is_some())
    }

    fn count(&self, problem: &QueensProblem, session: &Session) -> Outcome<linefree::Count> {
        let mut options = self.options.to_options();
        // The budget has it.
        options.checkpoint = None;
        Ok(queens::count(problem, &options, &session.budget)?)
    }

    fn of_one_board(&self) -> [(&str, bool); 2] {
        [("--shard", self.options.shard.is_some()), ("--estimate", self.estimate)]
    }

    fn uses_devices(&self) -> bool {
        self.options.devices.iter().any(|&device| device != Device::Cpu)
    }

    fn refuse_unused(&self, problem: &QueensProblem) -> Outcome<()> {
        let seed = ("--seed", self.run.seed.is_some() && !self.estimate && !self.uses_devices());
        refuse_options(&[seed], "to a count on the processor, which makes no random choice")?;
        let tableless = problem.is_plain() && self.options.engine == Engine::Backtrack;
        refuse_options(&[("--memory", self.run.memory.is_some() && tableless)], "to backtracking on the empty board")
    }

    fn b_file(&self, sizes: RangeInclusive<usize>) -> Outcome {
        refuse_options(&self.of_one_board(), "to a range")?;
        let (first, last) = sizes.into_inner();
        refuse_options(&[("--json", self.run.json && first == 0)], "to a side of 0, which no result can state")?;
        let largest = self.board.sized(last.max(1))?;
        self.options.validate(&largest)?;
        self.refuse_unused(&largest)?;
        self.keeping().with_series(true).run(|session| {
            if first == 0 {
                // By definition, as in the OEIS: the one way to place no queens.
                let output = Output::new();
                output.line("0 1")?;
                output.flush()?;
            }
            let count = |n| Ok((Some(n), self.count(&self.board.sized(n)?, session)?));
            print_counts((first.max(1)..=last).map(count), self.run.json, session)
        })
    }

    fn predict(&self, problem: &QueensProblem, session: &Session) -> Outcome {
        let estimate = queens::estimate(problem, &self.options, &session.budget)?;
        session.clear_bar();
        let output = Output::new();
        if self.run.json {
            output.json(&Report::from(estimate))?;
        } else {
            let shard = estimate.shard.map(|shard| format!(", shard {shard}")).unwrap_or_default();
            let threads = match estimate.threads {
                _ if self.uses_devices() => "the chosen devices".into(),
                1 => "1 thread".into(),
                threads => format!("{threads} threads"),
            };
            output.line(format_args!(
                "estimate for n = {}{shard} on {threads}, from {} samples",
                problem.n, estimate.samples
            ))?;
            output.line(estimate)?;
        }
        output.flush()?;
        Ok(Exit::Answered)
    }
}
