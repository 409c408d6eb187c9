//! Forsyth-Edwards notation, one board a line: `2Q3/6/6/6/6/6`.

use linefree_model::queens::{QueensProblem, Square};

use super::{Documents, Source, quote};
use crate::Result;

/// The first field of a line: the five that chess programs add say nothing about queens.
fn field(line: &str) -> &str {
    line.split_whitespace().next().unwrap_or("").trim_matches(['"', '\'', ',', ';'])
}

pub(super) fn is_fen(line: &str) -> bool {
    let allowed = |letter: char| letter.is_ascii_digit() || "/qkrbnp".contains(letter.to_ascii_lowercase());
    field(line).contains('/') && field(line).chars().all(allowed)
}

pub(super) fn read<'a>(source: &'a Source, text: &'a str) -> Documents<'a> {
    let fields = text.lines().map(field).filter(|field| !field.is_empty() && !field.starts_with('#'));
    Documents::boards(fields.map(|field| board(source, field)))
}

fn board(source: &Source, field: &str) -> Result<QueensProblem> {
    let n = field.split('/').count();
    let mut problem = QueensProblem::new(n)?;
    for (row, rank) in (0..).zip(field.split('/')) {
        let mut width = 0_usize;
        for (index, gap) in rank.split(['Q', 'q']).enumerate() {
            if index > 0 {
                problem.queens.push(Square { row, column: width as u32 });
                width += 1;
            }
            let cause = || format!("a row of FEN holds queens and numbers, not {}", quote(gap));
            let gap: u32 = if gap.is_empty() { 0 } else { gap.parse().map_err(|_| source.error_at(gap, cause()))? };
            width += gap as usize;
        }
        if width != n {
            let cause = format!("row {} has {width} squares, but the board has {n} rows", row + 1);
            return Err(source.error_at(rank, cause));
        }
    }
    Ok(problem)
}
