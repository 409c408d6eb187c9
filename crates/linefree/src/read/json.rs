//! JSON objects: linefree's own results, a bare problem, or the data of a PyCSP3 model.

use linefree_model::Report;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{Document, Documents, ReadOptions, Source, assignments};
use crate::{Error, Result};

pub(super) fn read<'a>(source: &'a Source, text: &'a str, options: &ReadOptions) -> Result<Documents<'a>> {
    let has_key = |key: &str| text.contains(&format!("\"{key}\""));
    let stored = |parsed: serde_json::Result<Document>| {
        options.refuse_base(source)?;
        parsed.map(Documents::one).map_err(|error| blame(source, text, &error))
    };
    if has_key("format") || has_key("problem") || text.starts_with('[') {
        options.refuse_base(source)?;
        Ok(reports(source, text))
    } else if has_key("avoid") {
        stored(serde_json::from_str(text).map(Document::Avoid))
    } else if has_key("shape") {
        stored(serde_json::from_str(text).map(Document::Stones))
    } else if ["blocked", "diagonals", "torus", "labels"].into_iter().any(has_key) {
        stored(serde_json::from_str(text).map(Document::Queens))
    } else {
        Ok(Documents::one(Document::Queens(assignments::read_object(source, text, options)?)))
    }
}

/// Results one after another, or in an array.
fn reports<'a>(source: &'a Source, text: &'a str) -> Documents<'a> {
    let (mut rest, closing) = text.strip_prefix('[').map_or((text, ""), |inside| (inside, "]"));
    Documents::new(std::iter::from_fn(move || {
        rest = rest.trim_start_matches([' ', '\t', '\n', ',']);
        if rest.trim_end() == closing {
            return None;
        }
        let mut values = serde_json::Deserializer::from_str(rest).into_iter::<IgnoredAny>();
        let start = rest;
        let report = match values.next() {
            None => return Some(Err(source.error_at(rest, "the list of results has no `]`; is it cut short?"))),
            Some(value) => value.and_then(|_| Report::from_json(&start[..values.byte_offset()])),
        };
        rest = &rest[values.byte_offset()..];
        Some(report.map(Document::Report).map_err(|error| blame(source, start, &error)))
    }))
}

/// Whether a file is the one object that `check --json` prints.
pub(crate) fn is_verdict(source: &Source) -> bool {
    #[derive(Deserialize)]
    struct Header {
        kind: String,
    }
    let text = source.text();
    text.contains("\"check\"") && serde_json::from_str(text).is_ok_and(|header: Header| header.kind == "check")
}

/// The `problem` of a file that holds one result.
pub(crate) fn stated_problem(source: &Source) -> Option<serde_json::Value> {
    #[derive(Deserialize)]
    struct Stated {
        problem: serde_json::Value,
    }
    let text = &source.text()[source.text().find('{')?..];
    Some(serde_json::Deserializer::from_str(text).into_iter::<Stated>().next()?.ok()?.problem)
}

/// Turns an error in the JSON that begins at `start` into one with the file's own line.
fn blame(source: &Source, start: &str, error: &serde_json::Error) -> Error {
    let place = start.split('\n').nth(error.line().saturating_sub(1)).unwrap_or(start);
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&message[..], |(cause, _)| cause);
    match error.is_eof() {
        true => source.error_at(place, "the JSON ends too early; is the file cut short?"),
        false => source.error_at(place, cause.chars().take(400).collect::<String>()),
    }
}
