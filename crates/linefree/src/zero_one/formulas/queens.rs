//! The formulas for n queens, and for the most queens on a box.

use itertools::{Either, Itertools};
use linefree_model::Shape;
use linefree_model::queens::{Diagonal, QueensProblem, Square};
use linefree_run::Result;

use super::{Formulas, any_cell, between, binary, size, total};

pub(super) fn of_most(shape: &Shape, at_least: Option<usize>) -> Formulas {
    let cell = any_cell(shape);
    let preface =
        format!("On a board of {}, let $q_{{{cell}}}$ be 1 if that cell holds a queen, and 0 if not.", size(shape));
    let lines = "The family $\\mathcal{L}$ has every line from edge to edge whose step changes each coordinate by $-1$, 0 or 1.";
    let mut formulas = Formulas { preface, definitions: vec![lines.into()], ..Formulas::default() };
    formulas.aim("maximise", total('q', shape));
    formulas.require("\\sum_{c \\in L} q_{c} \\le 1", "L \\in \\mathcal{L}");
    at_least.into_iter().for_each(|least| formulas.require(format!("{} \\ge {least}", total('q', shape)), ""));
    formulas.require(binary('q', shape), "");
    formulas
}

pub(super) fn of_puzzle(problem: &QueensProblem) -> Result<Formulas> {
    problem.validate()?;
    let (n, per_row, shape) = (problem.n, problem.per_row(), Shape::new([problem.n; 2])?);
    let preface = format!(
        "On a board of {}, let $q_{{i,j}}$ be 1 if the square in row $i$ and column $j$ holds a {}, and 0 if not.",
        size(&shape),
        problem.piece()
    );
    let mut formulas = Formulas { preface, ..Formulas::default() };
    formulas.aim("find", binary('q', &shape));
    for (along, across) in [("j", "i"), ("i", "j")] {
        formulas.require(format!("\\sum_{{{along}=1}}^{{{n}}} q_{{i,j}} = {per_row}"), between(1, across, n));
    }
    require_apart(&mut formulas, problem);
    let cell = |square: &Square| vec![square.row as usize, square.column as usize];
    if let Some(regions) = &problem.regions {
        formulas.require(format!("\\sum_{{(i,j) \\in R_r}} q_{{i,j}} = {per_row}"), between(1, "r", n));
        for region in 0..n {
            let members =
                regions.squares.iter().positions(|&own| own as usize == region).map(|at| vec![at / n, at % n]);
            formulas.list(
                &format!("R_{{{}}}", region + 1),
                &format!("the squares of region {}", region + 1),
                members,
            )?;
        }
    }
    let blocked = problem.blocked.iter().copied().chain(problem.outside()).collect_vec();
    for (name, meaning, squares, value) in
        [("G", "the given squares", &problem.queens, 1), ("B", "the squares that stay empty", &blocked, 0)]
    {
        if !squares.is_empty() {
            formulas.require(format!("q_{{i,j}} = {value}"), format!("(i,j) \\in {name}"));
            formulas.list(name, meaning, squares.iter().unique().map(cell))?;
        }
    }
    require_excluded(&mut formulas, problem);
    Ok(formulas)
}

fn require_apart(formulas: &mut Formulas, problem: &QueensProblem) {
    let n = problem.n;
    if problem.forbids_touching() {
        let last = if problem.torus && n > 2 { n } else { n - 1 };
        formulas.require("q_{i,j} + q_{i,j+1} + q_{i+1,j} + q_{i+1,j+1} \\le 1", between(1, "i,j", last));
    } else if problem.torus {
        ["d+i", "d-i"].iter().for_each(|column| {
            formulas.require(format!("\\sum_{{i=1}}^{{{n}}} q_{{i,{column}}} = 1"), between(1, "d", n))
        });
    } else {
        formulas.require("\\sum_{i+j=d} q_{i,j} \\le 1", between(2, "d", 2 * n));
        formulas.require("\\sum_{i-j=d} q_{i,j} \\le 1", between(1 - n as i64, "d", n - 1));
    }
    if problem.torus {
        formulas.definitions.push(format!("Each index is taken modulo {n}."));
    }
}

fn require_excluded(formulas: &mut Formulas, problem: &QueensProblem) {
    let (sums, differences): (Vec<i64>, Vec<i64>) =
        problem.diagonals.iter().unique().partition_map(|diagonal| match *diagonal {
            Diagonal::Sum(sum) => Either::Left(i64::from(sum) + 2),
            Diagonal::Difference(difference) => Either::Right(i64::from(difference) + 1 - problem.n as i64),
        });
    for (name, term, values) in
        [("P", "i+j", sums), ("M", "i-j", differences)].into_iter().filter(|(.., values)| !values.is_empty())
    {
        formulas.require("q_{i,j} = 0", format!("{term} \\in {name}"));
        let values = values.chunks(12).map(|some| some.iter().map(|value| format!("${value}$")).join(", ")).join(",\n");
        formulas.definitions.push(format!("The set ${name}$ has {values}."));
    }
}
