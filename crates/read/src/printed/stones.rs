//! The text of `stones solve` and `stones list`.

use std::collections::HashSet;

use itertools::Itertools;
use linefree_model::stones::{Status, StonesAnswer, StonesOptimum, StonesProblem};
use linefree_model::text::{RULES_IN_FULL, problem_in};
use linefree_model::{Cell, Report, Violation};
use linefree_run::Result;

use super::page::{Headline, Page, rows_of};
use super::unrecorded;

pub(super) fn read<'a>(headline: &Headline<'a>, page: &mut Page<'a>) -> Result<Report> {
    let in_full = page.take_if(|line| line.starts_with(RULES_IN_FULL)).map(|line| &line[RULES_IN_FULL.len()..]);
    if let Some(words) = in_full.filter(|rules| !rules.starts_with('[')) {
        return Err(page.error(words, "this text does not hold its rules; only the answer's JSON has them"));
    }
    let full = problem_in(headline.problem, in_full).map_err(|cause| page.error(headline.line, cause.0))?;
    let removed = headline.after("remove ");
    if removed.is_none() {
        page.words();
    }
    let (shape, signs) = (full.shape.clone(), page.board(headline, &full.shape, "Oo.#_")?);
    let marked = |mark: char| signs.iter().positions(|&sign| sign == mark).map(|at| shape.cell(at)).collect_vec();
    let problem = full.with_empty(marked('_')).with_fixed(marked('#'));
    let Some(removed) = removed else { return Ok(unsolvable(problem).into()) };

    if headline.after("keep ").is_some_and(|kept| problem.kept(removed) != Some(kept.into())) {
        let cause = format!(
            "these numbers do not add up to the stones of {shape}, with {} cells marked `_` as empty from the start",
            problem.empty.len()
        );
        return Err(page.error(headline.line, cause));
    }
    if page.clone().words().iter().any(|line| line.starts_with("Each letter marks")) {
        page.figure_rows = rows_of(&shape);
    }
    let least = headline.after("between ").or(headline.between.map(|[least, _]| least));
    let (status, bound) =
        if headline.is_optimal() { (Status::Optimal, removed) } else { (Status::Feasible, least.unwrap_or(0)) };
    let mut answer = StonesAnswer::new(problem, marked('.'), unrecorded(bound));
    (answer.status, answer.removed) = (status, Some(removed));
    Ok(match headline.after("class of ") {
        Some(size) => StonesOptimum::new(answer, Some(size)).into(),
        None => answer.into(),
    })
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
