//! The regions of a puzzle: their tints, borders and labels.

use std::borrow::Cow;

use linefree_model::queens::{QueensProblem, Regions, Square};

use super::board::Board;
use super::canvas::{Anchor, clip};
use super::marks::{self, FAINT, Mark};

/// Whether some label does not fit in a square, or may be lacking in a font. All are then numbered, and spelled out in the key.
pub(super) fn are_numbered(regions: &Regions) -> bool {
    regions.labels.iter().any(|label| label.len() > 2 || !label.is_ascii())
}

/// The puzzle with the labels that its board shows, for the sentences that go with it.
pub(super) fn as_shown(problem: &QueensProblem) -> Cow<'_, QueensProblem> {
    if !problem.regions.as_ref().is_some_and(are_numbered) {
        return Cow::Borrowed(problem);
    }
    let mut shown = problem.clone();
    let labels = shown.regions.iter_mut().flat_map(|regions| &mut regions.labels);
    labels.zip(1_usize..).for_each(|(label, number)| *label = number.to_string());
    Cow::Owned(shown)
}

pub(super) fn paint(board: &mut Board, regions: &Regions, n: usize) {
    let region = |x: usize, y: usize| regions.of(Square { row: y as u32, column: x as u32 }, n);
    let (numbered, mut members, mut outside) = (are_numbered(regions), vec![vec![]; n], vec![]);
    let (mut borders, size) = (String::new(), board.pitch as f64 / 4.0);
    for (x, y) in board.select(|_| true) {
        let here = region(x, y);
        here.map_or(&mut outside, |here| &mut members[here]).push((x, y));
        let (left, top) = (x > 0 && region(x - 1, y) == here, y > 0 && region(x, y - 1) == here);
        for (_, edge) in [(left, "v1"), (top, "h1")].iter().filter(|(joined, _)| !joined && !board.is_dense()) {
            borders += &format!("M{x} {y}m-.5-.5{edge}");
        }
        if let Some(here) = here.filter(|_| !left && !top && size >= 6.0) {
            let text = if numbered { (here + 1).to_string() } else { regions.labels[here].clone() };
            board.label(text, (x, y), (-0.42, -0.33), Anchor::Start, size.clamp(8.0, 10.0), FAINT);
        }
    }
    for (region, spots) in members.into_iter().enumerate() {
        let colour = if board.room.is_print && !board.is_dense() { "#fff" } else { marks::region_colour(region) };
        board.fill(spots, colour);
        if numbered && size >= 6.0 {
            let meaning = format!("{}: {}", region + 1, clip(&regions.labels[region], 60));
            board.explain(Mark { paths: &[], fill: Some(colour) }, &meaning);
        }
    }
    board.stamp(marks::OUTSIDE, outside, "in no region");
    if !board.is_dense() {
        let side = board.rows;
        let lines: String = (1..side).map(|at| format!("M-.5 {at}m0-.5h{side}M{at}-.5m-.5 0v{side}")).collect();
        board.path(&lines, "stroke='#000' stroke-opacity='.25' stroke-width='.02'");
        board.path(&format!("{borders}M-.5-.5h{side}v{side}h-{side}z"), "stroke='#1c1c1c' stroke-width='.06'");
    }
}
