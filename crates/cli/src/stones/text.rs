//! Results as text: a board is drawn as a stone grid, layer by layer.

use std::collections::{HashMap, HashSet};

use linefree::stones::{Crystal, CrystalCell, Lattice, Pattern, Proof, Status};
use linefree::{Cell, Error, Report, Shape};

use super::shown::Shown;
use crate::exit::Outcome;

/// The most cells that `solve` and `cell` draw. A list draws all of its boards, whose size has its own limit.
const MAX_DRAWN: usize = 10_000;

fn is_drawn(shape: &Shape) -> bool {
    shape.volume().is_some_and(|volume| volume <= MAX_DRAWN)
}

fn grid(shape: &Shape, mark: impl Fn(&Cell) -> char) -> String {
    let (axes, mut text) = (shape.dimensions(), String::new());
    for cell in shape.cells() {
        if axes > 2 && cell[axes - 2..] == [0, 0] {
            let layer: Vec<String> = cell[..axes - 2].iter().map(|at| (at + 1).to_string()).collect();
            text += &format!("{}layer {}\n", if text.is_empty() { "" } else { "\n" }, layer.join(", "));
        }
        text.push(mark(&cell));
        text.push(if cell[axes - 1] + 1 == shape.sides()[axes - 1] { '\n' } else { ' ' });
    }
    text.pop();
    text
}

fn board(Shown { shape, empty, fixed, board, .. }: &Shown) -> Outcome<String> {
    let removed = board.as_ref().map_err(|fault| Error::from(fault.clone()))?;
    let given: HashMap<&Cell, char> =
        empty.iter().map(|cell| (cell, '.')).chain(fixed.iter().map(|cell| (cell, '#'))).collect();
    Ok(grid(shape, |cell| given.get(cell).copied().unwrap_or(if removed.contains(cell) { '.' } else { 'O' })))
}

fn period(lattice: &Lattice, cells: &[Cell]) -> String {
    let holes: HashSet<&Cell> = cells.iter().collect();
    grid(lattice.period(), |cell| if holes.contains(cell) { '.' } else { 'O' })
}

fn steps(vector: &[usize]) -> String {
    format!("({})", vector.iter().map(usize::to_string).collect::<Vec<_>>().join(", "))
}

fn repeats(lattice: &Lattice) -> String {
    lattice.basis().iter().map(|vector| steps(vector)).collect::<Vec<_>>().join(", ")
}

fn crystal(Pattern { crystal: Crystal { lattice, cells }, offset, changed }: &Pattern, drawn: bool) -> String {
    let changes = if changed.is_empty() { String::new() } else { format!(", with {} cells changed", changed.len()) };
    let (removed, size) = (cells.len(), lattice.size());
    let line = format!(
        "crystal: {removed} removed of every {size}, repeated by {}, cropped at offset {}{changes}",
        repeats(lattice),
        steps(offset)
    );
    if drawn && is_drawn(lattice.period()) { format!("{line}\n\n{}", period(lattice, cells)) } else { line }
}

fn standing(removed: u64, bound: u64) -> String {
    if removed == bound { "optimal".into() } else { format!("feasible; the bound of {bound} does not meet it") }
}

fn standing_of(answer: &Shown) -> String {
    match answer.symmetry {
        Some(_) if answer.is_optimal() => "optimal only among the boards with this symmetry".into(),
        _ => standing(answer.removed, answer.bound),
    }
}

pub fn answer(answer: &Shown) -> Outcome<String> {
    let Shown { title, shape, removed, bound, .. } = answer;
    if let Some(obstacle) = &answer.obstacle {
        return Ok(format!("{title}: unsolvable\n{obstacle}"));
    }
    let kept = answer.kept(*removed).map(|kept| format!(", keep {kept}")).unwrap_or_default();
    let mut parts = vec![format!("{title}: remove {removed}{kept} ({})", standing_of(answer))];
    parts.push(if is_drawn(shape) {
        board(answer)?
    } else {
        format!("The board has more than {MAX_DRAWN} cells and is not drawn; --json and -o give it.")
    });
    parts.extend(answer.crystal.map(|pattern| crystal(pattern, true)));
    if let Some(certificate) = answer.certificate.filter(|certificate| certificate.bound > 0) {
        let scope = if answer.symmetry.is_some() { " for this symmetry" } else { "" };
        parts.push(format!("lower bound {bound}{scope}: {}", certificate.reason()));
        if let (Proof::DisjointWindows(_), Some(rows), true) = (&certificate.proof, &answer.rows, is_drawn(shape)) {
            let mut letters = HashMap::new();
            for ((window, _), letter) in certificate.windows().into_iter().zip(('a'..='z').chain('A'..='Z').cycle()) {
                let cells = window.cells(shape, rows.k, rows.torus).unwrap_or_default();
                letters.extend(cells.into_iter().map(|cell| (cell, letter)));
            }
            parts.push(grid(shape, |cell| letters.get(cell).copied().unwrap_or('.')));
        }
        let weaker = certificate.checkable.iter();
        parts.extend(weaker.map(|weaker| format!("without search, {}: {}", weaker.bound, weaker.reason())));
    }
    Ok(parts.join("\n\n"))
}

pub fn optimum(report: &Report, number: usize) -> Outcome<String> {
    let answer = Shown::of(report);
    let class = answer.class_size.map(|size| format!(", in a class of {size}")).unwrap_or_default();
    Ok(format!("board {number}: remove {} ({}){class}\n{}", answer.removed, standing_of(&answer), board(&answer)?))
}

pub fn listed_cell(cell: &CrystalCell, number: usize) -> Outcome<String> {
    Ok(format!(
        "cell {number}: remove {} of {} (optimal for this period)\n{}",
        cell.removed,
        cell.size,
        period(&cell.lattice, &cell.cells)
    ))
}

pub fn cell(cell: &CrystalCell) -> Outcome<String> {
    let CrystalCell { problem, removed, size, lower_bound, lattice, certificate, density_bound: least, .. } = cell;
    let standing = match cell.status {
        _ if cell.sparsest => "optimal, and no period can do better".into(),
        Status::Optimal => "optimal for this period".into(),
        _ => standing(*removed, *lower_bound),
    };
    let (axes, density) = (problem.shape.dimensions(), *removed as f64 / *size as f64);
    let (needed, volume) = (least.certificate.bound, least.shape.volume().unwrap_or(usize::MAX));
    let parts = [
        format!(
            "{axes}-D crystal, k = {}: remove {removed} of every {size}, a density of {density:.4} ({standing})",
            problem.k
        ),
        if is_drawn(&problem.shape) {
            period(lattice, &cell.cells)
        } else {
            "The cell is too large to draw; --json gives it.".into()
        },
        format!("repeated by {}", repeats(lattice)),
        format!("lower bound {lower_bound} for this period: {}", certificate.reason()),
        format!(
            "no period has a density under {needed}/{volume} = {:.4}, since a box of {} needs {needed}: {}",
            needed as f64 / volume as f64,
            least.shape,
            least.certificate.reason()
        ),
    ];
    Ok(parts.join("\n\n"))
}
