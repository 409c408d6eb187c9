//! `linefree stones cell`

use clap::Args;
use linefree::read::ReadOptions;
use linefree::stones::{self, CellOptions, Status, StonesProblem};
use linefree::{Report, Shape};

use super::DEFAULT_TIME;
use super::list::print_all;
use crate::exit::{Exit, Outcome, refuse, refuse_options};
use crate::flags::Flags;
use crate::keeping::{CheckpointFlag, Keeping};
use crate::options::RunOptions;
use crate::output::Output;
use crate::picture::Picture;
use crate::rules::RuleOptions;

#[derive(Args)]
#[command(mut_arg("period", |flag| flag.allow_negative_numbers(true)))]
#[command(mut_arg("symmetry", |flag| flag.hide(true)))]
#[command(mut_arg("avoid", |flag| flag.help("Forbid this in place of -k; may be repeated: row:K or shape:ROWS, which have a fixed size")))]
#[command(after_help = "\
Examples:
  linefree stones cell --dims 2 -k 4                  search periods, sheared ones included
  linefree stones cell --dims 2 --avoid shape:OOO/.O.
  linefree stones cell --dims 3 --period 5x5x5
  linefree stones cell --dims 2 --period 5x5 --all    every optimal cell")]
pub struct Cell {
    /// The number of axes; with it, one side in --period stands for all [default: those of --period]
    #[arg(long, value_name = "D", required_unless_present = "period", allow_negative_numbers = true)]
    dims: Option<usize>,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    options: Flags<CellOptions>,
    /// List every optimal cell of the period
    #[arg(long, requires = "period", conflicts_with = "max_cases")]
    all: bool,
    #[command(flatten)]
    kept: CheckpointFlag,
    #[command(flatten)]
    picture: Picture,
    #[command(flatten)]
    run: RunOptions,
}

impl Cell {
    pub fn run(self) -> Outcome {
        self.picture.validate()?;
        let dimensions = self.dims.or(self.options.period.as_ref().map(Shape::dimensions)).unwrap_or(0);
        if !(1..=Shape::MAX_DIMENSIONS).contains(&dimensions) {
            return refuse(format!("a crystal has 1 to {} dimensions, not {dimensions}", Shape::MAX_DIMENSIONS));
        }
        self.picture.validate_dimensions(dimensions)?;
        let ReadOptions { k, avoid, symmetry, .. } = self.rules.added_to(ReadOptions::default())?;
        refuse_options(&[("--symmetry", symmetry.is_some())], "to a crystal")?;
        let mut options = self.options.to_options().with_dimensions(dimensions).with_avoid(avoid);
        options.k = k.unwrap_or(StonesProblem::DEFAULT_K);
        options.proof_time = self.run.time_limit.is_none().then_some(DEFAULT_TIME);
        options.period = match options.period {
            Some(side) if side.dimensions() == 1 => Some(Shape::new(side.sides().repeat(dimensions))?),
            period => period,
        };
        let keeping = Keeping::new(&self.run, &self.kept.checkpoint);
        keeping.with_default_limit((!self.all).then_some(DEFAULT_TIME)).run(|session| {
            let (picture, json) = (&self.picture, self.run.json);
            if self.all {
                let cells = stones::cells(&options, &session.budget)?;
                print_all(cells, |cell, number| format!("cell {number}: {cell:#}"), None, picture, json, session)?;
            } else {
                let cell = stones::cell(&options, &session.budget)?;
                let is_proved = if options.period.is_some() { cell.status == Status::Optimal } else { cell.sparsest };
                session.leave_work_if(!is_proved);
                session.clear_bar();
                let report = Report::from(cell);
                Output::new().result(&report, (!json).then_some(&report))?;
                picture.save(&[report], session)?;
            }
            Ok(Exit::Answered)
        })
    }
}
