//! Printing counts, alone or as a b-file.

use linefree::{Count, Report};

use crate::exit::{Exit, Outcome};
use crate::output::Output;
use crate::session::Session;

/// Prints counts as they come, up to the first that is stopped. One with an index is a line of a b-file.
pub fn print_counts(
    counts: impl Iterator<Item = Outcome<(Option<usize>, Count)>>,
    json: bool,
    session: &Session,
) -> Outcome {
    let output = Output::new();
    for (position, count) in counts.enumerate() {
        let (index, count) = count?;
        if position > 0 && !json && !count.by_size.is_empty() {
            output.line("")?;
        }
        if print_count(count, index, json, session, &output)? == Exit::Stopped {
            return Ok(Exit::Stopped);
        }
    }
    Ok(Exit::Answered)
}

fn print_count(count: Count, index: Option<usize>, json: bool, session: &Session, output: &Output) -> Outcome {
    session.clear_bar();
    let exit = if count.value().is_some() || count.shard_finished { Exit::Answered } else { Exit::Stopped };
    let report = Report::from(count.clone());
    match (count.value(), index) {
        _ if json => output.result(&report, None)?,
        (_, None) => output.result(&report, Some(&count))?,
        (Some(value), Some(index)) => output.result(&report, Some(&format_args!("{index} {value}")))?,
        (None, Some(index)) => {
            let things = if count.unique { "classes" } else { "boards" };
            session.remark(format_args!("partial: stopped in term {index}, at {} {things}", count.so_far()))
        }
    }
    Ok(exit)
}
