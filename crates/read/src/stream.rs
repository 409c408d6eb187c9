//! The messages of `minizinc --json-stream`, one a line. Each solution holds the text that the model prints.

use std::rc::Rc;

use linefree_run::{Error, Result};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::context::Context;
use super::entry::{Entries, Entry, flatten};
use super::{Source, json};

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Solution,
    Status,
    Error,
    Statistics,
    Warning,
    Comment,
    Time,
}

#[derive(Deserialize)]
struct Message<'a> {
    #[serde(rename = "type")]
    kind: Kind,
    #[serde(borrow)]
    output: Option<Output<'a>>,
    status: Option<String>,
}

#[derive(Deserialize)]
struct Output<'a> {
    #[serde(borrow)]
    json: Option<&'a RawValue>,
    dzn: Option<String>,
    raw: Option<String>,
}

pub(super) fn starts(text: &str) -> bool {
    let first = text.lines().next().filter(|line| line.starts_with('{'));
    let is_message = |message: Message| !matches!(message.kind, Kind::Solution) || message.output.is_some();
    first.is_some_and(|line| serde_json::from_str(line).is_ok_and(is_message))
}

/// Reads what a model prints, which may be in any format.
type ReadPrinted = fn(&Source, &Context) -> Result<Vec<Result<Entry>>>;

pub(super) fn read<'a>(context: &Rc<Context<'a>>, text: &'a str, read_printed: ReadPrinted) -> Entries<'a> {
    context.note("the messages of MiniZinc");
    let context = context.clone();
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    Box::new(lines.flat_map(move |line| flatten(boards(&context, line, read_printed))))
}

fn boards<'a>(context: &Context<'a>, line: &'a str, read_printed: ReadPrinted) -> Result<Entries<'a>> {
    let source = context.source;
    let Message { kind, output, status } =
        serde_json::from_str(line).map_err(|error| json::blame(source, line, &error))?;
    let printed = output.and_then(|output| output.json.map(|json| json.get().into()).or(output.dzn).or(output.raw));
    let has_answers = matches!(status.as_deref(), Some("ALL_SOLUTIONS" | "OPTIMAL_SOLUTION" | "SATISFIED"));
    let mut printed = match (kind, printed) {
        (Kind::Solution, Some(printed)) => Source::new("", printed),
        (Kind::Solution | Kind::Error, _) => return Err(source.error_at(line, "this message holds no solution")),
        (Kind::Status, _) if !has_answers => {
            return Err(source.error_at(line, format!("the solver ends with {}", status.unwrap_or_default())));
        }
        _ => return Ok(Box::new(std::iter::empty())),
    };
    printed.has_flags = source.has_flags;
    let in_line = |error| match error {
        Error::Input { cause, .. } => source.error_at(line, cause),
        other => other,
    };
    let entries = read_printed(&printed, context).map_err(in_line)?;
    let entries: Vec<_> = entries.into_iter().map(|entry| entry.map_err(in_line)).collect();
    Ok(Box::new(entries.into_iter()))
}
