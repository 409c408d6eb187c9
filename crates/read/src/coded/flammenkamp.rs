//! Achim Flammenkamp's code for boards with no three in line, and the pages of his database.
//!
//! ```text
//!  1. solution:  symmetry dia2          a page has this line above each drawing,
//!  o o .
//!  o . o
//!  . o o
//! Encoding: x010212                     and perhaps its code: a symmetry, then the two columns of each row
//! ```
//!
//! A collection has only the codes, one a line. The symmetry is a label: all the points follow it.

use std::iter::Peekable;
use std::rc::Rc;

use itertools::Itertools;
use linefree_model::rules::{Directions, Rule};
use linefree_model::stones::Rules;
use linefree_model::{Document, Shape};
use linefree_run::Result;

use super::{lines, pass_title};
use crate::context::Context;
use crate::entry::{Entries, Entry};
use crate::point_set::PointSet;
use crate::{Source, is_digits, quote};

const SYMMETRIES: &str = ".:/-ocx+*";
const COLUMNS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz#$%&@?!()[]<>{}=*+|-/~^_:;,.";
/// No line that holds a code and its label is longer.
const MAX_LINE: usize = 400;

/// The columns of the points in each row.
type Board = Vec<Vec<usize>>;

pub(super) fn is_signature(line: &str) -> bool {
    line.len() <= MAX_LINE && (is_heading(line) || line.split_whitespace().any(is_code))
}

/// As in `1. solution: symmetry rot4`, or the same in German.
fn is_heading(line: &str) -> bool {
    let Some((number, words)) = line.split_once('.') else { return false };
    let Some((noun, rest)) = words.split_once(':') else { return false };
    let is_solution = noun.trim().eq_ignore_ascii_case("solution") || noun.ends_with("sung");
    is_digits(number) && is_solution && rest.trim().to_lowercase().starts_with("sym")
}

/// Whether a word names every column twice, as a board of 2n points does. A long one is known in spite of a slip.
fn is_code(word: &str) -> bool {
    let Some(pairs) = word.strip_prefix(|mark| SYMMETRIES.contains(mark)) else { return false };
    let n = pairs.len().div_ceil(2);
    let twice = COLUMNS.bytes().take(n).filter(|&column| pairs.bytes().filter(|&own| own == column).count() == 2);
    let least = if n < 7 { n.max(3) } else { n - 2 };
    twice.count() >= least && pairs.bytes().tuples().all(|(first, second)| first != second)
}

/// The code in a line: a word that can only be one, or a word in the place of one.
fn code_in(line: &str) -> Option<&str> {
    let is_marked = |word: &str| word.starts_with(|mark| SYMMETRIES.contains(mark)) && word.contains(char::is_numeric);
    let labelled = line.strip_prefix("Encoding:").map(str::trim);
    labelled.or(line.split_whitespace().find(|word| is_code(word))).or(is_marked(line).then_some(line))
}

fn decode(source: &Source, code: &str) -> Result<Board> {
    let refuse = |cause: String| source.error_at(code, cause);
    let pairs = code.strip_prefix(|mark| SYMMETRIES.contains(mark));
    let pairs = pairs.ok_or_else(|| refuse(format!("a code starts with its symmetry, one of `{SYMMETRIES}`")))?;
    let length = pairs.chars().count();
    if length == 0 || length % 2 == 1 {
        return Err(refuse(format!("a code has two columns for each row, and this has {length}; is it cut short?")));
    }
    let n = length / 2;
    let column = |letter: char| {
        let column = COLUMNS.find(letter).filter(|&column| column < n);
        column.ok_or_else(|| refuse(format!("`{letter}` is no column of a board of {n}")))
    };
    pairs.chars().tuples().map(|(first, second)| Ok(vec![column(first)?, column(second)?])).collect()
}

fn is_drawn(line: &str) -> bool {
    line.chars().all(|sign| "o. \t".contains(sign))
}

/// The square drawing that starts with the line `top`.
fn drawing<'a>(source: &Source, top: &'a str, rest: &mut Peekable<impl Iterator<Item = &'a str>>) -> Result<Board> {
    let cells = |line: &'a str| line.chars().filter(|sign| !sign.is_whitespace());
    let n = cells(top).count();
    let rows = std::iter::once(top).chain(rest.take(n - 1));
    let row = |line: &'a str| match is_drawn(line) && cells(line).count() == n {
        true => Ok(cells(line).positions(|sign| sign == 'o').collect()),
        false => Err(source.error_at(line, format!("expected a row of {n} cells, `o` or `.`, found {}", quote(line)))),
    };
    let board: Board = rows.map(row).collect::<Result<_>>()?;
    if board.len() < n {
        return Err(source.error_at(top, format!("this board has {} rows of {n} cells; is it cut short?", board.len())));
    }
    Ok(board)
}

/// The next board, with its place.
fn next_board<'a>(
    context: &Context<'a>,
    lines: &mut Peekable<impl Iterator<Item = &'a str>>,
) -> Result<Option<(Board, &'a str)>> {
    let source = context.source;
    while let Some(line) = lines.next() {
        if is_drawn(line) && !line.trim().is_empty() {
            let board = drawing(source, line, lines)?;
            if let Some(code) = lines.next_if(|next| next.starts_with("Encoding:")).and_then(code_in) {
                let mut coded = decode(source, code)?;
                coded.iter_mut().for_each(|row| row.sort_unstable());
                if coded != board {
                    return Err(source.error_at(code, "this code is not that of the drawing above it"));
                }
            }
            return Ok(Some((board, line)));
        } else if line.split_whitespace().filter(|word| is_code(word)).nth(1).is_some() {
            return Err(source.error_at(line, "this line has several codes; give each a line of its own"));
        } else if let Some(code) = code_in(line) {
            return Ok(Some((decode(source, code)?, code)));
        } else if !is_heading(line) {
            pass_title(context, line, "a code or a row of `o` and `.`")?;
        }
    }
    Ok(None)
}

fn entry<'a>(context: &Context<'a>, board: &Board, place: &'a str) -> Result<Entry> {
    let mut set = PointSet::new(place, 2);
    for (row, columns) in board.iter().enumerate() {
        columns.iter().try_for_each(|&column| set.add(context, vec![row, column], place))?;
    }
    let mut entry = set.into_entry(context, Some(Shape::new([board.len(); 2])?), None)?;
    if let Document::Stones(problem) = &mut entry.document
        && context.wants_answers
        && !context.has_rule()
    {
        problem.rules = Rules::Listed(vec![Rule::Line { k: 3, directions: Directions::Any }]);
    }
    Ok(entry)
}

pub(super) fn read(context: Rc<Context<'_>>) -> Entries<'_> {
    context.note("Flammenkamp's boards with no three in line");
    let mut lines = lines(context.source.text()).peekable();
    Box::new(std::iter::from_fn(move || {
        let board = next_board(&context, &mut lines).transpose()?;
        Some(board.and_then(|(board, place)| entry(&context, &board, place)))
    }))
}
