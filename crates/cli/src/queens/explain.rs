//! `linefree queens explain`

use clap::Args;
use linefree::Report;
use linefree::draw::puzzle_page;
use linefree::queens;

use crate::board::QueensBoard;
use crate::exit::{Exit, Outcome};
use crate::options::RunOptions;
use crate::output::Output;
use crate::picture::{Picture, excerpt};
use crate::session::Session;

#[derive(Args)]
#[command(after_help = "\
Each step is the simplest that works, and is checked. The grade is that of the hardest:
  easy     the only square left, or regions confined to as many rows or columns
  medium   a square on which a queen would leave a row, column or region no room
  hard     a queen that is tried, and fails a few steps later
A wrong queen is pointed out first. A board with no solution gets the shortest reason found.
-o FILE.html writes a page on which the puzzle can be played; other pictures draw the steps.

Examples:
  linefree queens explain puzzle.txt
  linefree queens explain puzzle.txt --queen 3,5 --limit 1      a hint
  linefree queens explain puzzle.txt -o puzzle.html
  linefree queens explain puzzle.txt --json | linefree check -")]
pub struct Explain {
    #[command(flatten)]
    board: QueensBoard,
    /// Stop after so many steps; 1 is a hint
    #[arg(long, value_name = "STEPS")]
    limit: Option<usize>,
    #[command(flatten)]
    picture: Picture,
    #[command(flatten)]
    run: RunOptions,
}

impl Explain {
    pub fn run(self) -> Outcome {
        self.picture.validate()?;
        self.picture.validate_dimensions(2)?;
        let problems = self.board.problems(self.run.quiet)?;
        problems.refuse_if_several(&[("-o", self.picture.wanted())])?;
        let (session, output, mut drawn) = (Session::start(&self.run, None), Output::new(), vec![]);
        for (index, problem) in problems.iter().enumerate() {
            if !self.run.json {
                (0..problems.gaps_before(index)).try_for_each(|_| output.line(""))?;
            }
            for step in queens::explain(problem, &session.budget)?.take(self.limit.unwrap_or(usize::MAX)) {
                let step = step?;
                if !self.run.json {
                    output.line(&step)?;
                }
                let report = Report::from(step);
                if self.run.json {
                    output.json(&report)?;
                }
                self.picture.collect(&mut drawn, report);
            }
        }
        output.flush()?;
        match self.picture.is_page() {
            true => self.picture.save_playable(|budget| puzzle_page(&problems[0], budget), &session)?,
            false => self.picture.save_excerpt(&drawn, excerpt(drawn.len(), self.limit, false), &session)?,
        }
        Ok(problems.ending(Exit::Answered))
    }
}
