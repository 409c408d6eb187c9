//! Crystals: the copies of a cell, and the tiling from which a board is cut.

use linefree_model::stones::{Crystal, Focus, Lattice, Pattern};
use linefree_model::{Cell, Shape};

use super::board::{Board, Spot};
use super::marks;
use super::panel::{Panel, Topic};

/// The cell of the period that a cell of the tiling repeats.
fn within(lattice: &Lattice, cell: &[usize]) -> Cell {
    lattice.period().cell(lattice.index(&cell.iter().map(|&at| at as i64).collect::<Vec<_>>()))
}

/// Outlines every copy of the period, and boldly the first.
pub(super) fn copies(board: &mut Board, lattice: &Lattice) {
    if board.is_dense() {
        return board.notes.push("the cells are too small for the crystal's outline".into());
    }
    let (period, mut seams) = (lattice.period(), vec![]);
    for (axis, edge) in (0..period.dimensions()).rev().zip(["m-.5-.5v1", "m-.5-.5h1"]) {
        let starts = board.select(|cell| cell[axis] > 0 && within(lattice, cell)[axis] == 0);
        seams.extend(starts.into_iter().map(|spot| (spot, edge)));
    }
    board.paths(seams.iter().copied(), marks::COPY_LINE);
    board.outline(|cell| period.contains(cell), marks::CELL_LINE);
    board.explain(marks::CELL, "crystal cell: the pattern that repeats");
    board.explain(marks::COPY, if seams.is_empty() { "" } else { "its copies" });
}

/// Whole copies of the cell, with stones on those cells that the board takes. `main` shows that board, of this shape.
pub(super) fn tiling(main: &mut Board, shape: &Shape, pattern: &Pattern, focus: Focus) -> Option<Panel> {
    let Pattern { crystal: Crystal { lattice, cells }, offset, .. } = pattern;
    let (period, axes) = (lattice.period(), shape.dimensions());
    let side = |axis: usize| match offset[axis] + main.shown.sides()[axis] {
        end if axis + 2 >= axes => end.next_multiple_of(period.sides()[axis]),
        end => end.max(period.sides()[axis]),
    };
    let tiled = Shape::new((0..axes).map(side).collect::<Vec<_>>()).ok()?;
    let Some(mut board) = main.beside(&tiled) else {
        main.notes.push("the crystal is too large to draw".into());
        return None;
    };
    board.numbered = Some((offset.clone(), shape.clone()));
    let mut holes = vec![false; lattice.size()];
    cells.iter().for_each(|cell| holes[period.index(cell)] = true);
    let removes = |cell: &[usize]| holes[period.index(&within(lattice, cell))];
    let is_taken = |cell: &[usize]| (0..axes).all(|axis| cell[axis].wrapping_sub(offset[axis]) < shape.sides()[axis]);
    let spots = |board: &Board, taken: bool, removed: bool| -> Vec<Spot> {
        board.select(|cell| is_taken(cell) == taken && removes(cell) == removed)
    };
    board.frames("fill='#fff' stroke='#85827c'");
    board.fill(board.select(is_taken), marks::WOOD);
    if focus.is_kept() {
        board.stamp(marks::KEPT, spots(&board, true, false), "");
        board.stamp(marks::RULED_OUT, spots(&board, false, false), "stone, but not on the board");
    } else {
        board.stamp(marks::STONE, spots(&board, true, false), "");
        board.stamp(marks::REMOVED, spots(&board, true, true), "removed");
        board.stamp(marks::RULED_OUT, spots(&board, false, false), "");
        board.stamp(marks::CUT_OFF, spots(&board, false, true), "removed, but not on the board");
    }
    copies(&mut board, lattice);
    board.outline(is_taken, marks::CROP_LINE);
    board.explain(marks::CROP, "the board, cut from the crystal");
    Some(Panel { topic: Topic::Crystal, title: format!("Its crystal, with a cell of {period}"), ..Panel::of(&board) })
}
