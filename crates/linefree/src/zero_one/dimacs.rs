//! The formats that number their variables: DIMACS CNF, WCNF and OPB.
//!
//! Cell i in reading order, from 1, is variable i, and comments give its name. Where a file starts
//! with its own size, the constraints are generated twice: to count them, and to write them.

use std::cell::RefCell;
use std::io::{self, Write};

use linefree_cover::Clauses;
use linefree_cover::opb::{self, Opb};

use super::header;
use super::model::{Goal, Model, Sense};

fn comments(model: &Model, out: &mut dyn Write, open: &str, prefix: &str) -> io::Result<()> {
    header::write(model, out, open, "")?;
    (0..model.variables).try_for_each(|cell| writeln!(out, "{open} {prefix}{} = {}", cell + 1, model.name(cell)))
}

/// Hands every clause to `emit`, and returns the number of variables.
fn clauses(model: &Model, mut emit: impl FnMut(&[i32]) -> io::Result<()>) -> io::Result<i32> {
    let failure = RefCell::new(Ok(()));
    let emit = |clause: &[i32]| {
        let mut failure = failure.borrow_mut();
        if failure.is_ok() {
            *failure = emit(clause);
        }
    };
    let mut clauses = Clauses { variables: model.variables as i32, emit };
    model.constraints(&mut |constraint| {
        let literals: Vec<i32> = constraint.cells.iter().map(|&cell| cell as i32 + 1).collect();
        match constraint.sense {
            Sense::AtMost => clauses.at_most(&literals, constraint.bound),
            Sense::AtLeast => clauses.at_least(&literals, constraint.bound),
            Sense::Exactly => {
                clauses.at_most(&literals, constraint.bound);
                clauses.at_least(&literals, constraint.bound);
            }
            Sense::Alike => {
                [1, -1].into_iter().for_each(|sign| (clauses.emit)(&[sign * literals[0], -sign * literals[1]]))
            }
        }
        failure.replace(Ok(()))
    })?;
    Ok(clauses.variables)
}

/// The numbers of variables and of clauses.
fn size(model: &Model) -> io::Result<(i32, u64)> {
    let mut count = 0;
    let variables = clauses(model, |_| {
        count += 1;
        Ok(())
    })?;
    Ok((variables, count))
}

fn write_clauses(model: &Model, out: &mut dyn Write, weight: &str) -> io::Result<()> {
    let write = |clause: &[i32]| {
        out.write_all(weight.as_bytes())?;
        clause.iter().try_for_each(|literal| write!(out, "{literal} "))?;
        out.write_all(b"0\n")
    };
    clauses(model, write).map(drop)
}

pub(super) fn cnf(model: &Model, out: &mut dyn Write) -> io::Result<()> {
    let (variables, count) = size(model)?;
    comments(model, out, "c", "")?;
    writeln!(out, "p cnf {variables} {count}")?;
    write_clauses(model, out, "")
}

/// WCNF as it was until 2021: a header gives the weight that marks a clause as hard.
pub(super) fn wcnf(model: &Model, out: &mut dyn Write) -> io::Result<()> {
    let ((variables, hard), soft) = (size(model)?, soft_clauses(model));
    comments(model, out, "c", "")?;
    writeln!(out, "p wcnf {variables} {} {}", hard + soft, soft + 1)?;
    write_weighted(model, out, &format!("{} ", soft + 1))
}

/// WCNF of the MaxSAT Evaluations from 2022 on.
pub(super) fn wcnf22(model: &Model, out: &mut dyn Write) -> io::Result<()> {
    comments(model, out, "c", "")?;
    write_weighted(model, out, "h ")
}

fn soft_clauses(model: &Model) -> u64 {
    if model.goal == Goal::Satisfy { 0 } else { model.variables.into() }
}

/// Each stone removed, or each cell with no queen, costs 1.
fn write_weighted(model: &Model, out: &mut dyn Write, hard: &str) -> io::Result<()> {
    write_clauses(model, out, hard)?;
    let sign = if model.goal == Goal::Minimise { "-" } else { "" };
    (1..=soft_clauses(model)).try_for_each(|variable| writeln!(out, "1 {sign}{variable} 0"))
}

pub(super) fn opb(model: &Model, out: &mut dyn Write) -> io::Result<()> {
    let all: Vec<u32> = (0..model.variables).collect();
    let file = Opb {
        variables: model.variables,
        name: &|out, cell| write!(out, "x{}", cell + 1),
        comments: &|out| comments(model, out, "*", "x"),
        objective: (model.goal != Goal::Satisfy).then_some((if model.goal == Goal::Maximise { -1 } else { 1 }, &all)),
        constraints: &|visit| model.constraints(&mut |sum| visit(sum.cells, sum.sense, sum.bound)),
    };
    opb::write(&file, out)
}
