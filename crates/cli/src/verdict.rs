//! The verdict of `check`, or of the `merge` of a replay, and its exit code.

use std::io;

use linefree::check::{Checked, Status};
use linefree::{Shard, Unfinished, Verdict};

use crate::exit::{Exit, Outcome};
use crate::output::{Output, remark};
use crate::reading;

pub struct Printer {
    pub json: bool,
    pub quiet: bool,
    pub strict: bool,
    pub effort: Effort,
}

/// What was asked for, which decides what the user can still do about a claim that is left.
#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    Usual,
    Replay,
    Merge,
}

impl Printer {
    pub fn print(&self, checked: &Checked) -> Outcome {
        if !self.quiet && !self.json && !checked.read_as.is_empty() {
            remark(format_args!("read as {}", checked.read_as));
        }
        reading::tell(&checked.remarks, self.quiet);
        let output = Output::new();
        let printed = if self.json { output.line(checked.to_json()) } else { self.text(checked, &output) };
        let exit = self.exit(checked);
        // A reader that has gone must not turn a false claim into exit code 0.
        if exit == Exit::Answered {
            printed?;
            output.flush()?;
        }
        drop(output);
        for behind in checked.unfinished.iter().filter(|_| !self.quiet) {
            let what =
                if behind.shard == Shard::WHOLE { "the replay".into() } else { format!("shard {}", behind.shard) };
            remark(how_far(&what, behind));
        }
        Ok(exit)
    }

    fn exit(&self, checked: &Checked) -> Exit {
        let is_stopped = !checked.unfinished.is_empty();
        match checked.status() {
            Status::Invalid => Exit::False,
            _ if is_stopped && self.effort != Effort::Usual => Exit::Stopped,
            _ if self.strict && !checked.is_verified() => Exit::False,
            Status::Valid => Exit::Answered,
            // A shard has done what was asked of it. The verdict is that of the merge.
            Status::Unsettled if checked.shard.is_some() && !is_stopped => Exit::Answered,
            Status::Unsettled => Exit::Stopped,
        }
    }

    fn text(&self, checked: &Checked, output: &Output) -> io::Result<()> {
        let Ok(verdict) = &checked.outcome else {
            let entry = if checked.several { format!("entry {}: ", checked.entries) } else { String::new() };
            return output.line(format!("invalid: {entry}{}", checked.reason().unwrap_or_default()));
        };
        let entries = if checked.several { format!(" (all {} entries)", checked.entries) } else { String::new() };
        let words = verdict.to_string();
        // After the headline, a line for each claim: unchecked, recomputed, checked.
        let mut lines = words.lines().skip(1);
        if self.quiet {
            let doubts = verdict.unchecked.len() + verdict.recomputed.len();
            lines.take(doubts).try_for_each(|line| output.line(line))?;
            return checked.inherited.map_or(Ok(()), |inherited| output.line(format!("  {inherited}")));
        }
        output.line(match checked.status() {
            Status::Unsettled => format!("unsettled{entries}: nothing false was seen, but a claim is left"),
            _ if verdict.settled() => format!("valid{entries}"),
            _ => format!("valid{entries}, but not every claim could be checked"),
        })?;
        lines.by_ref().take(verdict.unchecked.len()).try_for_each(|line| output.line(line))?;
        if let Some(advice) = self.advice(checked) {
            output.line(format!("  {advice}"))?;
        }
        lines.try_for_each(|line| output.line(line))?;
        let has_replayed = self.effort != Effort::Usual || checked.replayable && !checked.quick;
        ending(verdict, checked).filter(|_| has_replayed).map_or(Ok(()), |ending| output.line(ending))
    }

    /// What would settle the claims that are left.
    fn advice(&self, checked: &Checked) -> Option<&'static str> {
        if checked.quick {
            return checked.replayable.then_some("to check that too, leave out --quick");
        } else if checked.status() != Status::Unsettled {
            return None;
        }
        Some(match self.effort {
            _ if checked.unfinished.is_empty() && checked.shard.is_some() => return None,
            _ if checked.unfinished.is_empty() => "more time would not settle it: its line says what is missing",
            Effort::Usual => {
                "to settle it, add --replay with no time limit, which takes about as long as the search did"
            }
            Effort::Replay => "to settle it, let the replay run to its end",
            Effort::Merge => "to settle it, run the unfinished shards to their end",
        })
    }
}

fn ending(verdict: &Verdict, checked: &Checked) -> Option<String> {
    let inherited = checked.inherited.map(|inherited| format!(", with {inherited}")).unwrap_or_default();
    match checked.shard {
        _ if checked.is_verified() => Some(format!("verified{inherited}")),
        _ if verdict.settled() && !verdict.recomputed.is_empty() => Some(format!("recomputed{inherited}")),
        Some(shard) if checked.unfinished.is_empty() => {
            Some(format!("shard {shard} is finished{inherited}; `linefree merge` adds up the checkpoints of all"))
        }
        _ => checked.inherited.map(|_| format!("unsettled{inherited}")),
    }
}

pub fn how_far(what: &str, Unfinished { share_done, .. }: &Unfinished) -> String {
    // Rounded down, so that it never reads 100.
    let percent = ((share_done * 1000.0).floor() / 10.0).min(99.9);
    format!("{what} is unfinished: {percent:.1}% of its work is done")
}
