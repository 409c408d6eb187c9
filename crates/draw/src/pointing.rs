//! What a page needs in order to say why a chosen cell of a board of stones has no stone.

use std::time::{Duration, Instant};

use itertools::Itertools;
use linefree_model::stones::StonesProblem;
use serde_json::{Value, json};

use super::board::{Board, Spot};

/// The page finds the windows through a cell by itself, up to this length.
const MAX_WINDOW: usize = 64;
/// How long the copies that bar the cells are looked for.
const SEARCH_TIME: Duration = Duration::from_secs(2);
/// The most copies of one cell, and of a page.
const MAX_COPIES: (usize, usize) = (50, 100_000);

#[derive(Clone, Debug)]
pub(super) struct Pointing {
    problem: StonesProblem,
    /// The positions with no stone.
    holes: Vec<usize>,
    /// Those of a layer as it is drawn.
    rows: usize,
    columns: usize,
}

impl Pointing {
    /// It needs cells that are large enough to hit, and the whole board. Nothing bars a cell if the board is not `valid`.
    pub fn of(board: &Board, problem: &StonesProblem, holes: &[Spot], is_valid: bool) -> Option<Self> {
        let can_tell = problem.row_length().map_or(is_valid, |k| k <= MAX_WINDOW);
        (can_tell && !board.is_dense() && board.shown == problem.shape).then(|| Self {
            problem: problem.clone(),
            holes: holes.iter().map(|(x, y)| y * board.columns + x).collect(),
            rows: board.rows,
            columns: board.columns,
        })
    }

    /// It may take seconds, so only a page asks for it.
    pub fn data(&self) -> Value {
        let Self { problem, holes, rows, columns } = self;
        let mut data = json!({"sides": problem.shape, "rows": rows, "columns": columns, "holes": holes});
        if let Some(k) = problem.row_length() {
            data["windows"] = json!({"k": k, "torus": problem.torus, "directions": problem.directions()});
            return data;
        }
        let (began, most_copies) = (Instant::now(), (MAX_COPIES.1 / holes.len().max(1)).min(MAX_COPIES.0));
        let bars = problem.bars(holes, most_copies, &|| began.elapsed() > SEARCH_TIME);
        data["bars"] = bars.iter().map(|bars| json!([bars.gap, bars.copies, bars.is_complete])).collect_vec().into();
        data
    }
}
