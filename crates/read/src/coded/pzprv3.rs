//! The file in which puzz.link saves a Star Battle. A `/` may stand for each line end.
//!
//! ```text
//! pzprv3/starbattle/4/4/1/4/            rows, columns, stars, regions
//! 0 0 1 1 /0 2 1 1 /2 2 3 1 /2 3 3 3 /  the region of each square
//! + # . . /. . . . /. . . . /. . . . /  the player's marks: `#` a star, `+` ruled out
//! ```

use std::rc::Rc;

use itertools::Itertools;
use linefree_model::queens::QueensProblem;
use linefree_run::Result;

use super::{lines, pass_title, side, stars};
use crate::context::Context;
use crate::entry::{Entries, of_queens};
use crate::region_puzzle::{self, Mark};
use crate::{is_digits, quote};

const SEPARATORS: [char; 5] = [' ', '\t', '/', ',', ';'];

pub(super) fn is_signature(line: &str) -> bool {
    let first = line.split(SEPARATORS).next().unwrap_or(line).to_ascii_lowercase();
    first == "pzprv3" || first.strip_prefix("pzprv3.").is_some_and(is_digits)
}

/// `own` are the lines from the signature up to the next.
fn decode<'a>(context: &Context<'a>, own: &[&'a str]) -> Result<QueensProblem> {
    let (source, top) = (context.source, own[0]);
    // The site keeps notes of its own below the board.
    let board = own.iter().take_while(|line| !line.starts_with("info:") && !line.starts_with("history:"));
    let words = board.flat_map(|line| line.split(SEPARATORS)).map(|word| word.trim_matches('"'));
    let words = words.filter(|word| !word.is_empty()).collect_vec();
    let cut_short = || source.error_at(own[own.len() - 1], "this puzzle ends too early; is the file cut short?");
    let (&[_, genre, rows, columns, count, _], cells) = words.split_first_chunk().ok_or_else(cut_short)?;
    if !genre.eq_ignore_ascii_case("starbattle") {
        return Err(
            source.error_at(genre, format!("this is a file of {}, and only `starbattle` is known", quote(genre)))
        );
    }
    let n = side(source, rows, columns)?;
    let (labels, marks) = cells.split_at_checked(n * n).ok_or_else(cut_short)?;
    labels.iter().try_for_each(|label| source.integer(label).map(drop))?;
    let mut puzzle = region_puzzle::of_labels(source, top, n, labels.iter().copied())?;
    puzzle.stars = Some(stars(source, count)?);
    let mark = |&word: &&str| match word {
        "." => Ok(Mark::Open),
        "+" => Ok(Mark::RuledOut),
        "#" => Ok(Mark::Star),
        _ => Err(source.error_at(word, format!("a mark is `.`, `+` or `#`, not {}", quote(word)))),
    };
    let marks: Vec<Mark> = marks.iter().map(mark).try_collect()?;
    if !marks.is_empty() && marks.len() != n * n {
        let cause = format!("a side of {n} needs {} marks, and this puzzle has {}", n * n, marks.len());
        return Err(source.error_at(own[own.len() - 1], cause));
    }
    region_puzzle::add_marks(context, &mut puzzle, &marks);
    Ok(puzzle)
}

pub(super) fn read(context: Rc<Context<'_>>) -> Entries<'_> {
    context.note("a Star Battle as puzz.link saves it");
    let mut lines = lines(context.source.text()).peekable();
    of_queens(std::iter::from_fn(move || {
        let top = loop {
            let line = lines.next()?;
            if is_signature(line) {
                break line;
            } else if let Err(error) = pass_title(&context, line, "the line `pzprv3`") {
                return Some(Err(error));
            }
        };
        let own = std::iter::once(top).chain(lines.peeking_take_while(|line| !is_signature(line))).collect_vec();
        Some(decode(&context, &own))
    }))
}
