//! The border code, or Star Battle Notation.
//!
//! ```text
//! 992W105WI6fr9IWeH4HGP6XQqif4       the side twice, the stars, `W`, and the walls
//! ```
//!
//! A character is six bits, and the zeros that fill the walls up stand in front. First come those right of a square, row by
//! row, and then those below one, column by column. With `e` in place of `W`, a player's marks follow, three to a character.
//! A `~` starts the history of the moves.

use itertools::Itertools;
use linefree_model::queens::{QueensProblem, Regions};
use linefree_run::Result;

use super::stars;
use crate::context::Context;
use crate::region_puzzle::{self, Mark};

const ALPHABET: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_";
const HEAD: usize = 4;

/// The code at the start of a line, and its side.
fn code(line: &str) -> Option<(&str, usize)> {
    let code = line.split(['~', ' ', '\t', ',', ';']).next()?;
    let [side, again, b'1'..=b'9', b'W' | b'e', ..] = *code.as_bytes() else { return None };
    let n = ALPHABET.find(char::from(side)).filter(|n| side == again && (4..=25).contains(n))?;
    (2 * code.len() > HEAD + length_of_walls(n)).then_some((code, n))
}

fn length_of_walls(n: usize) -> usize {
    (2 * n * (n - 1)).div_ceil(6)
}

pub(super) fn is_signature(line: &str) -> bool {
    code(line).is_some()
}

pub(super) fn decode(context: &Context, line: &str) -> Result<QueensProblem> {
    let (source, (code, n)) = (context.source, code(line).expect("the line has the signature"));
    let value =
        |letter| ALPHABET.find(letter).ok_or_else(|| source.error_at(line, format!("a border code has no `{letter}`")));
    let values: Vec<usize> = code[HEAD..].chars().map(value).try_collect()?;
    let (walls, half) = (length_of_walls(n), n * (n - 1));
    let most = walls + if code[HEAD - 1..].starts_with('e') { (n * n).div_ceil(3) } else { 0 };
    if !(walls..=most).contains(&values.len()) {
        let cause = format!("this border code has {} characters, and its start asks for {}", code.len(), HEAD + most);
        return Err(source.error_at(line, cause));
    }
    let padding = 6 * walls - 2 * half;
    let bit = |at: usize| values[(padding + at) / 6] >> (5 - (padding + at) % 6) & 1 == 1;
    let is_wall = |first: usize, second: usize| {
        let (row, column) = (first / n, first % n);
        bit(if second == first + 1 { row * (n - 1) + column } else { half + column * (n - 1) + row })
    };
    let mut puzzle = region_puzzle::of_regions(source, line, n, Regions::between_walls(n, is_wall))?;
    puzzle.stars = Some(stars(source, &code[2..3])?);
    let digits = values[walls..].iter().flat_map(|value| [value >> 4, value >> 2 & 3, value & 3]).take(n * n);
    let marks: Option<Vec<Mark>> =
        digits.map(|digit| [Mark::Open, Mark::RuledOut, Mark::Star].get(digit).copied()).collect();
    let marks = marks
        .ok_or_else(|| source.error_at(line, "a mark of this border code is neither open, ruled out nor a star"))?;
    region_puzzle::add_marks(context, &mut puzzle, &marks);
    Ok(puzzle)
}
