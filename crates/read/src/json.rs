//! linefree's own results, one after another or in an array.

use std::rc::Rc;

use linefree_model::{Document, Problem, Report};
use linefree_run::{Error, Result};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::context::Context;
use super::entry::{Entries, until_error};
use super::text::{Records, Scanner};
use super::{Entry, ReadOptions, Source, printed};

/// The keys that make an object a result.
#[derive(Deserialize)]
struct Envelope<'a> {
    kind: Option<String>,
    #[serde(borrow)]
    problem: Option<&'a RawValue>,
}

/// Whether the first object of a text has two of a result's three keys. A puzzle may have one of them by chance.
pub(super) fn starts_results(source: &Source, text: &str) -> bool {
    let mut scanner = Scanner::new(source, text);
    scanner.eat("[");
    let (mut found, mut is_open) = (0, scanner.eat("{"));
    while let Some(key) = scanner.try_word().filter(|_| is_open && found < 2) {
        is_open = scanner.eat(":");
        let starts = |test: fn(char) -> bool| scanner.clone().rest().starts_with(test);
        found += usize::from(match key {
            "format" => starts(char::is_numeric),
            "problem" => !starts(char::is_numeric),
            other => other == "kind",
        });
        is_open &= found < 2 && scanner.value().is_ok() && scanner.eat(",");
    }
    found == 2
}

/// The text of each result.
fn texts<'a>(source: &'a Source, text: &'a str) -> impl Iterator<Item = Result<&'a str>> + use<'a> {
    let (mut rest, closing) = text.strip_prefix('[').map_or((text, ""), |inside| (inside, "]"));
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches([' ', '\t', '\n', ',']);
        if rest.trim_end() == closing {
            return None;
        }
        let mut values = serde_json::Deserializer::from_str(rest).into_iter::<&RawValue>();
        let text = match values.next() {
            None => Err(source.error_at(rest, "the list of results has no `]`; is it cut short?")),
            Some(value) => value.map(RawValue::get).map_err(|error| blame(source, rest, &error)),
        };
        rest = &rest[values.byte_offset()..];
        Some(text)
    })
}

pub(super) fn results<'a>(context: &Context<'a>, text: &'a str) -> Entries<'a> {
    let (source, wants_answers) = (context.source, context.wants_answers);
    context.note("results of linefree, in JSON");
    Box::new(until_error(texts(source, text)).map(move |text| {
        let text = text?;
        let report = Report::from_json(text).map_err(|error| blame(source, text, &error))?;
        let posed = (!wants_answers).then(|| serde_json::from_str(problem_of(text)?).ok()).flatten();
        Ok(Entry::from(match posed {
            Some(Problem::Queens(problem)) => Document::Queens(problem),
            Some(Problem::Stones(problem)) => Document::Stones(problem),
            _ if wants_answers => Document::Report(report),
            _ => return Err(source.error_at(text, "this result holds no board to work on")),
        }))
    }))
}

/// The text of the first result, if the file is one of results.
pub(super) fn first_result(source: &Source) -> Option<&str> {
    let opening = Records::new(Rc::new(Context::new(source, ReadOptions::default(), true))).opening();
    starts_results(source, opening).then(|| texts(source, opening).next()?.ok())?
}

fn problem_of(result: &str) -> Option<&str> {
    Some(serde_json::from_str::<Envelope>(result).ok()?.problem?.get())
}

/// Whether a file is the one object that `check --json` prints.
pub fn is_verdict(source: &Source) -> bool {
    serde_json::from_str(source.text()).is_ok_and(|object: Envelope| object.kind.is_some_and(|kind| kind == "check"))
}

/// The `problem` of a file's first result, as one line of JSON.
pub fn stated_problem(source: &Source) -> Option<String> {
    let printed = printed::first_result(source).map(|result| result.to_json());
    Some(problem_of(printed.as_deref().or_else(|| first_result(source))?)?.replace('\n', " "))
}

/// Turns an error in the JSON that begins at `start` into one with the file's own line.
pub(super) fn blame(source: &Source, start: &str, error: &serde_json::Error) -> Error {
    blame_with(source, start, error, "")
}

/// The same, with `preface` before the parser's own words.
pub fn blame_with(source: &Source, start: &str, error: &serde_json::Error, preface: &str) -> Error {
    let place = start.split('\n').nth(error.line().saturating_sub(1)).unwrap_or(start);
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&message[..], |(cause, _)| cause);
    match error.is_eof() {
        true => source.error_at(place, "the JSON ends too early; is the file cut short?"),
        false => source.error_at(place, format!("{preface}{cause:.400}")),
    }
}
