//! `linefree stones solve`

use std::path::PathBuf;

use clap::Args;
use linefree::stones::{self, Method, SolveOptions, Status, StonesAnswer, StonesProblem};
use linefree::{Budget, Report};

use super::DEFAULT_TIME;
use super::board::StonesBoard;
use crate::exit::{Exit, Outcome, refuse_options};
use crate::flags::Flags;
use crate::options::RunOptions;
use crate::output::{Output, remark};
use crate::picture::Picture;
use crate::proof;
use crate::reading::{numbering, refuse_for_several};
use crate::session::Session;

#[derive(Args)]
#[command(mut_arg("period", |flag| flag.conflicts_with("cell").allow_negative_numbers(true)))]
#[command(after_help = "\
Examples:
  linefree stones solve 6x7
  linefree stones solve 6x7x6 --time-limit 10m
  linefree stones solve 7x7x7 --time-limit 2d --checkpoint 7x7x7.ckpt
  linefree stones solve 6x7x6.json                go on from a stored result
  linefree stones solve 13x17 --period 5x5        the crystal method, with a table of offsets
  linefree stones solve 13x17 --cell cell.txt
  linefree stones solve 1000000x1000003 --method crystal
  linefree stones solve 1..11 -k 3 --kept         a b-file of A181018
  linefree stones solve 9x9 --avoid square
  linefree stones solve 1..40x1 --avoid progression:3 --kept
  linefree stones solve 12x12 --avoid line:3 --symmetry quarter-turn
  linefree stones solve grid.txt -k 4 -o grid.svg
  linefree stones solve 13x17 --proof b.pbp       then: veripb b.opb b.pbp")]
pub struct Solve {
    #[command(flatten)]
    board: StonesBoard,
    #[command(flatten)]
    options: Flags<SolveOptions>,
    /// Like --period, with your own cell: a stone grid, or the JSON of `stones cell`. Both show what each offset removes
    #[arg(long, value_name = "FILE")]
    cell: Option<PathBuf>,
    /// Write a VeriPB proof of the bound to FILE, and the model beside it with the ending .opb
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// Print only the number of stones kept, if it is proved; in a range, in place of those removed
    #[arg(long)]
    kept: bool,
    #[command(flatten)]
    picture: Picture,
    #[command(flatten)]
    run: RunOptions,
}

impl Solve {
    pub fn run(mut self) -> Outcome {
        self.picture.validate()?;
        let mut options = self.options.to_options();
        options.cell = self.cell.as_ref().map(|file| self.board.take_cell(file, self.run.quiet)).transpose()?;
        refuse_options(&[("--kept", self.kept && self.run.json)], "to JSON, which has the stones removed")?;
        if let Some(boards) = self.board.range()? {
            return self.b_file(boards, &options);
        }
        let (problems, start) = self.board.problems_and_result(self.run.quiet)?;
        refuse_for_several(&problems, &self.of_one_board())?;
        if start.is_some() && !self.run.quiet {
            remark("note: going on from this result's board and bound, as far as the checker verifies them");
        }
        options.start = start;
        if let Some(path) = &self.proof {
            stones::check_proof_request(&problems[0], path)?;
        }
        let (session, output, mut drawn) = (Session::start(&self.run, None), Output::new(), vec![]);
        for (index, problem) in problems.iter().enumerate() {
            let answer = self.solve(problem, &options, &session)?;
            let kept = answer
                .removed
                .and_then(|removed| problem.kept(removed))
                .filter(|_| self.kept && answer.status == Status::Optimal);
            let report = Report::from(answer);
            match kept {
                _ if self.run.json => output.json(&report)?,
                Some(kept) => {
                    caveat(problem).into_iter().for_each(|caveat| session.remark(caveat));
                    output.line(kept)?;
                }
                None => {
                    let (gap, puzzle) = (if index > 0 { "\n" } else { "" }, numbering(&problems, index));
                    let has_offsets =
                        options.method == Method::Crystal || options.period.is_some() || self.cell.is_some();
                    let text = if has_offsets { format!("{report:#}") } else { report.to_string() };
                    output.line(format_args!("{gap}{puzzle}{text}"))?;
                }
            }
            output.flush()?;
            if let Some(path) = &self.proof {
                proof::write(&report, path, self.run.quiet, session.time_to_save())?;
            }
            self.picture.collect(&mut drawn, report);
        }
        self.picture.save(&drawn, &session)?;
        Ok(Exit::Answered)
    }

    fn of_one_board(&self) -> [(&str, bool); 2] {
        [("--proof", self.proof.is_some()), ("--checkpoint", self.options.checkpoint.is_some())]
    }

    fn solve(&self, problem: &StonesProblem, options: &SolveOptions, session: &Session) -> Outcome<StonesAnswer> {
        self.picture.validate_dimensions(problem.shape.dimensions())?;
        let answer = stones::solve(problem, options, &self.budget(session))?;
        session.clear_bar();
        Ok(answer)
    }

    /// The time limit is for all boards together, and the default for each.
    fn budget(&self, session: &Session) -> Budget {
        let budget = session.budget.clone();
        if self.run.time_limit.is_some() { budget } else { budget.with_time_limit(DEFAULT_TIME) }
    }

    /// Stops at the first size that is not proved, since a b-file has no gaps.
    fn b_file(&self, boards: impl Iterator<Item = Outcome<(usize, StonesProblem)>>, options: &SolveOptions) -> Outcome {
        refuse_options(&self.of_one_board(), "to a range")?;
        let (session, output) = (Session::start(&self.run, None), Output::new());
        let (mut drawn, mut exit) = (Vec::new(), Exit::Answered);
        for (index, board) in boards.enumerate() {
            let (n, problem) = board?;
            caveat(&problem).into_iter().filter(|_| index == 0).for_each(|caveat| session.remark(caveat));
            let answer = self.solve(&problem, options, &session)?;
            let term = |removed: u64| problem.kept(removed).filter(|_| self.kept).unwrap_or(removed.into());
            let (best, bound) = (term(answer.removed.unwrap_or(0)), term(answer.lower_bound.unwrap_or(0)));
            let (proved, report) = (answer.status == Status::Optimal, Report::from(answer));
            if self.run.json {
                output.json(&report)?;
            } else if proved {
                output.line(format_args!("{n} {best}"))?;
            }
            self.picture.collect(&mut drawn, report);
            if !proved {
                output.flush()?;
                session.remark(format!(
                    "stopped: term {n} is not proved; it lies between {} and {}",
                    best.min(bound),
                    best.max(bound)
                ));
                exit = Exit::Stopped;
                break;
            }
        }
        output.flush()?;
        self.picture.save(&drawn, &session)?;
        Ok(exit)
    }
}

/// What to say of an optimum that is printed as a bare number.
fn caveat(problem: &StonesProblem) -> Option<String> {
    problem.symmetry.map(|symmetry| format!("note: optimal only among the boards with symmetry {symmetry}"))
}
