//! `linefree check`

use std::path::PathBuf;

use clap::Args;
use linefree::check::{CheckOptions, USUAL_TIME, inspect};
use linefree::read::ReadOptions;
use linefree::replay::ReplayOptions;

use crate::board_file::BoardFile;
use crate::exit::{Outcome, refuse_options};
use crate::flags::Flags;
use crate::keeping::Keeping;
use crate::options::RunOptions;
use crate::session::Session;
use crate::verdict::{Effort, Printer};
use crate::{board, proof};

#[derive(Args)]
#[command(after_help = "\
What the file takes from a search is searched again, for up to 10 s or the --time-limit.
A puzzle with no queen on it claims to have exactly one solution.
Exits with 0 if every claim was verified or recomputed, 1 if one is false, 2 if the file cannot be read, and 3 if one is left.

Examples:
  echo '[2, 1, 3, 0]' | linefree check -
  linefree check grid.txt -k 3
  linefree check grid.txt --avoid square
  linefree check points.csv --avoid line:3 --size 64x64
  linefree stones solve 6x7 --json | linefree check - --strict
  linefree check highs.sol --model model.lp
  linefree check 6x7x6.json --replay
  linefree check 6x7x6.json --replay --shard 3/16 --checkpoint 3.ckpt
  linefree check 13x17.json --proof b.pbp       then: veripb b.opb b.pbp")]
pub struct Check {
    #[command(flatten)]
    file: BoardFile,
    /// Take FILE as an answer to this exported model, hitting set problem or queens puzzle
    #[arg(long, value_name = "MODEL")]
    model: Option<PathBuf>,
    #[command(flatten)]
    options: Flags<CheckOptions>,
    /// Exit with 1 unless the checker has passed every claim; to recompute one is not enough
    #[arg(long)]
    strict: bool,
    /// Search again for as long as it takes, unless there is a --time-limit
    #[arg(long)]
    replay: bool,
    #[command(flatten)]
    replay_options: Flags<ReplayOptions>,
    /// Write the result's certificate to FILE as a VeriPB proof, and the model beside it with the ending .opb;
    /// for several results the names are numbered, as in b-1.pbp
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
        let inspection = inspect(&source, &options)?;
        if let Some(path) = self.proof.as_ref().filter(|_| inspection.so_far().outcome.is_ok()) {
            proof::write_all(&source, path, self.run.quiet, self.run.time_limit)?;
        }
        let settle = |session: &Session| {
            let checked = inspection.settle(&self.replay_options, &session.budget)?;
            session.clear_bar();
            // A claim that no method settles is no reason to go on.
            session.leave_work_if(!checked.unfinished.is_empty());
            Printer { json: self.run.json, quiet: self.run.quiet, strict: self.strict, effort: self.effort() }
                .print(&checked)
        };
        let default_limit = (!self.replay).then_some(USUAL_TIME);
        if self.is_of_board(&options.read) {
            return settle(&Session::start(&self.run, default_limit));
        }
        Keeping::new(&self.run, &self.replay_options.checkpoint).with_default_limit(default_limit).run(settle)
    }

    fn is_of_board(&self, reading: &ReadOptions) -> bool {
        self.model.is_some() || self.options.partial || *reading != ReadOptions::default()
    }

    fn effort(&self) -> Effort {
        if self.replay { Effort::Replay } else { Effort::Usual }
    }

    fn refuse_strays(&self, reading: &ReadOptions) -> Outcome<()> {
        let RunOptions { threads, time_limit, seed, memory, .. } = &self.run;
        let mut of_search = self.replay_options.given();
        of_search.extend([
            ("--replay", self.replay),
            ("--threads", threads.is_some()),
            ("--time-limit", time_limit.is_some() && self.proof.is_none()),
            ("--seed", seed.is_some()),
            ("--memory", memory.is_some()),
        ]);
        refuse_options(if self.options.quick { &of_search } else { &[] }, "with --quick, which does not search")?;
        let mut of_results = self.replay_options.given();
        of_results.push(("--proof", self.proof.is_some()));
        let context = "with options for reading a board or an answer, since it is for a result of linefree";
        refuse_options(if self.is_of_board(reading) { &of_results } else { &[] }, context)
    }
}
