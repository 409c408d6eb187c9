//! Printing a count. A bare number is always the whole count, so that no script mistakes a part for it.

use linefree::{BigUint, Count, Report};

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
    let (things, so_far) = (if count.unique { "classes" } else { "boards" }, count.so_far());
    match (count.value(), index, count.shard) {
        _ if json => output.json(&Report::from(count))?,
        (Some(_), ..) if !count.by_size.is_empty() => {
            let mut sizes = count.by_size.iter().enumerate().filter(|(_, boards)| **boards != BigUint::ZERO);
            sizes.try_for_each(|(stones, boards)| output.line(format_args!("{stones} {boards}")))?;
        }
        (Some(value), Some(index), _) => output.line(format_args!("{index} {value}"))?,
        (Some(value), None, _) => output.line(value)?,
        (None, Some(index), _) => {
            session.remark(format_args!("partial: stopped in term {index}, at {so_far} {things}"))
        }
        (None, None, Some(shard)) if count.shard_finished => {
            output.line(format_args!("partial: shard {shard} is finished, with {so_far} {things}"))?;
        }
        (None, None, Some(shard)) => {
            output.line(format_args!("partial: shard {shard} stopped at {so_far} {things}"))?
        }
        (None, None, None) => output.line(format_args!("partial: {so_far} {things} so far"))?,
    }
    output.flush()?;
    Ok(exit)
}
