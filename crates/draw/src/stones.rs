//! Go boards: the stones that stay, a cross for each one removed, and what a failed check names.
//!
//! Where fewer stay than go, there are no crosses.

use std::collections::HashSet;

use itertools::Itertools;
use linefree_model::stones::{CrystalCell, Focus, Removed, Status, StonesAnswer, StonesProblem};
use linefree_model::text::counted;
use linefree_model::{Cell, Shape, Verdict, Violation, Window};
use linefree_run::Result;

use super::board::{Board, MAX_SIDE, Room, Spot, pairs};
use super::pointing::Pointing;
use super::scene::{Checked, Scene, rejection};
use super::{DrawOptions, PicturePart, bound, crystal, marks, nesting};

const PITCH: usize = 30;

pub(super) fn title(problem: &StonesProblem) -> String {
    format!("{}{}, {}", problem.shape, if problem.torus { " torus" } else { "" }, rules_in_title(problem))
}

fn rules_in_title(problem: &StonesProblem) -> String {
    problem.spelled_k().map_or_else(|| problem.rules_in_short(), |k| format!("no {k} in a row"))
}

/// A board from which stones are still to be removed.
pub(super) fn posed(problem: &StonesProblem, room: Room) -> Scene {
    let mut board = Board::new(&problem.shape, PITCH, room);
    let empty = board.spots(&problem.empty);
    lay_stones(&mut board, problem, &empty, &[], Focus::Removed);
    let stones = problem.shape.volume().map(|cells| cells - problem.empty.iter().unique().count());
    let title = format!("{}{}", problem.shape, if problem.torus { " torus" } else { " board" });
    let outcome = stones.map(|stones| counted(stones, "stone")).unwrap_or_default();
    // Its stones have not been judged, so it cannot be said what bars a cell.
    let pointing = Pointing::of(&board, problem, &empty, false);
    Scene { outcome, pointing, legend: legend(&board, problem), ..Scene::new(board, title, Ok(Verdict::default())) }
}

/// A grid from a file, whose empty cells are what its author removed.
pub(super) fn grid(problem: &StonesProblem, checked: Checked, room: Room) -> Scene {
    let (cells, empty) = (problem.shape.volume().unwrap_or(usize::MAX) as u64, problem.empty.len() as u64);
    let focus = Focus::of(cells, empty);
    let mut board = bare_board(&problem.shape, focus, room);
    let holes = board.spots(&problem.empty);
    lay_stones(&mut board, problem, &[], &holes, focus);
    cross_out(&mut board, &holes, "no stone", focus);
    let held = if focus.is_kept() { counted(focus.count(empty), "stone") } else { format!("{empty} empty") };
    let outcome = checked.as_ref().map_or_else(rejection, |_| held);
    Scene { outcome, ..finish(board, problem, &holes, checked) }
}

pub(super) fn answer(answer: &StonesAnswer, checked: Checked, room: Room, options: &DrawOptions) -> Result<Scene> {
    let problem = &answer.problem;
    problem.validate()?;
    let focus = answer.focus();
    let mut board = bare_board(&problem.shape, focus, room);
    let (empty, removed) = (board.spots(&problem.empty), removed_spots(&board, &answer.board()));
    lay_stones(&mut board, problem, &empty, &removed, focus);
    let (mut beside, mut reasons) = (vec![], vec![]);
    // Coordinates that the checker refused are not followed.
    if checked.is_ok() {
        reasons = answer.reasons();
        let has_panels = room.is_alone() && !board.is_nested();
        if has_panels && options.shows(PicturePart::Bound) {
            beside.extend(bound::panel(&mut board, answer));
        }
        if let Some(pattern) = answer.crystal().filter(|_| has_panels && options.shows(PicturePart::Crystal)) {
            let pattern = pattern.upright();
            beside.extend(crystal::tiling(&mut board, &problem.shape, &pattern, focus));
            reasons.push(pattern.in_words().join(" "));
        }
        answer.window.iter().for_each(|window| row(&mut board, problem, window));
        answer.copy.iter().for_each(|cells| copy(&mut board, cells));
    }
    cross_out(&mut board, &removed, "removed", focus);
    let scope = if problem.symmetry.is_some() { " among boards with this symmetry" } else { "" };
    let mut scene = finish(board, problem, &[empty, removed].concat(), checked);
    // An unsolvable problem is drawn with all its stones, which break the rule.
    scene.pointing.take_if(|_| answer.status == Status::Unsolvable && problem.row_length().is_none());
    Ok(Scene {
        outcome: outcome(answer.status, focus, &focus.count(answer.removed.unwrap_or(0)).to_string()) + scope,
        doubt: answer.doubt().unwrap_or_default(),
        reasons,
        beside,
        ..scene
    })
}

/// A patch of the endless grid that holds some copies of the cell.
pub(super) fn cell(cell: &CrystalCell, checked: Checked, room: Room, options: &DrawOptions) -> Result<Scene> {
    let (shown, rules) = (cell.shown(), &cell.problem.rules);
    let (period, short) = (shown.lattice.period(), cell.problem.row_length().unwrap_or(4).clamp(2, 6));
    let copies = if period.dimensions() <= 2 && room.is_alone() { 3 } else { 2 };
    let side = |(axis, &side): (usize, &usize)| match axis + 2 >= period.dimensions() {
        true if side > 8 => 2 * side,
        true => (copies * short).next_multiple_of(side).max(copies * side),
        false => side.max(short),
    };
    let patch =
        StonesProblem::full(Shape::new(period.sides().iter().enumerate().map(side).collect_vec())?, rules.clone());
    patch.validate()?;
    let mut board = Board::new(&patch.shape, PITCH, room);
    board.notes.clear();
    let removed = removed_spots(&board, &cell.board());
    let focus = Focus::of(cell.size, cell.removed);
    lay_stones(&mut board, &patch, &[], &removed, focus);
    if options.shows(PicturePart::Crystal) {
        crystal::copies(&mut board, &shown.lattice);
    }
    cross_out(&mut board, &removed, "removed", focus);
    let scope = if cell.sparsest { "" } else { " for this period" };
    Ok(Scene {
        title: format!("Crystal with a cell of {period}, {}", rules_in_title(&patch)),
        outcome: outcome(cell.status, focus, &format!("{} of every {}", focus.count(cell.removed), cell.size)) + scope,
        doubt: cell.doubt().unwrap_or_default(),
        reasons: [vec![cell.in_words()], cell.reasons()].concat(),
        ..finish(board, &patch, &removed, checked)
    })
}

fn outcome(status: Status, focus: Focus, count: &str) -> String {
    let fate = focus.participle();
    match status {
        Status::Optimal => format!("{count} {fate}, optimal"),
        Status::Feasible => format!("{count} {fate}, the best found"),
        Status::Unsolvable => "unsolvable".into(),
    }
}

fn removed_spots(board: &Board, removed: &std::result::Result<Removed, Violation>) -> Vec<Spot> {
    removed.as_ref().map_or(vec![], |removed| board.select(|cell| removed.contains(cell)))
}

fn bare_board(shape: &Shape, focus: Focus, room: Room) -> Board {
    let nested = focus.is_kept().then(|| nesting::board(shape, room)).flatten();
    nested.unwrap_or_else(|| Board::new(shape, PITCH, room))
}

fn lay_ground(board: &mut Board) {
    board.frames(&format!("fill='{}' stroke='#8a7445'", if board.is_dense() { "#fbf6ea" } else { marks::WOOD }));
    if board.is_nested() {
        nesting::rule(board);
    } else if !board.is_dense() {
        let (rows, columns) = (board.rows, board.columns);
        let across = (0..rows).map(|row| format!("M0 {row}h{}", columns - 1));
        let down = (0..columns).map(|column| format!("M{column} 0v{}", rows - 1));
        board.path(&across.chain(down).collect::<String>(), "stroke='#8a7445' stroke-width='.025'");
    }
}

fn lay_stones(board: &mut Board, problem: &StonesProblem, empty: &[Spot], removed: &[Spot], focus: Focus) {
    /// With more cells than this for each stone, a corner has few stones or none.
    const NEARLY_BARE: usize = 20;
    lay_ground(board);
    if focus.is_kept() || !board.is_dense() {
        let holes: HashSet<&Spot> = empty.iter().chain(removed).collect();
        let stones = board.select(|_| true).into_iter().filter(|spot| !holes.contains(spot)).collect_vec();
        board.is_nearly_bare = board.is_nested() || stones.len() * NEARLY_BARE < removed.len();
        board.stamp(if focus.is_kept() { marks::KEPT } else { marks::STONE }, stones, "stone");
    }
    board.stamp(marks::FIXED_STONE, board.spots(&problem.fixed), "must stay");
    if focus.is_kept() {
        // Here a bare crossing is a removed stone.
        board.stamp(marks::BLOCKED, empty.into(), "empty from the start");
    } else if board.is_dense() {
        board.stamp(marks::EMPTY, empty.into(), "empty");
    } else if !empty.is_empty() {
        board.explain(marks::EMPTY, "empty");
    }
}

fn cross_out(board: &mut Board, removed: &[Spot], meaning: &str, focus: Focus) {
    if !focus.is_kept() {
        board.stamp(marks::REMOVED, removed.into(), meaning);
    }
}

/// The title of k in a row has its rule in words already.
fn legend(board: &Board, problem: &StonesProblem) -> Vec<String> {
    let rule = problem.spelled_k().is_none().then(|| problem.rule_in_words());
    rule.into_iter().chain(board.is_nested().then(|| nesting::in_words(&problem.shape))).collect()
}

fn finish(mut board: Board, problem: &StonesProblem, holes: &[Spot], checked: Checked) -> Scene {
    match &checked {
        Err(Violation::Row { window, .. }) => row(&mut board, problem, window),
        Err(Violation::Copy { cells, .. }) => copy(&mut board, cells),
        _ => {}
    }
    let (pointing, legend) = (Pointing::of(&board, problem, holes, checked.is_ok()), legend(&board, problem));
    Scene { pointing, legend, ..Scene::new(board, title(problem), checked) }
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
