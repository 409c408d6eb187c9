//! `linefree queens most`

use linefree::queens::{self, MostStatus};
use linefree::{Report, Shape};

use crate::exit::{Exit, Outcome, refuse};
use crate::keeping::{CheckpointFlag, Keeping};
use crate::options::RunOptions;
use crate::output::Output;
use crate::picture::Picture;
use crate::sizes::range;

#[derive(clap::Args)]
#[command(after_help = "\
The search ends when the bound meets the board, or after 10 s unless --time-limit says otherwise.

Examples:
  linefree queens most 5x5x5
  linefree queens most 7x7x7 -o cube.svg
  linefree queens most 4x4x4x4 --json | linefree check -")]
pub struct Most {
    /// The sides of the box, as 5x5x5. One number stands for a square
    #[arg(allow_negative_numbers = true)]
    shape: String,
    #[command(flatten)]
    kept: CheckpointFlag,
    #[command(flatten)]
    picture: Picture,
    #[command(flatten)]
    options: RunOptions,
}

impl Most {
    pub fn run(self) -> Outcome {
        if range(&self.shape, 1)?.is_some() {
            return refuse("a range does not apply to the most queens: give one box, as in 5x5x5");
        }
        let mut shape: Shape = self.shape.parse()?;
        if let [n] = *shape.sides() {
            shape = Shape::new([n, n])?;
        }
        self.picture.validate()?;
        self.picture.validate_dimensions(shape.dimensions())?;
        Keeping::new(&self.options, &self.kept.checkpoint).run(|session| {
            let answer = queens::most(&shape, &session.budget)?;
            session.leave_work_if(answer.status != MostStatus::Optimal);
            session.clear_bar();
            let report = Report::from(answer);
            Output::new().result(&report, (!self.options.json).then_some(&report))?;
            self.picture.save(&[report], session)?;
            Ok(Exit::Answered)
        })
    }
}
