//! The formats that spell out sums of named variables: CPLEX LP, LINGO and MiniZinc.
//!
//! Sums are wrapped far below the shortest line limit of any reader, 255 characters. No name
//! starts with `e`, which LP readers may take for an exponent, and each holds a digit, so none is
//! a keyword.

use std::io::{self, Write};

use super::header;
use super::model::{Constraint, Goal, Model, Sense};

/// A line is broken once its terms reach this many characters.
const WIDTH: usize = 72;

fn terms(model: &Model, out: &mut dyn Write, cells: impl IntoIterator<Item = u32>, between: &str) -> io::Result<()> {
    let mut line = Vec::with_capacity(2 * WIDTH);
    for (at, cell) in cells.into_iter().enumerate() {
        if at > 0 && line.len() >= WIDTH {
            out.write_all(&line)?;
            line.clear();
            write!(out, "{}\n    ", between.trim_end())?;
        } else if at > 0 {
            line.extend(between.bytes());
        }
        write!(line, "{}", model.name(cell))?;
    }
    out.write_all(&line)
}

fn sign(constraint: &Constraint) -> &'static str {
    if constraint.sense == Sense::Alike { " - " } else { " + " }
}

fn relation(constraint: &Constraint) -> &'static str {
    match constraint.sense {
        Sense::AtMost => "<=",
        Sense::Exactly | Sense::Alike => "=",
        Sense::AtLeast => ">=",
    }
}

pub(super) fn lp(model: &Model, out: &mut dyn Write) -> io::Result<()> {
    header::write(model, out, "\\", "")?;
    write!(out, "{}\n obj: ", if model.goal == Goal::Maximise { "Maximize" } else { "Minimize" })?;
    match model.goal {
        Goal::Satisfy => write!(out, "0 {}", model.name(0))?,
        _ => terms(model, out, 0..model.variables, " + ")?,
    }
    writeln!(out, "\nSubject To")?;
    let mut is_free = true;
    model.constraints(&mut |constraint| {
        is_free = false;
        write!(out, " {}: ", constraint.label)?;
        terms(model, out, constraint.cells.iter().copied(), sign(&constraint))?;
        writeln!(out, " {} {}", relation(&constraint), constraint.bound)
    })?;
    // GLPK refuses a model with no constraint.
    if is_free {
        writeln!(out, " always1: {} >= 0", model.name(0))?;
    }
    write!(out, "Binary\n    ")?;
    terms(model, out, 0..model.variables, " ")?;
    writeln!(out, "\nEnd")
}

pub(super) fn lingo(model: &Model, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "MODEL:")?;
    header::write(model, out, "!", ";")?;
    if model.goal != Goal::Satisfy {
        write!(out, "[obj] {} = ", if model.goal == Goal::Maximise { "MAX" } else { "MIN" })?;
        terms(model, out, 0..model.variables, " + ")?;
        writeln!(out, ";")?;
    }
    model.constraints(&mut |constraint| {
        write!(out, "[{}] ", constraint.label)?;
        terms(model, out, constraint.cells.iter().copied(), sign(&constraint))?;
        writeln!(out, " {} {};", relation(&constraint), constraint.bound)
    })?;
    (0..model.variables).try_for_each(|cell| writeln!(out, "@BIN({});", model.name(cell)))?;
    writeln!(out, "END")
}

pub(super) fn minizinc(model: &Model, out: &mut dyn Write) -> io::Result<()> {
    header::write(model, out, "%", "")?;
    (0..model.variables).try_for_each(|cell| writeln!(out, "var 0..1: {};", model.name(cell)))?;
    // A list, since a long chain of `+` is a deep tree to MiniZinc.
    model.constraints(&mut |constraint| {
        write!(out, "constraint sum([")?;
        terms(
            model,
            out,
            constraint.cells.iter().copied(),
            if constraint.sense == Sense::Alike { ", -" } else { ", " },
        )?;
        writeln!(out, "]) {} {}; % {}", relation(&constraint), constraint.bound, constraint.label)
    })?;
    if model.goal == Goal::Satisfy {
        return writeln!(out, "solve satisfy;");
    }
    write!(out, "solve {} sum([", if model.goal == Goal::Maximise { "maximize" } else { "minimize" })?;
    terms(model, out, 0..model.variables, ", ")?;
    writeln!(out, "]);")
}
