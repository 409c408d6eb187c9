//! `linefree queens trace`

mod screen;
mod stepper;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use linefree::draw::{self, PictureFormat};
use linefree::{Report, Shape, queens, write_file_within};

use crate::exit::{Exit, Outcome, refuse, refuse_options};
use crate::options::RunOptions;
use crate::output::Output;
use crate::picture::Look;
use crate::session::Session;
use crate::{picture, saving};

/// Steps skipped between looks at the clock.
const STRIDE: u64 = 1 << 16;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  linefree queens trace 4
  linefree queens trace 6 --step
  linefree queens trace 8 --summary
  linefree queens trace 8 --json --limit 100
  linefree queens trace 8 -o trace.html
  linefree queens trace 5 -o tree.pdf")]
pub struct Trace {
    /// The side of the empty board, from 1 to 64
    #[arg(allow_negative_numbers = true)]
    n: String,
    /// Stop after this many steps
    #[arg(long, value_name = "STEPS", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// Walk through the search with the keyboard. Without a terminal, print plain lines
    #[arg(long, conflicts_with_all = ["json", "summary", "output", "time_limit"])]
    step: bool,
    /// Print only the nodes at each depth
    #[arg(long, conflicts_with = "output")]
    summary: bool,
    /// Write a page that plays the search (.html), or draw its tree (.svg, .png, .pdf, .tex)
    #[arg(short, long, value_name = "FILE", conflicts_with = "time_limit")]
    output: Option<PathBuf>,
    #[command(flatten)]
    look: Look,
    #[command(flatten)]
    options: RunOptions,
}

impl Trace {
    pub fn run(self) -> Outcome {
        let options = &self.options;
        let unused = [
            ("--threads", options.threads.is_some()),
            ("--seed", options.seed.is_some()),
            ("--memory", options.memory.is_some()),
        ];
        refuse_options(&unused, "to a trace")?;
        let n = match *self.n.parse::<Shape>()?.sides() {
            [n] => n,
            [rows, columns] if rows == columns => rows,
            _ => return refuse("a trace is of a square board"),
        };
        let trace = queens::trace(n)?;
        let limit = self.limit.unwrap_or(u64::MAX);
        if let Some(path) = &self.output {
            return self.write(n, path);
        }
        let session = Session::start(options, None);
        if self.step && io::stdin().is_terminal() && io::stdout().is_terminal() {
            let summary = stepper::run(trace, limit, &session.budget)?;
            Output::new().line(summary)?;
            return Ok(if session.budget.exhausted() { Exit::Stopped } else { Exit::Answered });
        }
        self.print(trace, limit, &session)
    }

    fn write(&self, n: usize, path: &Path) -> Outcome {
        picture::validate(path)?;
        let summary = saving::save(path.display(), None, |budget| {
            if PictureFormat::from_path(path)? != PictureFormat::Html {
                let (tree, summary) = draw::trace_tree(n, self.limit, &self.look)?;
                return picture::write(&tree, path, budget).map(|()| summary);
            }
            picture::validate_for_page(&self.look)?;
            let (page, summary) = draw::trace_page(n, self.limit)?;
            write_file_within(path, budget, |file| file.write_all(self.look.restyle(&page).as_bytes()))?;
            Ok(summary)
        })?;
        let output = Output::new();
        if self.options.json { output.json(&Report::from(summary)) } else { output.line(summary) }?;
        output.flush()?;
        Ok(Exit::Answered)
    }

    fn print(&self, mut trace: queens::Trace, limit: u64, session: &Session) -> Outcome {
        let output = Output::new();
        let (mut left, mut stopped) = (limit, false);
        while left > 0 && !stopped {
            let stride = if self.summary { left.min(STRIDE) } else { 1 };
            let Some(step) = trace.nth(stride as usize - 1) else { break };
            left -= stride;
            match (self.summary, self.options.json) {
                (true, _) => {}
                (false, true) => output.json(&Report::from(step))?,
                (false, false) => {
                    output.line(format_args!("{:>5}  {:2$}{step}", step.step, "", 2 * step.row as usize))?
                }
            }
            stopped = left > 0 && session.budget.exhausted();
        }
        let summary = trace.summary();
        let exit = if stopped && !summary.complete { Exit::Stopped } else { Exit::Answered };
        if !self.options.json {
            output.line(summary)?;
        } else if self.summary {
            output.json(&Report::from(summary))?;
        }
        output.flush()?;
        if exit == Exit::Stopped {
            session.remark("stopped before the end of the search");
        }
        Ok(exit)
    }
}
