//! The tree of a search for n queens: a node for each queen that is placed, below the one before her.

use std::fmt::Write;

use linefree_model::queens::{TraceEvent, TraceStep};
use linefree_model::text::counted;

use super::canvas::{Anchor, Canvas, Label};
use super::figure::Figure;
use super::marks::{FAINT, INK, Mark, NODE, SOLUTION};
use super::panel::Panel;

/// The most nodes in a figure, which is enough for the whole search up to n = 8.
pub const MAX_TREE_NODES: usize = 2500;
/// Up to so many leaves, each node is a disc with its column in it, and leaves are so many pixels apart.
const LABELLED: (usize, f64) = (64, 22.0);
/// A tree of more leaves is about this wide.
const WIDTH: f64 = 1100.0;
const ROW_HEIGHT: f64 = 44.0;
/// The room for the names of the rows.
const LEFT: f64 = 52.0;

#[derive(Default)]
struct Node {
    parent: usize,
    depth: usize,
    column: u32,
    /// The first and the last leaf below it.
    leaves: (usize, usize),
}

/// The root, and then the nodes as they were placed.
fn nodes(steps: &[TraceStep]) -> Vec<Node> {
    let (mut nodes, mut path, mut leaf) = (vec![Node::default()], vec![0], 0);
    for step in steps.iter().filter(|step| step.event == TraceEvent::Place) {
        let depth = step.row as usize + 1;
        leaf += usize::from(depth < path.len());
        path.truncate(depth);
        path.iter().for_each(|&above| nodes[above].leaves.1 = leaf);
        nodes.push(Node { parent: path[depth - 1], depth, column: step.column, leaves: (leaf, leaf) });
        path.push(nodes.len() - 1);
    }
    nodes
}

pub(super) fn figure(n: usize, steps: &[TraceStep], is_complete: bool) -> Figure {
    let nodes = nodes(steps);
    let (leaves, depth) = (nodes[0].leaves.1 + 1, nodes.iter().map(|node| node.depth).max().unwrap_or(0));
    let is_labelled = leaves <= LABELLED.0;
    let pitch = if is_labelled { LABELLED.1 } else { WIDTH / leaves as f64 };
    let y = |depth: usize| 10.0 + depth as f64 * ROW_HEIGHT;
    let place = |node: &Node| (LEFT + pitch * (node.leaves.0 + node.leaves.1 + 1) as f64 / 2.0, y(node.depth));
    let mut canvas = Canvas { width: LEFT + pitch * leaves as f64 + 4.0, height: y(depth) + 28.0, ..Canvas::default() };
    let mut edges = String::new();
    for node in &nodes[1..] {
        let ((from_x, from_y), (x, y)) = (place(&nodes[node.parent]), place(node));
        let _ = write!(edges, "M{from_x:.1} {from_y}L{x:.1} {y}");
    }
    let thickness = if is_labelled { 1.0 } else { 0.5 };
    let _ = writeln!(canvas.shapes, "<path d='{edges}' stroke='{FAINT}' stroke-width='{thickness}' class='edges'/>");
    let mut stamp = |mark: Mark, (x, y): (f64, f64), size: f64| {
        let (glyph, style) = mark.paths[0];
        let _ =
            writeln!(canvas.shapes, "<path transform='translate({x:.1} {y}) scale({size})' d='M0 0{glyph}' {style}/>");
    };
    let label = |text: String, at: (f64, f64), anchor: Anchor, colour| Label { text, at, anchor, size: 11.0, colour };
    let mut labels: Vec<Label> =
        (1..=depth).map(|row| label(format!("row {row}"), (0.0, y(row)), Anchor::Start, FAINT)).collect();
    for node in &nodes[1..] {
        let (x, y) = place(node);
        if is_labelled {
            stamp(NODE, (x, y), 21.0);
            labels.push(label((node.column + 1).to_string(), (x, y), Anchor::Middle, INK));
        }
        if node.depth == n {
            stamp(SOLUTION, (x, if is_labelled { y + 19.0 } else { y }), if is_labelled { 19.0 } else { 11.0 });
        }
    }
    canvas.labels = labels;
    let solutions = nodes.iter().filter(|node| node.depth == n).count();
    let key =
        [is_labelled.then_some((NODE, "a queen, with her column")), (solutions > 0).then_some((SOLUTION, "solution"))];
    let key = key.into_iter().flatten().map(|(mark, meaning)| (mark, meaning.into())).collect();
    let cut = format!("the search is cut after {}: it goes on past this tree", counted(steps.len(), "step"));
    let (queens, solutions) = (counted(n, "queen"), counted(solutions, "solution"));
    let reading = "Branches are tried from the left, and end where the next row has no free square.";
    Figure {
        panels: vec![Panel { layers: vec![canvas], across: 1, pitch: LABELLED.1 as usize, key, ..Panel::default() }],
        heading: format!("The search tree for {queens}: {}, {solutions}", counted(nodes.len(), "node")),
        remarks: vec![format!("The root is the empty board. {reading}")],
        notes: (!is_complete).then_some(cut).into_iter().collect(),
        ..Figure::default()
    }
}
