//! The panel of a lower bound: the windows and boxes that each must lose stones, and so hold only the rest.

use std::ops::Range;

use itertools::Itertools;
use linefree_model::stones::{Block, Focus, Part, Proof, StonesAnswer};

use super::board::{Board, Spot};
use super::canvas::Anchor;
use super::marks::{self, BLUE};
use super::panel::{Panel, Topic};

/// More pieces than this would hide the board.
const MAX_PIECES: usize = 100_000;
const CROSSES_LAYERS: &str = "part of a window that runs through the layers";

/// The ends of a window within one layer, and its weight.
type Bar = (Spot, Spot, f64);

/// Draws a certificate that the checker has accepted, if it lays anything on the board. `main` shows that board.
pub(super) fn panel(main: &mut Board, answer: &StonesAnswer) -> Option<Panel> {
    let (certificate, focus) = (answer.certificate.as_ref()?, answer.focus());
    let (windows, blocks, k) = (certificate.windows(), certificate.blocks(), answer.problem.row_length().unwrap_or(0));
    // Copies are not drawn, and the boxes beside them do not add up to the bound by themselves.
    let has_copies = matches!(&certificate.proof, Proof::Weighted { parts, .. } if parts.iter().any(|part| matches!(part, Part::Copy(_))));
    if windows.is_empty() && blocks.is_empty() || has_copies {
        return None;
    }
    let (mut pieces, mut boxes) = (windows.len().saturating_mul(k), vec![]);
    for (block, weight) in blocks.iter().take(MAX_PIECES).filter(|(_, weight)| *weight > 0.0) {
        let along = spans_of(main, answer, block);
        pieces = pieces.saturating_add(along.iter().map(|spans| spans.iter().map(Range::len).sum::<usize>()).product());
        if pieces > MAX_PIECES {
            break;
        }
        if along.iter().all(|spans| !spans.is_empty()) {
            let (need, cells) = (certificate.lemmas[block.first.lemma].bound, block.first.shape.volume()? as u64);
            let label = if focus.is_kept() { cells.saturating_sub(need) } else { need };
            boxes.push(Boxes { along, need, label, weight: *weight });
        }
    }
    if pieces <= MAX_PIECES && overlap(main, &boxes) {
        return None;
    }
    let Some(mut board) = main.beside(&main.shown).filter(|_| pieces <= MAX_PIECES) else {
        main.notes.push("the bound has too many parts to draw".into());
        return None;
    };
    let weighted =
        windows.iter().map(|part| part.1).chain(blocks.iter().map(|part| part.1)).any(|w| w > 0.0 && w < 1.0);
    board.frames("fill='#fff' stroke='#85827c'");
    board.stamp(marks::RULED_OUT, board.select(|_| true), "");
    let mut bars = draw_boxes(&mut board, k, &boxes, weighted, focus);
    let mut crossing = vec![];
    for (window, weight) in windows.into_iter().filter(|(_, weight)| *weight > 0.0) {
        let cells = window.cells(&answer.problem.shape, k, answer.problem.torus).unwrap_or_default();
        if window.direction.steps().iter().rev().skip(2).any(|&step| step != 0) {
            crossing.extend(board.spots(&cells));
        } else {
            let runs = cells.chunk_by(|a, b| a.iter().zip(b.iter()).all(|(a, b)| a.abs_diff(*b) <= 1));
            bars.extend(runs.map(|run| board.spots(run)).filter_map(|run| Some((*run.first()?, *run.last()?, weight))));
        }
    }
    for &(from, to, weight) in &bars {
        let line = format!("l{} {}", to.0 as isize - from.0 as isize, to.1 as isize - from.1 as isize);
        let width = if weighted { 0.03 + 0.2 * weight } else { 0.3 };
        board.repeat(&[from], &line, &format!("stroke='{BLUE}' stroke-width='{width:.3}' class='bound'"));
    }
    if !bars.is_empty() {
        let weights = if weighted { " (thicker weighs more)" } else { "" };
        let limit =
            if focus.is_kept() { format!("holds at most {}", k.saturating_sub(1)) } else { "must lose a stone".into() };
        board.explain(marks::WINDOW, &format!("window: a line of {k} cells, which {limit}{weights}"));
    }
    board.stamp(marks::CROSSING, crossing, CROSSES_LAYERS);
    let count = focus.count(certificate.bound);
    let title =
        if focus.is_kept() { format!("Why at most {count} can stay") } else { format!("Why at least {count} must go") };
    Some(Panel { topic: Topic::Bound, title, ..Panel::of(&board) })
}

/// Whether two boxes share a cell. Their outlines then read as other boxes, so the sentence has to do.
fn overlap(board: &Board, boxes: &[Boxes]) -> bool {
    let cells = |boxes: &Boxes| {
        let along = boxes.along.iter().map(|spans| spans.iter().cloned().flatten().collect_vec());
        along.multi_cartesian_product().map(|cell| board.shown.index(&cell)).collect_vec()
    };
    // A line that loses one stone is drawn as a window.
    !boxes.iter().filter(|boxes| boxes.need > 1 || boxes.is_broad()).flat_map(cells).all_unique()
}

/// For each axis, the stretches that the copies of a box take up on the part of the board that is shown.
fn spans_of(board: &Board, answer: &StonesAnswer, block: &Block) -> Vec<Vec<Range<usize>>> {
    let along = |axis: usize| {
        let (length, shown, side) =
            (block.first.shape.sides()[axis], board.shown.sides()[axis], answer.problem.shape.sides()[axis]);
        let starts = (0..block.copies.sides()[axis].min(shown)).map(|copy| block.first.corner[axis] + copy * length);
        let wrapped = starts.flat_map(|start| {
            [start..start + length, start.saturating_sub(side)..(start + length).saturating_sub(side)]
        });
        wrapped.map(|span| span.start..span.end.min(shown)).filter(|span| !span.is_empty()).collect()
    };
    (0..answer.problem.shape.dimensions()).map(along).collect()
}

/// The copies of one box.
struct Boxes {
    along: Vec<Vec<Range<usize>>>,
    /// The stones that each must lose.
    need: u64,
    /// The number that is written in each.
    label: u64,
    weight: f64,
}

impl Boxes {
    fn is_broad(&self) -> bool {
        self.along.iter().filter(|spans| spans.iter().any(|span| span.len() > 1)).count() > 1
    }
}

/// Draws the boxes in each layer that they reach, and returns those that are really windows.
fn draw_boxes(board: &mut Board, k: usize, boxes: &[Boxes], weighted: bool, focus: Focus) -> Vec<Bar> {
    let (mut bars, mut outlines, mut crossing, single_row) = (vec![], vec![], vec![], 0..1);
    for Boxes { along, need, label, weight } in boxes {
        let (outer, rows, columns) = match &along[..] {
            [outer @ .., rows, columns] => (outer, &rows[..], columns),
            _ => (&[][..], std::slice::from_ref(&single_row), &along[0]),
        };
        let deep = outer.iter().flatten().any(|span| span.len() > 1);
        for layer in 0..board.layers.len() {
            let first = board.shown.cell(layer * board.rows * board.columns);
            if !outer.iter().zip(first.iter()).all(|(spans, at)| spans.iter().any(|span| span.contains(at))) {
                continue;
            }
            let is_top = outer.iter().zip(first.iter()).all(|(spans, at)| spans.iter().any(|span| span.start == *at));
            for (rows, columns) in rows.iter().cartesian_product(columns) {
                let ((x, y), width, height) =
                    ((columns.start, layer * board.rows + rows.start), columns.len(), rows.len());
                if *need == 1 && k > 0 && deep && width * height == 1 {
                    crossing.push((x, y));
                } else if *need == 1 && !deep && width.min(height) == 1 && width.max(height) <= k {
                    bars.push(((x, y), (x + width - 1, y + height - 1), *weight));
                } else {
                    let (right, down) = (width as f64 - 0.14, height as f64 - 0.14);
                    outlines.push(((x, y), format!("m-.43-.43h{right:.2}v{down:.2}h-{right:.2}z")));
                    if is_top && !weighted {
                        let centre = ((width - 1) as f64 / 2.0, (height - 1) as f64 / 2.0);
                        let size = if width.min(height) == 1 { 10.0 } else { 15.0 };
                        board.label(label.to_string(), (x, y), centre, Anchor::Middle, size, BLUE);
                    }
                }
            }
        }
    }
    let limit = if focus.is_kept() { "holds at most" } else { "must lose" };
    let (mark, meaning) = match weighted {
        true if focus.is_kept() => (marks::WEIGHTED_BOX, "box that holds only so many stones".into()),
        true => (marks::WEIGHTED_BOX, "box that must lose several stones".into()),
        false if board.layers.len() > 1 => {
            (marks::SUB_BOX, format!("box that {limit} the stones written in its first layer"))
        }
        false => (marks::SUB_BOX, format!("box that {limit} the stones written in it")),
    };
    board.explain(mark, if outlines.is_empty() { "" } else { &meaning });
    board.paths(outlines, mark.paths[0].1);
    board.stamp(marks::CROSSING, crossing, CROSSES_LAYERS);
    bars
}
