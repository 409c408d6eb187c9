//! Go boards: the stones that stay, a cross for each one removed, and what a failed check names.

use std::collections::HashSet;

use itertools::Itertools;
use linefree_model::stones::{CrystalCell, Removed, Status, StonesAnswer, StonesProblem};
use linefree_model::text::counted;
use linefree_model::{Cell, Shape, Verdict, Violation, Window};
use linefree_run::Result;
use serde_json::{Value, json};

use super::board::{Board, MAX_SIDE, Room, Spot, pairs};
use super::scene::{Checked, Scene, rejection};
use super::{DrawOptions, PicturePart, bound, crystal, marks};

const PITCH: usize = 30;

pub(super) fn title(problem: &StonesProblem) -> String {
    match problem.spelled_k() {
        Some(k) => format!("{}{}, no {k} in a row", problem.shape, if problem.torus { " torus" } else { "" }),
        None => problem.to_string(),
    }
}

/// A board from which stones are still to be removed.
pub(super) fn posed(problem: &StonesProblem, room: Room) -> Scene {
    let mut board = Board::new(&problem.shape, PITCH, room);
    let empty = board.spots(&problem.empty);
    lay_stones(&mut board, problem, &empty, &[]);
    let stones = problem.shape.volume().map(|cells| cells - problem.empty.iter().unique().count());
    let title = format!("{}{}", problem.shape, if problem.torus { " torus" } else { " board" });
    let outcome = stones.map(|stones| counted(stones, "stone")).unwrap_or_default();
    Scene { title, outcome, ..finish(board, problem, &empty, Ok(Verdict::default())) }
}

/// A grid from a file, whose empty cells are what its author removed.
pub(super) fn grid(problem: &StonesProblem, checked: Checked, room: Room) -> Scene {
    let mut board = Board::new(&problem.shape, PITCH, room);
    let holes = board.spots(&problem.empty);
    lay_stones(&mut board, problem, &[], &holes);
    board.stamp(marks::REMOVED, holes.clone(), "no stone");
    let outcome = checked.as_ref().map_or_else(rejection, |_| format!("{} empty", problem.empty.len()));
    Scene { outcome, ..finish(board, problem, &holes, checked) }
}

pub(super) fn answer(answer: &StonesAnswer, checked: Checked, room: Room, options: &DrawOptions) -> Result<Scene> {
    let problem = &answer.problem;
    problem.validate()?;
    let mut board = Board::new(&problem.shape, PITCH, room);
    let (empty, removed) = (board.spots(&problem.empty), removed_spots(&board, &answer.board()));
    lay_stones(&mut board, problem, &empty, &removed);
    let (mut beside, mut reasons) = (vec![], vec![]);
    // Coordinates that the checker refused are not followed.
    if checked.is_ok() {
        reasons = answer.reasons();
        if room.is_alone() && options.shows(PicturePart::Bound) {
            beside.extend(bound::panel(&mut board, answer));
        }
        if let Some(pattern) = answer.crystal().filter(|_| room.is_alone() && options.shows(PicturePart::Crystal)) {
            let pattern = pattern.upright();
            beside.extend(crystal::tiling(&mut board, &problem.shape, &pattern));
            reasons.push(pattern.in_words().join(" "));
        }
        answer.window.iter().for_each(|window| row(&mut board, problem, window));
        answer.copy.iter().for_each(|cells| copy(&mut board, cells));
    }
    board.stamp(marks::REMOVED, removed.clone(), "removed");
    let scope = if problem.symmetry.is_some() { " among boards with this symmetry" } else { "" };
    Ok(Scene {
        outcome: outcome(answer.status, &answer.removed.unwrap_or(0).to_string()) + scope,
        doubt: answer.doubt().unwrap_or_default(),
        reasons,
        beside,
        ..finish(board, problem, &[empty, removed].concat(), checked)
    })
}

/// A patch of the endless grid that holds some copies of the cell.
pub(super) fn cell(cell: &CrystalCell, checked: Checked, room: Room, options: &DrawOptions) -> Result<Scene> {
    let (shown, k) = (cell.shown(), cell.k());
    let (period, short) = (shown.lattice.period(), k.clamp(2, 6));
    let copies = if period.dimensions() <= 2 && room.is_alone() { 3 } else { 2 };
    let side = |(axis, &side): (usize, &usize)| match axis + 2 >= period.dimensions() {
        true if side > 8 => 2 * side,
        true => (copies * short).next_multiple_of(side).max(copies * side),
        false => side.max(short),
    };
    let patch = StonesProblem::new(Shape::new(period.sides().iter().enumerate().map(side).collect::<Vec<_>>())?, k)?;
    let mut board = Board::new(&patch.shape, PITCH, room);
    board.notes.clear();
    let removed = removed_spots(&board, &cell.board());
    lay_stones(&mut board, &patch, &[], &removed);
    if options.shows(PicturePart::Crystal) {
        crystal::copies(&mut board, &shown.lattice);
    }
    board.stamp(marks::REMOVED, removed.clone(), "removed");
    let scope = if cell.sparsest { "" } else { " for this period" };
    Ok(Scene {
        title: format!("Crystal with a cell of {period}, no {k} in a row"),
        outcome: outcome(cell.status, &format!("{} of every {}", cell.removed, cell.size)) + scope,
        doubt: cell.doubt().unwrap_or_default(),
        reasons: [vec![cell.in_words()], cell.reasons()].concat(),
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

fn removed_spots(board: &Board, removed: &std::result::Result<Removed, Violation>) -> Vec<Spot> {
    removed.as_ref().map_or(vec![], |removed| board.select(|cell| removed.contains(cell)))
}

fn lay_stones(board: &mut Board, problem: &StonesProblem, empty: &[Spot], removed: &[Spot]) {
    if board.is_dense() {
        board.frames("fill='#fbf6ea' stroke='#8a7445'");
    } else {
        board.frames(&format!("fill='{}' stroke='#8a7445'", marks::WOOD));
        let (rows, columns) = (board.rows, board.columns);
        let across = (0..rows).map(|row| format!("M0 {row}h{}", columns - 1));
        let down = (0..columns).map(|column| format!("M{column} 0v{}", rows - 1));
        board.path(&across.chain(down).collect::<String>(), "stroke='#8a7445' stroke-width='.025'");
        let holes: HashSet<&Spot> = empty.iter().chain(removed).collect();
        let stones = board.select(|_| true).into_iter().filter(|spot| !holes.contains(spot)).collect();
        board.stamp(marks::STONE, stones, "stone");
    }
    board.stamp(marks::FIXED_STONE, board.spots(&problem.fixed), "must stay");
    if board.is_dense() {
        board.stamp(marks::EMPTY, empty.into(), "empty");
    } else if !empty.is_empty() {
        board.explain(marks::EMPTY, "empty");
    }
}

fn finish(mut board: Board, problem: &StonesProblem, holes: &[Spot], checked: Checked) -> Scene {
    match &checked {
        Err(Violation::Row { window, .. }) => row(&mut board, problem, window),
        Err(Violation::Copy { cells, .. }) => copy(&mut board, cells),
        _ => {}
    }
    Scene { windows: pointing_data(&board, problem, holes), ..Scene::new(board, title(problem), checked) }
}

fn row(board: &mut Board, problem: &StonesProblem, window: &Window) {
    let k = problem.row_length().unwrap_or(0);
    let spots = board.spots(&window.cells(&problem.shape, k.min(MAX_SIDE), problem.torus).unwrap_or_default());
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
fn pointing_data(board: &Board, problem: &StonesProblem, holes: &[Spot]) -> Option<Value> {
    let StonesProblem { shape, torus, .. } = problem;
    let k = problem.row_length().filter(|&k| !board.is_dense() && board.shown == *shape && k <= 64)?;
    let directions = problem.directions();
    let holes = holes.iter().map(|(x, y)| y * board.columns + x).collect_vec();
    Some(json!({"sides": shape, "k": k, "torus": torus, "directions": directions, "holes": holes}))
}
