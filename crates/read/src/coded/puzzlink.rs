//! The address of a Star Battle on puzz.link and its sister sites. Nothing is fetched.
//!
//! ```text
//! https://puzz.link/p?starbattle/4/4/1/000vvo      columns, rows, stars, walls
//! ```
//!
//! The walls are bits, five to a digit of base 32. First come those right of a square, and from a new digit on those below
//! one, both in reading order. Digits that are missing at the end are zeros.

use itertools::Itertools;
use linefree_model::queens::{QueensProblem, Regions};
use linefree_run::Result;

use super::{side, stars};
use crate::context::Context;
use crate::{Source, quote, region_puzzle};

/// What follows the `?` of the address in a line, which may have words round it.
fn query(line: &str) -> Option<&str> {
    let (page, query) =
        line.split([' ', '\t', ',', ';', '<', '>', '(', ')']).find(|word| Source::is_address(word))?.split_once('?')?;
    (page.ends_with("/p") || page.ends_with("/p.html") || query.starts_with("starbattle")).then_some(query)
}

pub fn is_signature(line: &str) -> bool {
    query(line).is_some()
}

pub(super) fn decode(context: &Context, line: &str) -> Result<QueensProblem> {
    let (source, query) = (context.source, query(line).unwrap_or(line));
    let parts = query.trim_end_matches(['/', '.']).split('/').collect_vec();
    if !["starbattle", "starbattle_edit", "starbattle_play"].contains(&parts[0]) {
        return Err(
            source.error_at(line, format!("this is an address of {}, and only `starbattle` is known", quote(parts[0])))
        );
    }
    let (&[_, columns, rows, count] | &[_, columns, rows, count, _]) = &parts[..] else {
        return Err(source.error_at(line, "an address ends in `starbattle/COLUMNS/ROWS/STARS/WALLS`"));
    };
    let (n, data) = (side(source, rows, columns)?, parts.get(4).copied().unwrap_or(""));
    let digit = |letter: char| {
        letter
            .to_digit(32)
            .ok_or_else(|| source.error_at(line, format!("walls are written in `0-9` and `a-v`, not `{letter}`")))
    };
    let (digits, half): (Vec<u32>, _) = (data.chars().map(digit).try_collect()?, (n * (n - 1)).div_ceil(5));
    if digits.len() > 2 * half {
        let cause = format!("the walls of a side of {n} take {} characters, and these are {}", 2 * half, digits.len());
        return Err(source.error_at(line, cause));
    }
    let bit = |at: usize| digits.get(at / 5).is_some_and(|digit| digit >> (4 - at % 5) & 1 == 1);
    let is_wall =
        |first: usize, second: usize| bit(if second == first + 1 { first - first / n } else { 5 * half + first });
    let mut puzzle = region_puzzle::of_regions(source, line, n, Regions::between_walls(n, is_wall))?;
    puzzle.stars = Some(stars(source, count)?);
    Ok(puzzle)
}
