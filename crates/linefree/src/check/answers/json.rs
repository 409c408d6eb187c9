//! Answers in JSON: MiniZinc's two forms, Gurobi's, clasp's, and any object of names and values.
//!
//! Values stay slices of the file until they are needed. A tree of them would take many times the
//! file's size, and would hide a key that is given twice.

use std::fmt;

use linefree_read::json::blame_with;
use linefree_run::Result;
use serde::Deserialize;
use serde::de::{Deserializer, Error as _, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::competition::literal;
use super::pairs::{self, MINIZINC};
use super::reader::Reader;
use super::statements::is_objective;
use super::status::Status;

/// Each level reads its text again, so the depth is limited.
const MAX_DEPTH: usize = 8;

pub(super) fn read(reader: &mut Reader) -> Result<bool> {
    let text = reader.rest.trim_start();
    if !text.strip_prefix('[').map_or(text, str::trim_start).starts_with('{') {
        return Ok(false);
    }
    reader.close()?;
    let value = <&RawValue>::deserialize(&mut serde_json::Deserializer::from_str(text))
        .map_err(|error| blame_with(reader.source, text, &error, "this is not JSON: "))?;
    let value = value.get();
    reader.rest = &text[value.len()..];
    match value.starts_with('[') {
        true => for_each(reader, value, |reader, _, item| answer(reader, item))?,
        false => answer(reader, value)?,
    }
    Ok(true)
}

fn answer<'a>(reader: &mut Reader<'a>, object: &'a str) -> Result<()> {
    reader.place = object;
    let mut keys = [("type", None), ("SolutionInfo", None), ("Call", None)];
    for_each(reader, object, |_, key, value| {
        keys.iter_mut().filter(|known| known.0 == key).for_each(|known| known.1 = Some(value));
        Ok(())
    })?;
    match keys.map(|(_, value)| value) {
        [Some(kind), ..] => minizinc_message(reader, object, unquoted(kind))?,
        [_, Some(_), _] => gurobi(reader, object)?,
        [.., Some(_)] => clasp(reader, object, 0)?,
        _ => names_and_values(reader, object, 0)?,
    }
    reader.close()
}

fn unquoted(value: &str) -> &str {
    value.trim_matches('"')
}

fn names_and_values<'a>(reader: &mut Reader<'a>, object: &'a str, depth: usize) -> Result<()> {
    for_each(reader, object, |reader, key, value| match key {
        _ if reader.is_name(key) => reader.named(key, unquoted(value)),
        _ if value.starts_with('{') && depth < MAX_DEPTH => names_and_values(reader, value, depth + 1),
        _ if is_objective(key) && value != "null" => reader.objective(unquoted(value)),
        "status" if Status::of(value) != Status::Other => {
            reader.status(Status::of(value));
            Ok(())
        }
        _ => pass_over(reader, key, value),
    })
}

fn pass_over(reader: &mut Reader, key: &str, value: &str) -> Result<()> {
    reader.pass_over(&format!("{key}: {}", value.replace("\\n", " ")))
}

/// A line of `minizinc --json-stream`.
fn minizinc_message<'a>(reader: &mut Reader<'a>, object: &'a str, kind: &str) -> Result<()> {
    match kind {
        "solution" | "status" | "error" => reader.recognise(MINIZINC),
        "warning" | "comment" | "statistics" | "time" | "trace" | "profiling" | "paths" => return Ok(()),
        _ => return names_and_values(reader, object, 0),
    }
    for_each(reader, object, |reader, key, value| match (key, unquoted(value)) {
        ("type", "error") => Err(reader.stopped("error")),
        ("output", _) => minizinc_output(reader, value),
        ("status", "OPTIMAL_SOLUTION" | "ALL_SOLUTIONS") => pairs::read_line(reader, "=========="),
        ("status", "UNSATISFIABLE" | "UNSAT_OR_UNBOUNDED") => pairs::read_line(reader, "=====UNSATISFIABLE====="),
        ("status", status @ ("UNKNOWN" | "ERROR")) => Err(reader.stopped(status)),
        ("type" | "sections" | "time", _) => Ok(()),
        _ => pass_over(reader, key, value),
    })
}

fn minizinc_output<'a>(reader: &mut Reader<'a>, sections: &'a str) -> Result<()> {
    // The section `raw` is all the others again, if there are any.
    for wants_raw in [false, true] {
        for_each(reader, sections, |reader, key, value| match serde_json::from_str::<String>(value) {
            _ if (key == "raw") != wants_raw => Ok(()),
            Ok(text) => text.lines().try_for_each(|line| pairs::read_line(reader, line.trim())),
            Err(_) => names_and_values(reader, value, 0),
        })?;
        if reader.has_board() {
            break;
        }
    }
    Ok(())
}

fn gurobi<'a>(reader: &mut Reader<'a>, object: &'a str) -> Result<()> {
    reader.recognise("Gurobi's JSON solution");
    for_each(reader, object, |reader, key, value| match key {
        "SolutionInfo" => for_each(reader, value, |reader, key, value| {
            match (key, unquoted(value)) {
                ("Status", "2") => reader.status(Status::Optimal),
                // 4 is "infeasible or unbounded", and a 0-1 model is bounded.
                ("Status", "3" | "4") => reader.status(Status::Infeasible),
                ("ObjVal", value) => reader.objective(value)?,
                ("ObjBound", bound) => reader.bound(bound)?,
                _ => {}
            }
            Ok(())
        }),
        "Vars" => {
            reader.expect_board();
            for_each(reader, value, |reader, _, variable| gurobi_variable(reader, variable))
        }
        _ => pass_over(reader, key, value),
    })
}

fn gurobi_variable<'a>(reader: &mut Reader<'a>, variable: &'a str) -> Result<()> {
    let (mut name, mut x) = ("", "");
    for_each(reader, variable, |reader, key, value| {
        match key {
            "VarName" => name = unquoted(value),
            "X" => x = unquoted(value),
            _ => pass_over(reader, key, value)?,
        }
        Ok(())
    })?;
    reader.named(name, x)
}

/// `clasp --outf=2`: each witness of each call has a `Value` and then its `Costs`, and `Models` repeats the last.
fn clasp<'a>(reader: &mut Reader<'a>, object: &'a str, depth: usize) -> Result<()> {
    reader.recognise("clasp's JSON output");
    for_each(reader, object, |reader, key, value| match key {
        "" | "Call" | "Witnesses" | "Models" if depth < MAX_DEPTH => clasp(reader, value, depth + 1),
        "Value" => {
            reader.close()?;
            reader.expect_board();
            for_each(reader, value, |reader, _, word| literal(reader, unquoted(word)))
        }
        "Costs" => for_each(reader, value, |reader, _, cost| reader.objective(cost)),
        "Result" => {
            reader.transcript.has_optimum |= Status::of(value) == Status::Optimal;
            reader.transcript.is_infeasible |= Status::of(value) == Status::Infeasible;
            Ok(())
        }
        "Solver" | "Input" | "Calls" | "Time" | "Start" | "Stop" | "Stats" => Ok(()),
        "Number" | "More" | "Optimum" | "Optimal" => Ok(()),
        _ => pass_over(reader, key, value),
    })
}

/// Hands on each key and value of an object, or each item of an array with an empty key.
fn for_each<'a>(
    reader: &mut Reader<'a>,
    text: &'a str,
    mut visit: impl FnMut(&mut Reader<'a>, &'a str, &'a str) -> Result<()>,
) -> Result<()> {
    let mut outcome = Ok(());
    let members = Members(&mut |key, value| {
        reader.place = value;
        outcome = visit(reader, key, value);
        outcome.is_ok()
    });
    let parsed = serde_json::Deserializer::from_str(text).deserialize_any(members);
    outcome?;
    parsed.map_err(|_| reader.error("expected an object or an array"))
}

/// The function returns whether to go on.
struct Members<'f, 'a>(&'f mut dyn FnMut(&'a str, &'a str) -> bool);

impl<'a> Visitor<'a> for Members<'_, 'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object or an array")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
            self.0(unquoted(key.get()), value.get()).then_some(()).ok_or_else(|| A::Error::custom(""))?;
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element::<&RawValue>()? {
            self.0("", item.get()).then_some(()).ok_or_else(|| A::Error::custom(""))?;
        }
        Ok(())
    }
}
