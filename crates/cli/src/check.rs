//! `linefree check`

use std::path::PathBuf;

use clap::Args;
use linefree::format::{self, CheckOptions, Checked};

use crate::board::{self, BoardFile};
use crate::exit::{Exit, Outcome};
use crate::output::Output;

/// Verify a board, a JSON result, or another solver's answer
#[derive(Args)]
#[command(after_help = "\
Exits with 0 if nothing is false, 1 if a claim is false, and 2 if the file cannot be read.

Examples:
  echo '[2, 1, 3, 0]' | linefree check -
  linefree check grid.txt -k 3
  linefree check grid.txt --avoid square
  linefree stones solve 6x7 --json | linefree check - --strict
  linefree check highs.sol --model model.lp")]
pub struct Check {
    #[command(flatten)]
    file: BoardFile,
    /// Take FILE as an answer to this exported model, or to this queens puzzle
    #[arg(long, value_name = "MODEL")]
    model: Option<PathBuf>,
    /// Accept a queens board that has open rows
    #[arg(long)]
    partial: bool,
    /// Exit with 1 unless every claim was checked
    #[arg(long)]
    strict: bool,
    /// Print JSON, which counts rows and columns from 0
    #[arg(long)]
    json: bool,
    /// Print only what is false or unchecked
    #[arg(long, short)]
    quiet: bool,
}

impl Check {
    pub fn run(self) -> Outcome {
        let mut options = CheckOptions::default();
        (options.read, options.partial) = (self.file.options()?, self.partial);
        options.model = self.model.as_deref().map(board::open).transpose()?;
        let checked = format::check(&self.file.source()?, &options)?;
        let output = Output::new();
        let printed = if self.json { output.json(&checked) } else { self.print(&checked, &output) };
        let holds = checked.outcome.is_ok_and(|verdict| verdict.verified() || !self.strict);
        // A reader that has gone must not turn a false claim into exit code 0.
        if holds {
            printed?;
            output.flush()?;
        }
        Ok(if holds { Exit::Answered } else { Exit::False })
    }

    fn print(&self, checked: &Checked, output: &Output) -> std::io::Result<()> {
        let verdict = match &checked.outcome {
            Err(violation) if checked.several => {
                return output.line(format!("invalid: entry {}: {violation}", checked.entries));
            }
            Err(violation) => return output.line(format!("invalid: {violation}")),
            Ok(verdict) => verdict,
        };
        if !self.quiet {
            let entries = if checked.several { format!(" (all {} entries)", checked.entries) } else { String::new() };
            let caveat = if verdict.verified() { "" } else { ", but not every claim could be checked" };
            output.line(format!("valid{entries}{caveat}"))?;
            verdict.checked.iter().try_for_each(|claim| output.line(format!("  checked: {claim}")))?;
        }
        verdict.unchecked.iter().try_for_each(|claim| output.line(format!("  unchecked: {claim}")))
    }
}
