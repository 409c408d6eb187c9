//! `linefree queens list`

use clap::Args;
use linefree::draw::Excerpt;
use linefree::queens::{self, ListOptions, Placement, QueensProblem, QueensSolution};
use linefree::{Error, Report};

use crate::board::QueensBoard;
use crate::exit::{Exit, Outcome};
use crate::flags::Flags;
use crate::options::RunOptions;
use crate::output::Output;
use crate::picture::{Picture, excerpt};
use crate::session::Session;

/// The most rows of a difference that a remark names.
const ROWS_NAMED: usize = 20;

#[derive(Args)]
#[command(after_help = "\
Prints one solution a line: the queen's column in each row, from 1.
A blank line parts the lists of a file of several puzzles.
With --limit 2, a remark says that the solution is unique, or where two differ.

Examples:
  linefree queens list 8 --unique
  linefree queens list 8 --after '1 5 8 6 3 7 2 4' --limit 3
  linefree queens list puzzle.txt --limit 2
  linefree queens list 7 --torus --json")]
pub struct List {
    #[command(flatten)]
    board: QueensBoard,
    /// Stop after M solutions
    #[arg(long, value_name = "M")]
    limit: Option<usize>,
    #[command(flatten)]
    options: Flags<ListOptions>,
    #[command(flatten)]
    picture: Picture,
    #[command(flatten)]
    run: RunOptions,
}

impl List {
    pub fn run(self) -> Outcome {
        self.picture.validate()?;
        self.picture.validate_dimensions(2)?;
        let problems = self.board.problems(self.run.quiet)?;
        problems.refuse_if_several(&[("--after", self.options.after.is_some())])?;
        let (session, output) = (Session::start(&self.run, None), Output::new());
        let (mut drawn, mut exit) = (vec![], Exit::Answered);
        for (index, problem) in problems.iter().enumerate() {
            if !self.run.json {
                (0..problems.gaps_before(index)).try_for_each(|_| output.line(""))?;
            }
            let remark;
            (exit, remark) = self.list(problem, &session, &output, &mut drawn)?;
            remark.inspect(|remark| session.remark(format_args!("{}{remark}", problems.numbering(index))));
            if exit == Exit::Stopped {
                break;
            }
        }
        let excerpt = match self.options.after {
            Some(_) => Excerpt::Later,
            None => excerpt(drawn.len(), self.limit, exit == Exit::Stopped),
        };
        self.picture.save_excerpt(&drawn, excerpt, &session)?;
        Ok(problems.ending(exit))
    }

    /// Prints one puzzle's solutions, and gives what is to be remarked on them.
    fn list(
        &self,
        problem: &QueensProblem,
        session: &Session,
        output: &Output,
        drawn: &mut Vec<Report>,
    ) -> Outcome<(Exit, Option<String>)> {
        let (mut first_two, mut stopped) = (vec![], false);
        for found in queens::list(problem, &self.options, &session.budget)?.take(self.limit.unwrap_or(usize::MAX)) {
            let columns = match found {
                Err(Error::Stopped(_)) => {
                    stopped = true;
                    break;
                }
                found => found?,
            };
            if !self.run.json {
                output.line(&columns)?;
            }
            if first_two.len() < 2 {
                first_two.push(columns.clone());
            }
            let draw = self.picture.has_room(drawn);
            if self.run.json || draw {
                let mut solution = QueensSolution::new(problem.clone(), columns);
                solution.class_size = self.options.unique.then(|| problem.class_size(&solution.columns));
                let report = Report::from(solution);
                if self.run.json {
                    output.json(&report)?;
                }
                drawn.extend(draw.then_some(report));
            }
        }
        output.flush()?;
        let from_start = self.options.after.is_none() && self.limit != Some(0);
        let asks_if_unique = from_start && self.limit == Some(2);
        let remark = match &first_two[..] {
            _ if stopped => Some("stopped: the list is not complete; resume with --after and its last line".into()),
            [] if from_start => {
                Some(problem.obstacle().map_or("no solution".into(), |why| format!("no solution: {why}")))
            }
            [_] if asks_if_unique && self.options.unique => Some("the solution is unique up to symmetry".into()),
            [_] if asks_if_unique => Some("the solution is unique".into()),
            [first, second] if asks_if_unique => Some(difference(first, second)),
            _ => None,
        };
        Ok((if stopped { Exit::Stopped } else { Exit::Answered }, remark))
    }
}

fn difference(first: &Placement, second: &Placement) -> String {
    let pairs: Vec<_> = (1..).zip(first.rows().zip(second.rows())).filter(|(_, (a, b))| a != b).collect();
    let mut text = format!("the solution is not unique: these two differ in {} rows", pairs.len());
    for &(row, (a, b)) in pairs.iter().take(ROWS_NAMED) {
        let [a, b] = [a, b].map(|columns| Placement::of_stars(columns.len(), columns.to_vec()));
        text += &format!("\n  row {row}: column {a} or {b}");
    }
    if pairs.len() > ROWS_NAMED {
        text += &format!("\n  and {} more", pairs.len() - ROWS_NAMED);
    }
    text
}
