//! `linefree stones cell`

use clap::Args;
use linefree::Shape;
use linefree::stones::{self, CellOptions, StonesProblem};

use super::DEFAULT_TIME;
use super::list::print_all;
use crate::exit::{Exit, Outcome, refuse};
use crate::flags::Flags;
use crate::options::RunOptions;
use crate::picture::Picture;
use crate::session::Session;

#[derive(Args)]
#[command(mut_arg("period", |flag| flag.allow_negative_numbers(true)))]
#[command(after_help = "\
Examples:
  linefree stones cell --dims 2 -k 4                  search periods, sheared ones included
  linefree stones cell --dims 3 --period 5x5x5
  linefree stones cell --dims 2 --period 5x5 --all    every optimal cell")]
pub struct Cell {
    /// The number of axes; with it, one side in --period stands for all [default: those of --period]
    #[arg(long, value_name = "D", required_unless_present = "period", allow_negative_numbers = true)]
    dims: Option<usize>,
    /// The length of a forbidden row
    #[arg(short, default_value_t = StonesProblem::DEFAULT_K, allow_negative_numbers = true)]
    k: usize,
    #[command(flatten)]
    options: Flags<CellOptions>,
    /// List every optimal cell of the period
    #[arg(long, requires = "period", conflicts_with = "max_cases")]
    all: bool,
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
        let mut options = self.options.to_options().with_dimensions(dimensions).with_k(self.k);
        options.proof_time = self.run.time_limit.is_none().then_some(DEFAULT_TIME);
        options.period = match options.period {
            Some(side) if side.dimensions() == 1 => Some(Shape::new(side.sides().repeat(dimensions))?),
            period => period,
        };
        let session = Session::start(&self.run, (!self.all).then_some(DEFAULT_TIME));
        if self.all {
            let cells = stones::cells(&options, &session.budget)?;
            print_all(
                cells,
                |cell, number| format!("cell {number}: {cell:#}"),
                None,
                &self.picture,
                self.run.json,
                &session,
            )?;
        } else {
            let cell = [Ok(stones::cell(&options, &session.budget)?)].into_iter();
            print_all(cell, |cell, _| cell.to_string(), None, &self.picture, self.run.json, &session)?;
        }
        Ok(Exit::Answered)
    }
}
