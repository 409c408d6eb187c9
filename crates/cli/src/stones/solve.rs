//! `linefree stones solve`

use std::path::PathBuf;

use clap::Args;
use linefree::stones::{self, Method, SolveOptions, Status, StonesAnswer, StonesProblem};
use linefree::{Budget, Report};

use super::DEFAULT_TIME;
use super::board::StonesBoard;
use super::output_file::{self, OutputFile};
use super::terms::{Terms, caveat};
use crate::exit::{Exit, Outcome, refuse_options};
use crate::flags::Flags;
use crate::keeping::Keeping;
use crate::options::RunOptions;
use crate::output::{Output, remark};
use crate::picture::Picture;
use crate::proof;
use crate::reading::{numbering, refuse_for_several};
use crate::session::Session;

#[derive(Args)]
#[command(mut_arg("period", |flag| flag.conflicts_with("cell").allow_negative_numbers(true)))]
#[command(mut_arg("output", |flag| flag.help(output_file::HELP)))]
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
  linefree stones solve 5..9x5..9                 a table, with a row for each first side
  linefree stones solve 1..8 -k 4 -o all.json     a b-file, and its evidence in a file
  linefree stones solve 9x9 --avoid square -o points.csv
  linefree stones solve points.csv --avoid square --size 10x10    go on from a set of points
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
    /// Print only the number of stones kept, or exit with 3 if it is not proved; in a range, in place of those removed
    #[arg(long)]
    kept: bool,
    #[command(flatten)]
    picture: Picture,
    #[command(flatten)]
    run: RunOptions,
}

impl Solve {
    pub fn run(mut self) -> Outcome {
        let mut file = OutputFile::new(&self.picture)?;
        let of_one_board = [("--proof", self.proof.is_some()), file.of_one_board()];
        let mut options = self.options.to_options();
        let checkpoint = options.checkpoint.take();
        options.cell = self.cell.as_ref().map(|file| self.board.take_cell(file, self.run.quiet)).transpose()?;
        refuse_options(&[("--kept", self.kept && self.run.json)], "to JSON, which has the key `kept`")?;
        if let Some(series) = self.board.series()? {
            refuse_options(&of_one_board, "to a range")?;
            let keeping = Keeping::new(&self.run, &checkpoint).with_series(true);
            return keeping.run(|session| {
                let solve = |problem: &StonesProblem| self.solve(problem, &options, session);
                let end = Terms { solve: &solve, kept: self.kept, json: self.run.json, session, file: &mut file }
                    .print(series);
                file.save(end, session)
            });
        }
        let (problems, start) = self.board.problems_and_result(self.run.quiet)?;
        refuse_for_several(problems.len(), &of_one_board)?;
        if start.is_some() && !self.run.quiet {
            remark("note: going on from this result's board and bound, as far as the checker verifies them");
        }
        options.start = start;
        if let Some(path) = &self.proof {
            stones::check_proof_request(&problems[0], path)?;
        }
        let keeping = Keeping::new(&self.run, &checkpoint).with_series(problems.len() > 1);
        keeping.run(|session| {
            let end = self.solve_each(&problems, &options, session, &mut file);
            file.save(end, session)
        })
    }

    /// With `--kept` it stops at the first board that is not proved, so that each line is that of its board.
    fn solve_each(
        &self,
        problems: &[StonesProblem],
        options: &SolveOptions,
        session: &Session,
        file: &mut OutputFile,
    ) -> Outcome {
        let (output, mut exit) = (Output::new(), Exit::Answered);
        for (index, problem) in problems.iter().enumerate() {
            file.validate_box(&problem.shape)?;
            let answer = self.solve(problem, options, session)?;
            let (puzzle, status) = (numbering(index + 1, problems.len()), answer.status);
            let [best, bound] = [answer.removed, answer.lower_bound].map(|removed| problem.kept(removed?));
            let note = caveat(problem).filter(|_| self.kept && !answer.bounds_every_board());
            let report = Report::from(answer);
            match best.zip(bound) {
                _ if self.run.json => output.result(&report, None)?,
                _ if !self.kept => {
                    let gap = if index > 0 { "\n" } else { "" };
                    let has_offsets =
                        options.method == Method::Crystal || options.period.is_some() || self.cell.is_some();
                    let text = if has_offsets { format!("{report:#}") } else { report.to_string() };
                    output.result(&report, Some(&format_args!("{gap}{puzzle}{text}")))?;
                }
                Some((kept, _)) if status == Status::Optimal => {
                    note.into_iter().for_each(|note| session.remark(note));
                    output.result(&report, Some(&kept))?;
                }
                // The board is not to be lost, and standard output is for the number.
                _ => {
                    remark(format_args!("{puzzle}{report}"));
                    remark(match best.zip(bound) {
                        Some((best, bound)) => {
                            format!("stopped: the number kept is not proved; it lies between {best} and {bound}")
                        }
                        None => "stopped: this board has no number of stones kept".into(),
                    });
                    exit = Exit::Stopped;
                }
            }
            if let Some(path) = &self.proof {
                proof::write(&report, path, self.run.quiet, session.time_to_save())?;
            }
            file.add(report);
            if exit == Exit::Stopped {
                break;
            }
        }
        Ok(exit)
    }

    fn solve(&self, problem: &StonesProblem, options: &SolveOptions, session: &Session) -> Outcome<StonesAnswer> {
        // With a period, the progress is that of its cell.
        if options.period.is_none() {
            session.bounds.follow(problem);
        }
        let answer = stones::solve(problem, options, &self.budget(session))?;
        session.leave_work_if(answer.status == Status::Feasible);
        session.clear_bar();
        Ok(answer)
    }

    /// The time limit is for all boards together, and the default for each.
    fn budget(&self, session: &Session) -> Budget {
        let budget = session.budget.clone();
        if self.run.time_limit.is_some() { budget } else { budget.with_time_limit(DEFAULT_TIME) }
    }
}
