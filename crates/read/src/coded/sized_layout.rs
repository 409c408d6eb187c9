//! A puzzle as its side, its stars and its labels in reading order. A second dot starts what describes it.
//!
//! ```text
//! 4x1.AABBACBBCCDBCDDD
//! ```

use linefree_model::queens::QueensProblem;
use linefree_run::Result;

use super::{side, stars};
use crate::context::Context;
use crate::{is_digits, region_puzzle};

/// The side, the stars and the labels.
fn parts(line: &str) -> Option<[&str; 3]> {
    let (head, rest) = line.split_once('.')?;
    let ((side, stars), labels) = (head.split_once(['x', 'X'])?, rest.split(['.', ' ', '\t', ',', ';']).next()?);
    // The ending of a file's name, as in `9x9.txt`, is shorter than any puzzle.
    (is_digits(side) && is_digits(stars) && labels.len() >= 9).then_some([side, stars, labels])
}

pub(super) fn is_signature(line: &str) -> bool {
    parts(line).is_some()
}

pub(super) fn decode(context: &Context, line: &str) -> Result<QueensProblem> {
    let (source, [size, count, labels]) = (context.source, parts(line).expect("the line has the signature"));
    let (n, found) = (side(source, size, size)?, labels.chars().count());
    if found != n * n {
        return Err(source.error_at(line, format!("a side of {n} needs {} labels, and this line has {found}", n * n)));
    } else if count == size {
        return Err(source.error_at(line, format!("the number after the `x` is that of the stars, and {n} do not fit")));
    }
    let mut puzzle = region_puzzle::of_labels(source, line, n, labels.split_inclusive(|_| true))?;
    puzzle.stars = Some(stars(source, count)?);
    Ok(puzzle)
}
