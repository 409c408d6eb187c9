//! `linefree export`

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Subcommand};
use linefree::queens::MostProblem;
use linefree::zero_one::{self, ModelFormat, Subject};
use linefree_run::printer::Printer;
use linefree_run::quantity::duration;

use crate::board::QueensBoard;
use crate::clock;
use crate::exit::{Exit, Outcome, refuse, refuse_options};
use crate::saving::save;
use crate::stones::StonesBoard;

#[derive(Args)]
#[command(after_help = "\
Examples:
  linefree export stones 13x17 -o model.lp
  linefree export queens puzzle.txt -o model.cnf
  linefree check answer.txt --model model.cnf")]
pub struct Export {
    #[command(subcommand)]
    puzzle: Puzzle,
}

#[derive(Subcommand)]
enum Puzzle {
    /// The model of n queens, or of the most queens on a box
    #[command(after_help = "\
Examples:
  linefree export queens 8 -o queens.mzn
  linefree export queens blocked.param --format cnf | cadical
  linefree export queens 5x5x5 -o most.lp
  linefree export queens 4x4x4 --at-least 8 -o most.cnf")]
    Queens {
        #[command(flatten)]
        board: QueensBoard,
        /// Model the most queens, as for any box that is not a square
        #[arg(long)]
        most: bool,
        /// Of the most queens, ask for at least Q; CNF needs it
        #[arg(long, value_name = "Q")]
        at_least: Option<usize>,
        #[command(flatten)]
        target: Target,
    },
    /// The model of the fewest stones to remove
    #[command(after_help = "\
Examples:
  linefree export stones 6x7x6 -o model.mps
  linefree export stones 12x12 --avoid square -o model.lp
  linefree export stones 5x5 --torus -o cell.lng
  linefree export stones 6x7 --at-most 7 -o model.cnf
  linefree export stones 13x17 -o model.tex")]
    Stones {
        #[command(flatten)]
        board: StonesBoard,
        /// Allow at most R stones to be removed; CNF needs it
        #[arg(long, value_name = "R")]
        at_most: Option<usize>,
        #[command(flatten)]
        target: Target,
    },
}

#[derive(Args)]
struct Target {
    /// The file, whose extension gives the format [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The format: lp, mps, lng, cnf, wcnf, wcnf22 (WCNF with no header, as since 2022), opb, mzn, or tex (formulas in LaTeX)
    #[arg(long)]
    format: Option<String>,
    /// Give up after this long: 30s, 5m, 2h, 1d, or a number of seconds
    #[arg(long, value_name = "TIME", value_parser = duration)]
    time_limit: Option<Duration>,
}

impl Export {
    pub fn run(self) -> Outcome {
        let missing_bound = match &self.puzzle {
            Puzzle::Stones { at_most: None, .. } => Some("--at-most"),
            Puzzle::Queens { board, most, at_least: None, .. } if *most || board.is_other_box() => Some("--at-least"),
            _ => None,
        };
        let (subject, target) = match self.puzzle {
            Puzzle::Stones { board, at_most, target } => (Subject::stones(board.problem(false)?, at_most), target),
            Puzzle::Queens { board, most, at_least, target } if most || board.is_other_box() => {
                (Subject::most(MostProblem::new(board.most_box()?)?, at_least), target)
            }
            Puzzle::Queens { board, at_least, target, .. } => {
                refuse_options(&[("--at-least", at_least.is_some())], "to n queens; add --most")?;
                (Subject::queens(board.problem()?), target)
            }
        };
        let file = target.output.filter(|path| path.as_os_str() != "-");
        let format = match (&target.format, &file) {
            (Some(name), _) => name.parse()?,
            (None, Some(path)) => ModelFormat::from_path(path)?,
            (None, None) => return refuse("name a file with -o, as in -o model.lp, or a format with --format"),
        };
        if format == ModelFormat::Cnf
            && let Some(option) = missing_bound
        {
            return refuse(format!("CNF has no objective: give a bound with {option}, or write WCNF"));
        }
        let time_limit = target.time_limit.map(clock::left_of);
        if let Some(path) = file {
            linefree::check_writable(&path)?;
            save(path.display(), time_limit, |budget| {
                let export = zero_one::Export::new(subject, format)?;
                Ok(linefree::write_file_within(&path, budget, |out| export.write(out))?)
            })?;
        } else {
            save("the rest of the model", time_limit, |_| {
                let mut out = Printer::stdout();
                zero_one::Export::new(subject, format)?.write(out.writer())?;
                Ok(out.flush()?)
            })?;
        }
        Ok(Exit::Answered)
    }
}
