//! A board of many dimensions as one grid of blocks within blocks, as cap sets are drawn. Its layers would be hundreds.
//!
//! On 3x3x3x3x3x3 the first three coordinates give one of 27 rows, as the digits of a number do, and the others a column.

use linefree_model::Shape;

use super::board::{Board, Room, split};

const LEAST_DIMENSIONS: usize = 5;
/// So many layers can still be taken in side by side.
const MAX_LAYERS: usize = 32;
const PITCH: usize = 20;

/// The axes that give the row.
fn down(shape: &Shape) -> usize {
    shape.dimensions() / 2
}

/// The empty board, if the shape is best drawn so.
pub(super) fn board(shape: &Shape, room: Room) -> Option<Board> {
    let layers = split(shape.sides()).0.iter().fold(1_usize, |layers, &side| layers.saturating_mul(side));
    let is_deep = shape.dimensions() >= LEAST_DIMENSIONS && layers > MAX_LAYERS;
    is_deep.then(|| Board::nested(shape, down(shape), PITCH, room)).flatten()
}

/// Draws the lines between cells and between blocks. The larger the block, the bolder its border.
pub(super) fn rule(board: &mut Board) {
    let (sides, rows, columns) = (board.shown.sides().to_vec(), board.rows, board.columns);
    let (row_sides, column_sides) = sides.split_at(down(&board.shown));
    for level in 0..column_sides.len() {
        let block = |sides: &[usize]| sides.iter().rev().take(level).product::<usize>();
        let (height, width) = (block(row_sides), block(column_sides));
        // Lines that close would hide the stones.
        if width * board.pitch < 6 {
            continue;
        }
        let across = (height..rows).step_by(height).map(|row| format!("M-.5 {}h{columns}", row as f64 - 0.5));
        let upright = (width..columns).step_by(width).map(|column| format!("M{} -.5v{rows}", column as f64 - 0.5));
        let stroke = (0.3 + 0.6 * level as f64) / board.pitch as f64;
        let attributes = format!("stroke='#8a7445' stroke-width='{stroke:.3}' stroke-linecap='butt'");
        board.path(&across.chain(upright).collect::<String>(), &attributes);
    }
}

pub(super) fn in_words(shape: &Shape) -> String {
    let (down, across) = (down(shape), shape.dimensions() - down(shape));
    format!(
        "A cell's first {down} coordinates give its row and the other {across} its column, as the digits of a number do. \
         The boldest lines part the first of each."
    )
}
