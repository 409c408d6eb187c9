//! Go boards: the stones that stay, a cross for each one removed, and what a failed check names.

use std::collections::HashSet;

use itertools::Itertools;
use serde_json::{Value, json};

use super::board::{Board, Room, Spot, at_each, pairs};
use super::scene::{Checked, Scene, rejection, sentence};
use super::setting::{Setting, Solved};
use super::{DrawOptions, MAX_SIDE, marks, overlay};
use crate::stones::{CrystalCell, Removed, Status, StonesProblem};
use crate::{Cell, Result, Shape, Violation, Window};

/// A grid from a file, whose empty cells are what its author removed.
pub(super) fn grid(setting: &Setting, checked: Checked, room: Room) -> Scene {
    let mut board = Board::new(setting.shape, 30, room);
    let holes = board.spots(setting.empty);
    lay_stones(&mut board, setting, &[], &holes);
    board.stamp(marks::REMOVED, holes.clone(), "no stone");
    let outcome = checked.as_ref().map_or_else(rejection, |_| format!("{} empty", setting.empty.len()));
    Scene { outcome, ..finish(board, setting, &holes, checked) }
}

pub(super) fn answer(answer: Solved, checked: Checked, room: Room, options: &DrawOptions) -> Scene {
    let setting = &answer.setting;
    let mut board = Board::new(setting.shape, 30, room);
    let (empty, removed) = (board.spots(setting.empty), removed_spots(&board, answer.board));
    lay_stones(&mut board, setting, &empty, &removed);
    // Coordinates that the checker refused are not followed.
    if checked.is_ok() {
        if let Some(certificate) = answer.certificate.filter(|_| room.is_alone() && !options.hide_bound) {
            overlay::bound(&mut board, setting, certificate);
        }
        if let Some(pattern) = answer.crystal.filter(|_| !options.hide_crystal) {
            overlay::crystal(&mut board, &pattern.crystal.lattice, &pattern.offset);
        }
        answer.window.iter().for_each(|window| row(&mut board, setting, window));
        answer.copy.iter().for_each(|cells| copy(&mut board, cells));
    }
    board.stamp(marks::REMOVED, removed.clone(), "removed");
    let mut scene = finish(board, setting, &[empty, removed].concat(), checked);
    scene.outcome = outcome(answer.status, &answer.removed.to_string())
        + if answer.symmetric { " among boards with this symmetry" } else { "" };
    if let Some(certificate) = answer.certificate {
        scene.reasons.push(format!("Lower bound {}: {}.", certificate.bound, certificate.reason()));
    }
    scene.reasons.extend(answer.window.map(|window| sentence(format!("the stones {window} must all stay"))));
    scene.reasons.extend(answer.copy.map(|_| sentence("the marked cells must all hold stones, and cannot")));
    scene
}

/// A patch of the endless grid that holds some copies of the cell.
pub(super) fn crystal(cell: &CrystalCell, checked: Checked, room: Room, options: &DrawOptions) -> Result<Scene> {
    let (period, k) = (cell.lattice.period(), cell.problem.k);
    let (dimensions, short) = (period.dimensions(), k.clamp(2, 6));
    let copies = if dimensions <= 2 && room.is_alone() { 3 } else { 2 };
    let side = |(axis, &side): (usize, &usize)| match axis + 2 >= dimensions {
        true if side > 8 => 2 * side,
        true => (copies * short).next_multiple_of(side).max(copies * side),
        false => side.max(short),
    };
    let patch = StonesProblem::new(Shape::new(period.sides().iter().enumerate().map(side).collect::<Vec<_>>())?, k)?;
    let patch = Setting::of_rows(&patch)?;
    let mut board = Board::new(patch.shape, 30, room);
    board.notes.clear();
    let removed = removed_spots(&board, cell.board());
    lay_stones(&mut board, &patch, &[], &removed);
    if !options.hide_crystal {
        overlay::crystal(&mut board, &cell.lattice, &period.cell(0));
    }
    board.stamp(marks::REMOVED, removed.clone(), "removed");
    let scope = if cell.sparsest { "No period does better." } else { "Another period may do better." };
    let bound = format!("Lower bound {} for this period: {}.", cell.lower_bound, cell.certificate.reason());
    Ok(Scene {
        title: format!("Crystal cell {period}, no {k} in a row"),
        outcome: outcome(cell.status, &format!("{} of {}", cell.removed, cell.size))
            + if cell.sparsest { "" } else { " for this period" },
        reasons: vec![bound, scope.into()],
        ..finish(board, &patch, &removed, checked)
    })
}

fn outcome(status: Status, removed: &str) -> String {
    match status {
        Status::Optimal => format!("{removed} removed, optimal"),
        Status::Feasible => format!("{removed} removed, the best found"),
        Status::Unsolvable => "unsolvable".into(),
    }
}

fn removed_spots(board: &Board, removed: std::result::Result<Removed, Violation>) -> Vec<Spot> {
    removed.map_or(vec![], |removed| board.select(|cell| removed.contains(cell)))
}

fn lay_stones(board: &mut Board, setting: &Setting, empty: &[Spot], removed: &[Spot]) {
    if board.is_dense() {
        board.frames("fill='#fbf6ea' stroke='#8a7445'");
    } else {
        board.frames("fill='#ecd6a0' stroke='#8a7445'");
        let (rows, columns) = (board.rows, board.columns);
        let across = (0..rows).map(|row| at_each(&board.layers, &format!("m0 {row}h{}", columns - 1)));
        let down = (0..columns).map(|column| at_each(&board.layers, &format!("m{column} 0v{}", rows - 1)));
        board.path(&across.chain(down).collect::<String>(), "stroke='#8a7445' stroke-width='.025'");
        let holes: HashSet<&Spot> = empty.iter().chain(removed).collect();
        let stones = board.select(|_| true).into_iter().filter(|spot| !holes.contains(spot)).collect();
        board.stamp(marks::STONE, stones, "stone");
    }
    board.stamp(marks::FIXED_STONE, board.spots(setting.fixed), "must stay");
    if board.is_dense() {
        board.stamp(marks::EMPTY, empty.into(), "empty");
    } else if !empty.is_empty() {
        board.explain(marks::EMPTY, "empty");
    }
}

fn finish(mut board: Board, setting: &Setting, holes: &[Spot], checked: Checked) -> Scene {
    match &checked {
        Err(Violation::Row { window, .. }) => row(&mut board, setting, window),
        Err(Violation::Copy { cells, .. }) => copy(&mut board, cells),
        _ => {}
    }
    Scene { windows: pointing_data(&board, setting, holes), ..Scene::new(board, setting.title.clone(), checked) }
}

fn row(board: &mut Board, setting: &Setting, window: &Window) {
    let k = setting.k.unwrap_or(0);
    let spots = board.spots(&window.cells(setting.shape, k.min(MAX_SIDE), setting.torus).unwrap_or_default());
    let touching = |(a, b): &(Spot, Spot)| a.0.abs_diff(b.0) <= 1 && a.1.abs_diff(b.1) <= 1;
    board.fault(&spots, &pairs(&spots).into_iter().filter(touching).collect::<Vec<_>>(), &format!("{k} in a row"));
}

/// Rings the stones, and joins them in their order round their centre.
fn copy(board: &mut Board, cells: &[Cell]) {
    let mut spots = board.spots(cells);
    let count = spots.len() as f64;
    let (x, y) = spots.iter().fold((0.0, 0.0), |(x, y), spot| (x + spot.0 as f64 / count, y + spot.1 as f64 / count));
    let angle = |spot: &Spot| (spot.1 as f64 - y).atan2(spot.0 as f64 - x);
    spots.sort_by(|a, b| angle(a).total_cmp(&angle(b)));
    board.fault(&spots, &spots.iter().copied().circular_tuple_windows().collect_vec(), "forbidden copy");
}

/// Pointing needs rows, cells that are large enough to hit, and the whole board.
fn pointing_data(board: &Board, &Setting { shape, k, torus, .. }: &Setting, holes: &[Spot]) -> Option<Value> {
    let k = k.filter(|&k| !board.is_dense() && board.shown == *shape && k <= 64)?;
    let mut problem = StonesProblem::new(shape.clone(), k).ok()?;
    problem.torus = torus;
    let directions = problem.directions();
    Some(
        json!({"sides": shape, "k": k, "torus": torus, "directions": directions, "layers": board.layers, "holes": holes}),
    )
}
