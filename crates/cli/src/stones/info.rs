//! `linefree stones info`

use clap::Args;
use linefree::Report;

use super::board::StonesBoard;
use super::shown::title;
use crate::exit::{Exit, Outcome};
use crate::output::Output;

/// Give the size of the 0-1 model, by type of direction or by rule
#[derive(Args)]
#[command(after_help = "\
Examples:
  linefree stones info 6x7x6
  linefree stones info 12x12 --avoid square --avoid line:3
  linefree stones info 1000000x1000000x1000000x1000000 -k 7 --json")]
pub struct Info {
    #[command(flatten)]
    board: StonesBoard,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Print no remarks
    #[arg(long, short)]
    quiet: bool,
}

impl Info {
    pub fn run(self) -> Outcome {
        let (size, output) = (self.board.problem(self.quiet)?.info()?, Output::new());
        if self.json {
            output.json(&size)?;
        } else if let Report::AvoidSize(size) = size {
            let (variables, copies) = (&size.variables, size.copies.to_string());
            output.line(format_args!("{}: {variables} variables, {copies} forbidden copies\n", size.problem))?;
            let width = copies.len().max("copies".len());
            output.line(format_args!("{:>width$}  rule", "copies"))?;
            for (copies, rule) in size.by_rule.iter().zip(&size.problem.avoid) {
                output.line(format_args!("{copies:>width$}  {rule}"))?;
            }
        } else if let Report::ModelSize(size) = size {
            let (variables, windows, directions) = (&size.variables, size.windows.to_string(), size.directions);
            output.line(format_args!(
                "{}: {variables} variables, {windows} windows, {directions} directions\n",
                title(&size.problem)
            ))?;
            let width = windows.len().max("windows".len());
            output.line(format_args!("coordinates changed  directions  {:>width$}", "windows"))?;
            for kind in &size.types {
                output.line(format_args!("{:>19}  {:>10}  {:>width$}", kind.axes, kind.directions, kind.windows))?;
            }
        }
        output.flush()?;
        Ok(Exit::Answered)
    }
}
