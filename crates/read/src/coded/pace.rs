//! Hitting sets as in the PACE challenge of 2025. Each vertex is a stone in one row, and each set must lose one.
//!
//! ```text
//! c a comment
//! p hs 4 2          4 vertices and 2 sets           1       a solution: its size,
//! 1 2               each set, counted from 1        2       and then its vertices
//! 2 3 4
//! ```

use std::iter::once;
use std::rc::Rc;

use itertools::Itertools;
use linefree_model::rules::{CellSets, Rule};
use linefree_model::stones::StonesProblem;
use linefree_model::{Cell, Document, Shape};
use linefree_run::Result;

use super::{MAX_LINES_ABOVE, lines, pass_title};
use crate::context::Context;
use crate::entry::Entries;
use crate::{ReadOptions, Source, quote};

pub(super) fn is_signature(line: &str) -> bool {
    line.split_whitespace().take(2).eq(["p", "hs"])
}

fn data(source: &Source) -> impl Iterator<Item = &str> {
    lines(source.text()).filter(|line| !line.starts_with('c'))
}

fn vertex(source: &Source, word: &str, vertices: usize) -> Result<Cell> {
    let index = usize::try_from(source.integer(word)?).ok().filter(|number| (1..=vertices).contains(number));
    let cause = || format!("the vertices are 1 to {vertices}, and this is {word}");
    index.map(|number| Cell(vec![number - 1])).ok_or_else(|| source.error_at(word, cause()))
}

fn problem(context: &Context) -> Result<StonesProblem> {
    let source = context.source;
    if context.has_rule() {
        return Err(source.error("a hitting set has its own rule, so the options can give none"));
    }
    let mut lines = data(source);
    let header = loop {
        match lines.next().ok_or_else(|| source.error("the line `p hs` is missing"))? {
            line if is_signature(line) => break line,
            line => pass_title(context, line, "the line `p hs`")?,
        }
    };
    let numbers = header.split_whitespace().skip(2).map(str::parse::<usize>).collect_tuple();
    let Some((Ok(vertices), Ok(stated))) = numbers else {
        let cause = format!("expected the numbers of vertices and sets, as in `p hs 12 16`, found {}", quote(header));
        return Err(source.error_at(header, cause));
    };
    let shape = Shape::new([vertices]).map_err(|cause| source.error_at(header, cause.0))?;
    let set = |line: &str| line.split_whitespace().map(|word| vertex(source, word, vertices)).collect();
    let sets: CellSets = lines.map(set).collect::<Result<_>>()?;
    if sets.len() != stated {
        return Err(source.error_at(header, format!("this line promises {stated} sets, and {} follow", sets.len())));
    }
    StonesProblem::avoiding(shape, [Rule::Sets { sets }]).map_err(|cause| source.error(cause.0))
}

pub(super) fn read(context: Rc<Context<'_>>) -> Entries<'_> {
    context.note("a hitting set problem of PACE");
    Box::new(once(problem(&context).map(|problem| Document::Stones(problem).into())))
}

/// If `model` is a hitting set problem: that problem, with the vertices of `solution` as its empty cells.
pub fn read_solution(model: &Source, solution: &Source) -> Result<Option<StonesProblem>> {
    if !lines(model.text()).take(MAX_LINES_ABOVE).any(is_signature) {
        return Ok(None);
    }
    let problem = problem(&Context::new(model, ReadOptions::default(), false))?;
    let mut words = data(solution).flat_map(str::split_whitespace);
    let size = words.next().ok_or_else(|| solution.error("a solution starts with its size, and this is empty"))?;
    let stated = solution.integer(size)?;
    let cells: Vec<Cell> = words.map(|word| vertex(solution, word, problem.shape.sides()[0])).collect::<Result<_>>()?;
    if cells.len() as i64 != stated {
        return Err(
            solution.error_at(size, format!("this line promises {stated} vertices, and {} follow", cells.len()))
        );
    } else if let Some(cell) = cells.iter().duplicates().next() {
        return Err(solution.error(format!("vertex {} is listed twice", cell[0] + 1)));
    }
    Ok(Some(problem.with_empty(cells)))
}
