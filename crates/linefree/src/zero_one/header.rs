//! The comment at the top of every model file.
//!
//! It says in words what the variables mean, and then gives the whole problem as JSON, so that a
//! solver's answer can be checked with nothing but the model. The JSON is cut into short lines,
//! and every character that could end a comment in some format is escaped.

use std::io::{self, Write};

use linefree_model::Report;
use linefree_read::Source;
use linefree_run::Result;
use serde::{Deserialize, Serialize};

use super::model::{Model, Subject};

const MARK: &str = "linefree: ";
const WIDTH: usize = 66;

#[derive(Serialize, Deserialize)]
struct Stored<S> {
    format: u64,
    subject: S,
}

/// Writes the header as comments that start with `open` and end with `close`.
pub(super) fn write(model: &Model, out: &mut dyn Write, open: &str, close: &str) -> io::Result<()> {
    let shape = &model.shape;
    let (task, meaning) = match &model.subject {
        Subject::Queens { problem } if problem.stars.is_some() => {
            (format!("Place {} stars on {shape}", problem.n * problem.per_row()), "holds a star")
        }
        Subject::Queens { problem } => (format!("Place {} queens on {shape}", problem.n), "holds a queen"),
        Subject::Most { .. } => (format!("Place the most queens on {shape}"), "holds a queen"),
        Subject::Stones { problem, .. } => {
            let aim = problem.spelled_k().map_or("obey the rules below".into(), |k| format!("leave no {k} in a row"));
            (format!("Remove the fewest stones from {shape} to {aim}"), "loses its stone")
        }
    };
    writeln!(out, "{open} {task}.{close}")?;
    writeln!(out, "{open} {} is 1 if that cell, counted from 1, {meaning}.{close}", model.name(0))?;
    let mut json = String::new();
    for unit in serde_json::to_string(&Stored { format: Report::FORMAT, subject: &model.subject })?.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii_alphanumeric() || br#"{}[]:,"\_"#.contains(&byte) => json.push(byte.into()),
            _ => json += &format!("\\u{unit:04x}"),
        }
    }
    let mut starts = (0..json.len()).step_by(WIDTH);
    starts.try_for_each(|at| writeln!(out, "{open} {MARK}{}{close}", &json[at..json.len().min(at + WIDTH)]))
}

/// The subject of a model file and the sign that opens its comments, or `None` if the file has no such header.
pub(super) fn read(source: &Source) -> Result<Option<(Subject, &str)>> {
    let piece = |line| str::split_once(line, MARK).filter(|(open, _)| open.trim().len() == 1);
    let mut pieces = source.text().lines().map(piece).skip_while(Option::is_none).map_while(|piece| piece).peekable();
    let Some(&(open, _)) = pieces.peek() else { return Ok(None) };
    let json: String = pieces.map(|(_, piece)| piece.trim_end().trim_end_matches(';')).collect();
    match serde_json::from_str(&json) {
        Ok(Stored { format: Report::FORMAT, subject }) => Ok(Some((subject, open.trim()))),
        Ok(Stored { format, .. }) => Err(source.error(format!("this release cannot read models of format {format}"))),
        Err(_) => Err(source.error("the `linefree:` comment that states the problem is damaged")),
    }
}
