//! The text of `stones solve` and `stones list`.

use std::collections::HashSet;

use itertools::Itertools;
use linefree_model::stones::{Status, StonesAnswer, StonesOptimum, StonesProblem};
use linefree_model::text::{STONES_LISTED, problem_in};
use linefree_model::{Cell, Report, Shape, Violation};
use linefree_run::Result;

use super::page::{Headline, Page, numbers, rows_of};
use super::{points, unrecorded};

pub(super) fn read<'a>(headline: &Headline<'a>, page: &mut Page<'a>) -> Result<Report> {
    let in_full = page.rules_in_full()?;
    let full = problem_in(headline.problem, in_full).map_err(|cause| page.error(headline.line, cause.0))?;
    let removed = headline.after("remove ");
    if removed.is_none() {
        page.words();
    }
    let shape = full.shape.clone();
    let Marked { empty, fixed, gone } = match page.take_if(|line| line == STONES_LISTED) {
        Some(_) => points::read(headline, &shape, page)?,
        None => drawn(headline, &shape, page)?,
    };
    let problem = full.with_empty(empty).with_fixed(fixed);
    let Some(removed) = removed else { return Ok(unsolvable(problem).into()) };

    if headline.after("keep ").is_some_and(|kept| problem.kept(removed) != Some(kept.into())) {
        let cause = format!(
            "these numbers do not add up to the stones of {shape}, with {} cells marked as empty from the start",
            problem.empty.len()
        );
        return Err(page.error(headline.line, cause));
    }
    if page.clone().words().iter().any(|line| line.starts_with("Each letter marks")) {
        page.figure_rows = rows_of(&shape);
    }
    let (status, bound) = match headline.is_optimal() {
        true => (Status::Optimal, removed),
        false => (Status::Feasible, stated_bound(headline, &problem).unwrap_or(0)),
    };
    let mut answer = StonesAnswer::new(problem, gone, unrecorded(bound)).with_removed(removed);
    answer.status = status;
    Ok(match headline.after("class of ") {
        Some(size) => StonesOptimum::new(answer, Some(size)).into(),
        None => answer.into(),
    })
}

/// The cells of a board that hold no plain stone.
pub(super) struct Marked {
    pub empty: Vec<Cell>,
    pub fixed: Vec<Cell>,
    pub gone: Vec<Cell>,
}

fn drawn<'a>(headline: &Headline<'a>, shape: &Shape, page: &mut Page<'a>) -> Result<Marked> {
    let signs = page.board(headline, shape, "Oo.#_")?;
    let marked = |mark: char| signs.iter().positions(|&sign| sign == mark).map(|at| shape.cell(at)).collect();
    Ok(Marked { empty: marked('_'), fixed: marked('#'), gone: marked('.') })
}

/// The fewest stones that must go, according to the words in or above the headline of a board that is not proved.
fn stated_bound(headline: &Headline, problem: &StonesProblem) -> Option<u64> {
    let ([least, most], is_kept) = match headline.claim.split_once("between ") {
        Some((sought, ends)) => (numbers(ends).next_array()?, sought.contains("to keep")),
        None => (headline.between?, headline.is_between_kept),
    };
    if is_kept { problem.stones()?.checked_sub(most) } else { Some(least) }
}

/// The claim that the stones which must stay break a rule, with those that do. If none do, the checker refutes it.
fn unsolvable(problem: StonesProblem) -> StonesAnswer {
    let (shape, ties) = (&problem.shape, problem.ties());
    let orbit = |cell: &Cell| ties.as_ref().map_or(shape.index(cell), |ties| ties.orbit_of[shape.index(cell)] as usize);
    let staying: HashSet<usize> = problem.fixed.iter().map(orbit).collect();
    let stays = |cell: &Cell| staying.contains(&orbit(cell));
    let bare = problem.clone().with_empty(shape.cells().filter(|cell| !stays(cell)));
    let copy = match (problem.empty.iter().find(|cell| stays(cell)), bare.check_grid()) {
        (Some(cell), _) => vec![cell.clone()],
        (_, Err(Violation::Row { window, .. })) if problem.spelled_k().is_some() => {
            return StonesAnswer::unsolvable(problem, window);
        }
        (_, Err(Violation::Row { window, k })) => window.cells(shape, k, problem.torus).unwrap_or_default(),
        (_, Err(Violation::Copy { cells, .. })) => cells,
        _ => vec![],
    };
    StonesAnswer::unsolvable_by_copy(problem, copy)
}
