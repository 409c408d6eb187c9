//! The text of `queens most`: layers that stand side by side, or a list of cells where the box is too large for that.

use itertools::Itertools;
use linefree_model::queens::{MostBound, MostProblem, MostQueens, MostStatus};
use linefree_model::{Cell, Report, Shape};
use linefree_run::Result;

use super::page::{Headline, Page, numbers};

pub(super) fn read<'a>(headline: &Headline<'a>, page: &mut Page<'a>) -> Result<Report> {
    let problem = headline.problem.parse().and_then(MostProblem::new);
    let problem = problem.map_err(|cause| page.error(headline.line, cause.0))?;
    page.words();
    let mut cells = vec![];
    while let Some(line) = page.take_if(|line| line.starts_with('(')) {
        let cell: Option<_> = numbers(line).map(|at| (at as usize).checked_sub(1)).collect();
        cells.push(Cell(cell.ok_or_else(|| page.error(line, "layers, rows and columns count from 1"))?));
    }
    if cells.is_empty() {
        cells = drawn(headline, &problem.shape, page)?;
    }
    let placed = numbers(headline.claim).next().unwrap_or(0) as usize;
    let (status, upper_bound) = match headline.between {
        _ if headline.is_optimal() => (MostStatus::Optimal, placed),
        Some([_, most]) => (MostStatus::Feasible, most as usize),
        None => (MostStatus::Feasible, problem.shape.volume().unwrap_or(usize::MAX)),
    };
    let is_enough = |bound: &MostBound| matches!(bound.verify(&problem), Ok(Some(most)) if most <= upper_bound);
    let certificate = [MostBound::Lines, MostBound::Blocks].into_iter().find(is_enough).unwrap_or(MostBound::Search);
    Ok(MostQueens { problem, status, placed, upper_bound, cells, certificate }.into())
}

fn drawn<'a>(headline: &Headline<'a>, shape: &Shape, page: &mut Page<'a>) -> Result<Vec<Cell>> {
    let mut sides = shape.sides().iter().rev().copied();
    let (columns, rows, layers) = (sides.next().unwrap_or(1), sides.next().unwrap_or(1), sides.product::<usize>());
    let (mut queens, mut first_layer) = (vec![], 0);
    while first_layer < layers {
        let mut abreast = None;
        for row in 0..rows {
            let cut = || format!("the board of {shape} is cut short");
            let line = page.row().ok_or_else(|| page.error(headline.line, cut()))?;
            let signs = page.cells(line, "Q.")?;
            let abreast = *abreast.get_or_insert((signs.len() / columns).clamp(1, layers - first_layer));
            if signs.len() != abreast * columns {
                return Err(page.error(line, format!("this row has {} cells, not {}", signs.len(), abreast * columns)));
            }
            let position = |at: usize| ((first_layer + at / columns) * rows + row) * columns + at % columns;
            queens.extend(signs.iter().positions(|&sign| sign == 'Q').map(position));
        }
        first_layer += abreast.unwrap_or(1);
    }
    Ok(queens.into_iter().sorted().map(|position| shape.cell(position)).collect())
}
