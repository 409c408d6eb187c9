//! The formulas for stones. A rule of fixed size gets one for each form, and any other one for all its copies.

use itertools::Itertools;
use linefree_draw::text_in_tex;
use linefree_model::stones::StonesProblem;
use linefree_model::{Cell, Direction};
use linefree_run::Result;
use linefree_stones::task::Task;

use super::{Formulas, any_cell, between, binary, indices, size, total};

/// More forms than this, or a form of more terms, would not fit on a page.
const MAX_FORMS: usize = 16;
const MAX_TERMS: usize = 5;

/// A sum that must be at least 1, and along each axis the least and the greatest step in it.
struct Form {
    sum: String,
    reach: Vec<(i64, i64)>,
}

pub(super) fn of(problem: &StonesProblem, at_most: Option<usize>) -> Result<Formulas> {
    problem.validate()?;
    let (shape, cell, empty) = (&problem.shape, any_cell(&problem.shape), problem.empty.iter().unique().count());
    let named = if cell.contains(',') { format!("({cell})") } else { cell.clone() };
    let mut formulas = Formulas {
        preface: format!(
            "On a board of {} there may be {}.\nLet $x_{{{cell}}}$ be 1 if cell ${named}$ holds no stone in the end, and 0 if it holds one.",
            size(shape),
            text_in_tex(&problem.demand())
        ),
        ..Formulas::default()
    };
    let removed = total('x', shape) + &if empty > 0 { format!(" - {empty}") } else { String::new() };
    formulas.aim("minimise", removed.clone());
    match indices(shape).and_then(|indices| Some((indices, forms(problem, indices)?))) {
        Some((indices, forms)) => forms.iter().for_each(|form| require_form(&mut formulas, problem, indices, form)),
        None => {
            formulas.require("\\sum_{c \\in F} x_{c} \\ge 1", "F \\in \\mathcal{F}");
            formulas
                .definitions
                .push("The family $\\mathcal{F}$ has every set of cells on which stones would break the rule.".into());
        }
    }
    if problem.torus {
        formulas.definitions.push("Each index is taken modulo its side.".into());
    }
    for (name, meaning, cells, value) in [
        ("E", "the cells that are empty from the start", &problem.empty, 1),
        ("S", "the stones that must stay", &problem.fixed, 0),
    ] {
        if !cells.is_empty() {
            formulas.require(format!("x_{{c}} = {value}"), format!("c \\in {name}"));
            formulas.list(name, meaning, cells.iter().unique().map(|Cell(cell)| cell.clone()))?;
        }
    }
    if let Some(symmetry) = problem.symmetry {
        formulas.require("x_{c} = x_{g(c)}", "g \\in G");
        formulas.definitions.push(format!("The group $G$ is that of the symmetry ``{symmetry}''."));
    }
    at_most.into_iter().for_each(|most| formulas.require(format!("{removed} \\le {most}"), ""));
    formulas.require(binary('x', shape), "");
    Ok(formulas)
}

/// Adds a form with the cells on which it may start, if there are any.
fn require_form(formulas: &mut Formulas, problem: &StonesProblem, indices: &[&str], form: &Form) {
    let starts = |(&side, &(least, most)): (&usize, &(i64, i64))| match problem.torus {
        true => (1, side as i128),
        false => (1 - i128::from(least), side as i128 - i128::from(most)),
    };
    let starts = problem.shape.sides().iter().zip(&form.reach).map(starts).collect_vec();
    if starts.iter().all(|(first, last)| first <= last) {
        let range = indices.iter().zip(starts).map(|(index, (first, last))| between(first, index, last)).join(",\\ ");
        formulas.require(format!("{} \\ge 1", form.sum), range);
    }
}

/// `None` unless the rules are of fixed size, with few and small forms.
fn forms(problem: &StonesProblem, indices: &[&str]) -> Option<Vec<Form>> {
    let axes = indices.len();
    if let Some(k) = problem.row_length() {
        return Some(Direction::all(axes).iter().map(|direction| window(k, direction, indices)).collect());
    }
    let task = Task::new(&StonesProblem::endless(axes, problem.rules.clone()).ok()?).ok()?;
    let shifted =
        |(index, &step): (&&str, &i64)| if step == 0 { index.to_string() } else { format!("{index}{step:+}") };
    let form = |offsets: Vec<&[i64]>| {
        let terms =
            offsets.iter().map(|offset| format!("x_{{{}}}", indices.iter().zip(*offset).map(shifted).join(",")));
        let reach = (0..axes).filter_map(|axis| offsets.iter().map(|offset| offset[axis]).minmax().into_option());
        (offsets.len() <= MAX_TERMS).then(|| Form { sum: terms.collect_vec().join(" + "), reach: reach.collect() })
    };
    let forms = task.sets()?.forms().map(|(_, offsets)| form(offsets.iter().map(|offset| &offset[..axes]).collect()));
    forms.collect::<Option<Vec<_>>>().filter(|forms| forms.len() <= MAX_FORMS)
}

fn window(k: usize, direction: &Direction, indices: &[&str]) -> Form {
    let shifted = |(index, &step): (&&str, &i8)| format!("{index}{}", ["-t", "", "+t"][(step + 1) as usize]);
    let (cell, last) =
        (indices.iter().zip(direction.steps()).map(shifted).join(","), (k - 1).min(i64::MAX as usize) as i64);
    let reach = direction.steps().iter().map(|&step| i64::from(step) * last).map(|end| (end.min(0), end.max(0)));
    Form { sum: format!("\\sum_{{t=0}}^{{{}}} x_{{{cell}}}", k - 1), reach: reach.collect() }
}
