//! The text of `stones cell`. It draws the cell upright, and names the shifts of a period that is smaller.

use itertools::Itertools;
use linefree_model::stones::{
    Certificate, Crystal, CrystalCell, DensityBound, Lattice, Lemma, Proof, Status, StonesProblem,
};
use linefree_model::text::problem_in;
use linefree_model::{Cell, Direction, Malformed, Report, Shape, Window};
use linefree_run::Result;

use super::page::{Headline, Page, numbers};
use super::unrecorded;

/// A larger period is never shown as an upright cell.
const MAX_UNDRAWN_PERIOD: usize = 10_000;

pub(super) fn read<'a>(headline: &Headline<'a>, axes: usize, page: &mut Page<'a>) -> Result<Report> {
    let in_full = page.rules_in_full()?;
    let is_sentence = |line: &str| line.starts_with("The ") || line.starts_with("It ");
    let above = std::iter::from_fn(|| page.take_if(is_sentence)).join(" ");
    let period = drawn_period(axes, page.clone()).map_err(|cause| page.error(headline.line, cause.0))?;
    let signs = page.board(headline, &period, "Oo.")?;
    let below = page.clone().words().join(" ");
    let shifts = above.split_once("by shifts of").map(|(_, shifts)| shifts);
    let cell = crystal(&period, &signs, shifts).and_then(|crystal| {
        let rules = headline.problem.split_once(", ").unwrap_or_default().1;
        claimed(headline, problem_in(&format!("{period} torus, {rules}"), in_full)?, crystal, &below)
    });
    let cell = cell.map_err(|cause| page.error(headline.line, cause.0))?;
    let (shown, holes) = (cell.shown(), signs.iter().positions(|&sign| sign == '.').map(|at| period.cell(at)));
    if *shown.lattice.period() != period || !holes.eq(shown.cells) {
        return Err(page.error(headline.line, "the cell does not repeat by the shifts that its text names"));
    }
    Ok(cell.into())
}

/// The box that is drawn next. The name of its last layer gives the outer sides.
fn drawn_period(axes: usize, mut page: Page) -> Result<Shape, Malformed> {
    let (mut layer, mut rows) = ("", vec![]);
    loop {
        layer = page.take_if(|line| line.starts_with("layer ")).unwrap_or(layer);
        let Some(row) = page.row() else { break };
        rows.push(row);
    }
    let first =
        rows.first().ok_or_else(|| Malformed::new("this answer does not draw its cell; only its JSON has it"))?;
    let mut sides = numbers(layer).map(|side| side as usize).collect_vec();
    let layers = sides.iter().fold(1_usize, |layers, &side| layers.saturating_mul(side.max(1)));
    sides.extend((axes > 1).then_some(rows.len() / layers));
    sides.push(first.matches(['O', 'o', '.']).count());
    match sides.len() == axes {
        true => Shape::new(sides),
        false => Err(Malformed::new(format!("the cell below is not drawn in {axes} dimensions"))),
    }
}

fn crystal(drawn: &Shape, signs: &[char], shifts: Option<&str>) -> Result<Crystal, Malformed> {
    let lattice = match shifts {
        Some(shifts) => {
            let steps = numbers(shifts).map(|step| step as usize).collect_vec();
            Lattice::new(steps.chunks(drawn.dimensions()).map(<[usize]>::to_vec).collect())?
        }
        None => Lattice::rectangular(drawn)?,
    };
    if lattice.size() > signs.len().max(MAX_UNDRAWN_PERIOD) {
        return Err(Malformed::new("the shifts that its text names are too long for the cell"));
    }
    let is_removed = |cell: &Cell| {
        let wrapped = cell.iter().zip(drawn.sides()).map(|(at, side)| at % side).collect_vec();
        signs[drawn.index(&wrapped)] == '.'
    };
    Ok(Crystal { cells: lattice.period().cells().filter(is_removed).collect(), lattice })
}

/// The cell with what its headline and the sentences `below` it claim.
fn claimed(headline: &Headline, torus: StonesProblem, crystal: Crystal, below: &str) -> Result<CrystalCell, Malformed> {
    let (removed, size) = (crystal.cells.len() as u64, crystal.lattice.size() as u64);
    let density = density_bound(&torus, below)?;
    let own = unrecorded(if headline.is_optimal() { removed } else { headline.between.map_or(0, |[least, _]| least) });
    let mut cell = CrystalCell::new(torus.rules, crystal, own, density.clone())?;
    let DensityBound { shape, certificate: Certificate { bound, proof, .. } } = density;
    let share = (u128::from(bound) * u128::from(size)).div_ceil(shape.volume().unwrap_or(usize::MAX) as u128);
    // The bound for every period holds for this one.
    if (1..=share).contains(&cell.lower_bound.into()) {
        cell.certificate.lemmas.push(Lemma { shape, bound, proof });
        cell.certificate.proof = Proof::Average { lemma: 0 };
    }
    cell.sparsest |= headline.claim.contains("no period can do better");
    cell.status = if headline.is_optimal() { Status::Optimal } else { Status::Feasible };
    // The numbers of a sheared period are a part of those drawn.
    if let Some((stated, of)) = headline.after("remove ").zip(headline.after("of every "))
        && u128::from(stated) * u128::from(size) != u128::from(removed) * u128::from(of)
    {
        (cell.removed, cell.size) = (stated, of);
    }
    Ok(cell)
}

/// The box that the text names, or else a window or a cell, which need no search.
fn density_bound(torus: &StonesProblem, below: &str) -> Result<DensityBound, Malformed> {
    let named = below.split_once("since every box of ").and_then(|(_, rest)| rest.split_once(" must lose "));
    if let Some((shape, rest)) = named {
        return Ok(DensityBound { shape: shape.parse()?, certificate: unrecorded(numbers(rest).next().unwrap_or(0)) });
    }
    let Some(k) = torus.row_length() else {
        return Ok(DensityBound { shape: Shape::new(vec![1; torus.shape.dimensions()])?, certificate: unrecorded(0) });
    };
    let window = Window { start: Cell(vec![0]), direction: Direction::try_from(vec![1])? };
    let certificate = Certificate { proof: Proof::DisjointWindows(vec![window]), ..unrecorded(1) };
    Ok(DensityBound { shape: Shape::new([k])?, certificate })
}
