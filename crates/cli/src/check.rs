//! `linefree check`

use std::path::{Path, PathBuf};

use clap::Args;
use linefree::Error;
use linefree::check::{CheckOptions, Checked};
use linefree::read::{Document, ReadOptions, Source};
use linefree::replay::{self, ReplayOptions};

use crate::board_file::BoardFile;
use crate::exit::{Outcome, refuse_options};
use crate::flags::Flags;
use crate::options::RunOptions;
use crate::session::Session;
use crate::verdict::Printer;
use crate::{board, proof};

#[derive(Args)]
#[command(after_help = "\
Exits with 0 if nothing is false, 1 if a claim is false, 2 if the file cannot be read, and 3 if a replay was stopped.

Examples:
  echo '[2, 1, 3, 0]' | linefree check -
  linefree check grid.txt -k 3
  linefree check grid.txt --avoid square
  linefree stones solve 6x7 --json | linefree check - --strict
  linefree check highs.sol --model model.lp
  linefree check 6x7x6.json --replay
  linefree check 6x7x6.json --replay --shard 3/16 --checkpoint 3.ckpt
  linefree check 13x17.json --proof b.pbp       then: veripb b.opb b.pbp")]
pub struct Check {
    #[command(flatten)]
    file: BoardFile,
    /// Take FILE as an answer to this exported model, or to this queens puzzle
    #[arg(long, value_name = "MODEL")]
    model: Option<PathBuf>,
    #[command(flatten)]
    options: Flags<CheckOptions>,
    /// Exit with 1 unless every claim was checked
    #[arg(long)]
    strict: bool,
    /// Search again for what a result takes from a search, and check every case; compute again what has no cases
    #[arg(long)]
    replay: bool,
    #[command(flatten)]
    replay_options: Flags<ReplayOptions>,
    /// Write the result's certificate to FILE as a VeriPB proof, and the model beside it with the ending .opb
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    #[command(flatten)]
    run: RunOptions,
}

impl Check {
    pub fn run(self) -> Outcome {
        let mut options = self.options.to_options().with_read(self.file.options()?);
        self.refuse_strays(&options.read)?;
        options.model = self.model.as_deref().map(board::open).transpose()?;
        let source = self.file.source()?;
        let checked = if self.replay {
            // A replay makes the plain check itself, but a proof is not to wait for it.
            if self.proof.is_some() {
                self.check_and_prove(&source, &options)?;
            }
            replay::check(&source, &self.replay_options, &Session::start(&self.run, None).budget)?
        } else {
            self.check_and_prove(&source, &options)?
        };
        let printer =
            Printer { json: self.run.json, quiet: self.run.quiet, strict: self.strict, replayed: self.replay };
        printer.print(&checked)
    }

    fn check_and_prove(&self, source: &Source, options: &CheckOptions) -> Outcome<Checked> {
        let checked = linefree::check::check(source, options)?;
        if let Some(path) = self.proof.as_ref().filter(|_| checked.outcome.is_ok()) {
            self.write_proof(source, &checked, path)?;
        }
        Ok(checked)
    }

    fn refuse_strays(&self, reading: &ReadOptions) -> Outcome<()> {
        let RunOptions { threads, time_limit, seed, memory, .. } = &self.run;
        let mut of_replay = self.replay_options.given();
        of_replay.extend([
            ("--threads", threads.is_some()),
            ("--time-limit", time_limit.is_some() && self.proof.is_none()),
            ("--seed", seed.is_some()),
            ("--memory", memory.is_some()),
        ]);
        refuse_options(if self.replay { &[] } else { &of_replay }, "without --replay")?;
        let is_board = self.model.is_some() || !self.options.given().is_empty() || *reading != ReadOptions::default();
        let of_results = [("--replay", is_board && self.replay), ("--proof", is_board && self.proof.is_some())];
        refuse_options(&of_results, "with options for reading a board, since a result holds its whole problem")
    }

    fn write_proof(&self, source: &Source, checked: &Checked, path: &Path) -> Outcome<()> {
        let Some(Document::Report(result)) =
            linefree::read::read(source, &ReadOptions::default())?.next().transpose()?.filter(|_| !checked.several)
        else {
            return Err(Error::Invalid(format!("{}: --proof needs one result of `stones solve`", source.name())).into());
        };
        proof::write(&result, path, self.run.quiet, self.run.time_limit)
    }
}
