//! Which cell to split on: the one with the highest product of its doubt and the sum of its rows' scores.
//!
//! So a cell is urgent if short rows would lack much without it. The numbers are fitted to the sizes of trees. Trying both halves
//! of the best few cells, or favouring those that closed earlier cases, did not make the trees smaller.

/// How much more urgent a split is if it lets a board be compared with an image.
pub const AWAITED: f32 = 1.5;

/// What a row adds for one of its cells. `rate` is its need over its open cells, and `lack` what it would lack without this one.
#[inline(always)]
pub fn of_row(rate: f32, lack: f32) -> f32 {
    rate * (1.0 + 3.0 * rate) * (0.2 + if lack > 0.0 { lack } else { 0.0 })
}

/// How far a primal value is from deciding its cell.
#[inline(always)]
pub fn doubt(primal: f32) -> f32 {
    0.01 + primal.sqrt() * (1.0 - primal)
}
