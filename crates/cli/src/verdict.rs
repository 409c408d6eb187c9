//! The verdict of `check`, or of the `merge` of a replay, and its exit code.

use std::io;

use linefree::check::Checked;
use linefree::{Shard, Unfinished, Verdict};

use crate::exit::{Exit, Outcome};
use crate::output::{Output, remark};
use crate::reading;

pub struct Printer {
    pub json: bool,
    pub quiet: bool,
    pub strict: bool,
    pub replayed: bool,
}

impl Printer {
    pub fn print(&self, checked: &Checked) -> Outcome {
        if !self.quiet && !self.json && !checked.read_as.is_empty() {
            remark(format_args!("read as {}", checked.read_as));
        }
        reading::tell(&checked.remarks, self.quiet);
        let output = Output::new();
        let printed = if self.json { output.line(checked.to_json()) } else { self.text(checked, &output) };
        let exit = match &checked.outcome {
            Ok(_) if !checked.unfinished.is_empty() => Exit::Stopped,
            Ok(verdict) if verdict.verified() || !self.strict => Exit::Answered,
            _ => Exit::False,
        };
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

    fn text(&self, checked: &Checked, output: &Output) -> io::Result<()> {
        let Ok(verdict) = &checked.outcome else {
            let entry = if checked.several { format!("entry {}: ", checked.entries) } else { String::new() };
            return output.line(format!("invalid: {entry}{}", checked.reason().unwrap_or_default()));
        };
        let entries = if checked.several { format!(" (all {} entries)", checked.entries) } else { String::new() };
        let words = verdict.to_string().replacen("valid", &format!("valid{entries}"), 1);
        // A headline, then a line for each claim: unchecked, recomputed, checked.
        let mut lines = words.lines();
        if self.quiet {
            let doubts = verdict.unchecked.len() + verdict.recomputed.len();
            return lines.skip(1).take(doubts).try_for_each(|line| output.line(line));
        }
        lines.by_ref().take(1 + verdict.unchecked.len()).try_for_each(|line| output.line(line))?;
        if checked.replayable {
            output.line(
                "  to check that too, add --replay, which searches again and takes about as long as the search did",
            )?;
        }
        lines.try_for_each(|line| output.line(line))?;
        ending(verdict, checked).filter(|_| self.replayed).map_or(Ok(()), |ending| output.line(ending))
    }
}

fn ending(verdict: &Verdict, checked: &Checked) -> Option<String> {
    match checked.shard {
        _ if verdict.verified() => Some("verified".into()),
        _ if verdict.unchecked.is_empty() => Some("recomputed".into()),
        Some(shard) if checked.unfinished.is_empty() => {
            Some(format!("shard {shard} is finished; `linefree merge` adds up the checkpoints of all"))
        }
        _ => None,
    }
}

pub fn how_far(what: &str, Unfinished { share_done, .. }: &Unfinished) -> String {
    // Rounded down, so that it never reads 100.
    let percent = ((share_done * 1000.0).floor() / 10.0).min(99.9);
    format!("{what} is unfinished: {percent:.1}% of its work is done")
}
