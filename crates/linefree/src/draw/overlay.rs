//! What is laid over a go board: the crystal's copies, and the windows and boxes of the bound.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::Range;

use super::board::{Board, Spot, at_each};
use super::marks::{self, BLUE};
use super::setting::Setting;
use crate::Cell;
use crate::stones::{Block, Certificate, Lattice};

/// More pieces than this would hide the board.
const MAX_PIECES: usize = 100_000;

/// Outlines every copy of the period, and boldly the first of those that the board shows most of.
pub(super) fn crystal(board: &mut Board, lattice: &Lattice, offset: &Cell) {
    if board.is_dense() {
        return board.notes.push("the cells are too small for the crystal's outline".into());
    }
    let (period, dimensions) = (lattice.period(), offset.len());
    let copies_of = |offset: &Cell| {
        let mut copies: BTreeMap<Vec<isize>, Vec<Spot>> = BTreeMap::new();
        for cell in board.shown.cells() {
            let inner = within(lattice, offset, &cell);
            let corner = cell.iter().zip(inner.iter()).map(|(&at, &inner)| at as isize - inner as isize).collect();
            copies.entry(corner).or_default().extend(board.spot(&cell));
        }
        copies
    };
    // Any shift of a cell is a cell too. Where the board cuts every copy, the one in its corner is outlined.
    let whole = copies_of(offset).values().any(|spots| spots.len() == lattice.size());
    let offset = &if whole { offset.clone() } else { period.cell(0) };
    let copies = copies_of(offset);
    let seams = |axis: usize, edge: &str| {
        at_each(&board.select(|cell| cell[axis] > 0 && within(lattice, offset, cell)[axis] == 0), edge)
    };
    let mut lines = seams(dimensions - 1, "m-.5-.5v1");
    if dimensions > 1 {
        lines += &seams(dimensions - 2, "m-.5-.5h1");
    }
    board.path(&lines, marks::COPY_LINE);

    let fullest = copies.values().min_by_key(|spots| Reverse(spots.len())).map_or(&[][..], Vec::as_slice);
    let layer = |&(x, y): &Spot| board.layers.iter().rposition(|&(left, top)| left <= x && top <= y);
    let outline = |slice: &[Spot]| {
        let ((x, y), (right, bottom)) = (slice[0], slice[slice.len() - 1]);
        format!("M{x} {y}m-.5-.5h{0}v{1}h-{0}z", right + 1 - x, bottom + 1 - y)
    };
    let outlines: String = fullest.chunk_by(|a, b| layer(a) == layer(b)).map(outline).collect();
    board.path(&outlines, marks::CELL_LINE);
    board.explain(marks::CELL, "crystal cell");
    board.explain(marks::COPY, if copies.len() > 1 { "its copies" } else { "" });
}

/// The cell of the period that a cell of the board repeats.
fn within(lattice: &Lattice, offset: &Cell, cell: &[usize]) -> Cell {
    let point: Vec<i64> = cell.iter().zip(offset.iter()).map(|(at, shift)| (at + shift) as i64).collect();
    lattice.period().cell(lattice.index(&point))
}

/// Draws a certificate that the checker has accepted.
pub(super) fn bound(board: &mut Board, setting: &Setting, certificate: &Certificate) {
    let (windows, blocks) = (certificate.windows(), certificate.blocks());
    if windows.is_empty() && blocks.is_empty() {
        return;
    }
    let k = setting.k.unwrap_or(0);
    let mut pieces = windows.len().saturating_mul(k);
    let mut spans = vec![];
    for (block, weight) in blocks.iter().take(MAX_PIECES).filter(|(_, weight)| *weight > 0.0) {
        let along = spans_of(board, setting, block);
        pieces = pieces.saturating_add(along.iter().map(|spans| spans.iter().map(Range::len).sum::<usize>()).product());
        if pieces > MAX_PIECES {
            break;
        }
        if along.iter().all(|spans| !spans.is_empty()) {
            spans.push((along, certificate.lemmas[block.first.lemma].bound, *weight));
        }
    }
    if board.is_dense() || pieces > MAX_PIECES {
        return board.notes.push("the bound has too many parts to draw".into());
    }
    let weighted =
        windows.iter().map(|part| part.1).chain(blocks.iter().map(|part| part.1)).any(|w| w > 0.0 && w < 1.0);
    let mut bars = draw_boxes(board, k, &spans, weighted);
    let mut crossing = vec![];
    for (window, weight) in windows.into_iter().filter(|(_, weight)| *weight > 0.0) {
        let cells = window.cells(setting.shape, k, setting.torus).unwrap_or_default();
        if window.direction.steps().iter().rev().skip(2).any(|&step| step != 0) {
            crossing.push(board.spots(&cells));
        } else {
            let runs = cells.chunk_by(|a, b| a.iter().zip(b.iter()).all(|(a, b)| a.abs_diff(*b) <= 1));
            let spots = runs.map(|run| board.spots(run));
            bars.extend(spots.filter_map(|run| Some((*run.first()?, *run.last()?, weight))));
        }
    }
    for &((x, y), (to_x, to_y), weight) in &bars {
        let width = 0.02 + 0.06 * weight;
        board.path(
            &format!("M{x} {y}L{to_x} {to_y}"),
            &format!("stroke='{BLUE}' stroke-width='{width:.3}' class='bound'"),
        );
    }
    let ends: Vec<Spot> = bars.iter().flat_map(|bar| [bar.0, bar.1]).collect();
    let width = if weighted { 0.16 } else { 0.24 };
    board.path(&at_each(&ends, "h.001"), &format!("stroke='{BLUE}' stroke-width='{width}' class='bound'"));
    if !bars.is_empty() {
        board.explain(
            marks::WINDOW,
            if weighted { "window of the bound (thicker weighs more)" } else { "window of the bound" },
        );
    }
    board.stamp(marks::CROSSING, crossing.concat(), "in a window of the bound that crosses layers");
}

/// For each axis, the stretches that the copies of a box take up on the part of the board that is shown.
fn spans_of(board: &Board, setting: &Setting, block: &Block) -> Vec<Vec<Range<usize>>> {
    let along = |axis: usize| {
        let (length, shown, side) =
            (block.first.shape.sides()[axis], board.shown.sides()[axis], setting.shape.sides()[axis]);
        let starts = (0..block.copies.sides()[axis].min(shown)).map(|copy| block.first.corner[axis] + copy * length);
        let wrapped = starts.flat_map(|start| {
            [start..start + length, start.saturating_sub(side)..(start + length).saturating_sub(side)]
        });
        wrapped.map(|span| span.start..span.end.min(shown)).filter(|span| !span.is_empty()).collect()
    };
    (0..setting.shape.dimensions()).map(along).collect()
}

/// The stretches of a box's copies, the removals that each copy needs, and its weight.
type Boxes = (Vec<Vec<Range<usize>>>, u64, f64);

/// Draws the boxes in each layer that they reach, and returns those that are really windows.
fn draw_boxes(board: &mut Board, k: usize, boxes: &[Boxes], weighted: bool) -> Vec<(Spot, Spot, f64)> {
    let (mut bars, mut outlines, mut crossing) = (vec![], String::new(), vec![]);
    for (along, need, weight) in boxes {
        let single_row = 0..1;
        let (outer, rows, columns) = match &along[..] {
            [outer @ .., rows, columns] => (outer, &rows[..], columns),
            _ => (&[][..], std::slice::from_ref(&single_row), &along[0]),
        };
        let deep = outer.iter().flatten().any(|span| span.len() > 1);
        for (layer, (left, top)) in board.layers.clone().into_iter().enumerate() {
            let first = board.shown.cell(layer * board.rows * board.columns);
            if !outer.iter().zip(first.iter()).all(|(spans, at)| spans.iter().any(|span| span.contains(at))) {
                continue;
            }
            for (rows, columns) in rows.iter().flat_map(|rows| columns.iter().map(move |columns| (rows, columns))) {
                let (x, y, width, height) = (left + columns.start, top + rows.start, columns.len(), rows.len());
                if *need == 1 && k > 0 && deep && width * height == 1 {
                    crossing.push((x, y));
                } else if *need == 1 && !deep && width.min(height) == 1 && width.max(height) <= k {
                    bars.push(((x, y), (x + width - 1, y + height - 1), *weight));
                } else {
                    let (right, down) = (width as f64 - 0.14, height as f64 - 0.14);
                    let _ = write!(outlines, "M{x} {y}m-.43-.43h{right:.2}v{down:.2}h-{right:.2}z");
                }
            }
        }
    }
    let style = if weighted { "stroke='#005a9c' stroke-width='.04' class='bound'" } else { marks::SUB_BOX_LINE };
    board.path(&outlines, style);
    board.explain(marks::SUB_BOX, if outlines.is_empty() { "" } else { "box of the bound" });
    board.stamp(marks::CROSSING, crossing, "in a window of the bound that crosses layers");
    bars
}
