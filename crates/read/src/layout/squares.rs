//! Lists of squares: pairs of a row and a column, or names such as `a2`.
//!
//! Only a whole answer shows the side of its board, by having a queen for every row. Any other
//! list needs the side above it, or under a name.

use std::rc::Rc;

use itertools::{Either, Itertools};
use linefree_model::queens::{QueensProblem, Square};
use linefree_run::Result;

use super::points;
use super::seen::{Fit, Hints, Seen};
use crate::context::Context;
use crate::entry::{Entries, of_queens};
use crate::source::is_number;
use crate::text::{Break, Row, Table};
use crate::{Layout, Source, quote};

#[derive(Clone, Copy)]
enum Named<'a> {
    Pair([&'a str; 2]),
    /// The file from 0, and the rank.
    Chess(u32, &'a str),
}

fn chess(word: &str) -> Option<Named<'_>> {
    let name = word.strip_prefix(['Q', '♛', '♕']).filter(|name| name.starts_with(char::is_alphabetic)).unwrap_or(word);
    let (file, rank) = name.split_at_checked(1)?;
    let file = char::from(file.as_bytes()[0]).to_digit(36)?.checked_sub(10)?;
    rank.parse().is_ok_and(|rank: u8| (1..=26).contains(&rank)).then_some(Named::Chess(file, rank))
}

fn pair<'a>(words: impl Iterator<Item = &'a str>) -> Option<Named<'a>> {
    words.collect_array().filter(|pair: &[&str; 2]| pair.iter().all(|word| is_number(word))).map(Named::Pair)
}

/// A word cut before each letter that follows a digit.
fn run_together(mut word: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let end = word.as_bytes().windows(2).position(|two| two[0].is_ascii_digit() && two[1].is_ascii_lowercase());
        let first;
        (first, word) = word.split_at(end.map_or(word.len(), |end| end + 1));
        (!first.is_empty()).then_some(first)
    })
}

/// The squares of a row: it is one pair, or has several as `0,1 1,3`, `a2 b4` or `a2b4`. `None` stands for what is no square.
fn named(row: Row<'_>) -> impl Iterator<Item = Option<Named<'_>>> {
    let is_joined = !row.is_listed() && row.text.split_whitespace().all(|word| word.trim_matches(',').contains(','));
    match pair(row.filled()) {
        Some(pair) => Either::Left(std::iter::once(Some(pair))),
        None if row.filled().next().is_none() => Either::Left(std::iter::once(None)),
        None => {
            let parts = move |letter: char| letter.is_whitespace() || !is_joined && ",;\"'".contains(letter);
            let words = row.text.split(parts).flat_map(run_together);
            Either::Right(words.map(|word| chess(word).or_else(|| pair(word.trim_end_matches([',', ';']).split(',')))))
        }
    }
}

fn all_named<'a>(table: &Table<'a>) -> impl Iterator<Item = Result<Named<'a>>> + use<'a> {
    table.rows().flat_map(|row| {
        let cause = move || match row.filled().count() {
            count if row.filled().all(is_number) => format!("a square is a pair of numbers, and this has {count}"),
            _ => format!("expected squares, found {}", quote(row.text.trim())),
        };
        named(row).map(move |square| square.ok_or_else(|| row.source.error_at(row.text, cause())))
    })
}

pub fn are_pairs(table: &Table) -> bool {
    table.rows().all(|row| pair(row.filled()).is_some())
}

/// The side that stands above the squares, alone or with their number, and the squares.
fn split_side<'a>(board: &Table<'a>, known: Option<usize>) -> (Option<&'a str>, Table<'a>) {
    let (first, rest) = (board.row(0), board.slice(1..board.len()));
    let counted = || {
        let [side, count] = first.filled().collect_array().filter(|_| !first.is_listed() && known.is_none())?;
        let firsts = || board.rows().filter_map(|row| row.filled().next()?.parse::<usize>().ok());
        let is_answer = firsts().all_unique() && firsts().max() <= Some(board.len());
        (count.parse() == Ok(rest.len())
            && firsts().max() == side.parse().ok()
            && firsts().max() > Some(3)
            && !is_answer)
            .then_some(side)
    };
    match first.lone_word().filter(|word| is_number(word)).or_else(counted) {
        Some(side) if !rest.is_empty() => (Some(side), rest),
        _ => (None, board.clone()),
    }
}

/// Each board: a row of several squares, or a block of rows with one each.
fn boards<'a>(table: &Table<'a>) -> impl Iterator<Item = Table<'a>> + use<'a> {
    let is_sized = |row: Row| row.lone_word().is_some_and(is_number);
    let has_sizes = is_sized(table.row(0));
    let mut rest = table.clone();
    // Blank lines part boards only if the first is then whole.
    let is_short = |block: Table| {
        reach(table.source, &block)
            .is_ok_and(|(ends, count)| ends.map_or(count < 4, |(_, most)| most > count as i64 || count < 3))
    };
    let is_spaced = table.parts(Break::Blank).next().is_some_and(is_short) && !table.row(0).is_listed()
        || table.blocks().count() < table.parts(Break::Blank).count();
    std::iter::from_fn(move || {
        let starts = |at: usize| match rest.row(at) {
            row if has_sizes => is_sized(row),
            row => row.before > if is_spaced { Break::Blank } else { Break::None } || named(row).nth(1).is_some(),
        };
        let board = rest.slice(0..(1..rest.len()).find(|&at| starts(at)).unwrap_or(rest.len()));
        rest = rest.slice(board.len()..rest.len());
        (!board.is_empty()).then_some(board)
    })
}

pub(super) fn fit(seen: &Seen) -> Fit {
    let (side, squares) = split_side(&seen.table.sample(), seen.hints.side);
    let named = || squares.rows().flat_map(named).take(1000);
    let (good, all) = (named().flatten().count(), named().count());
    let has_side = side.is_some() || seen.hints.side.is_some_and(|side| side > 2);
    let first_row = || squares.row(0).filled().collect_vec();
    match named().next() {
        // Labels such as `c1` repeat within a row.
        Some(Some(Named::Chess(..))) if squares.len() > 1 && !squares.rows().all(|row| row.filled().all_unique()) => {
            Fit::No
        }
        Some(Some(Named::Chess(..))) if good == all && first_row() != ["Q1"] => Fit::Likely,
        Some(Some(Named::Pair(_))) if good == all && (has_side || good > 2 && seen.counts()) => Fit::Likely,
        _ if good > 2 && 2 * good > all && seen.counts() => Fit::Fair,
        _ => Fit::No,
    }
}

/// The least and the greatest number in the pairs, and how many squares there are.
fn reach(source: &Source, table: &Table) -> Result<(Option<(i64, i64)>, usize)> {
    let (mut ends, mut count) = (None, 0);
    for square in all_named(table) {
        count += 1;
        if let Named::Pair(pair) = square? {
            for word in pair {
                let number = source.integer(word)?;
                ends = Some(
                    ends.map_or((number, number), |(least, most): (i64, i64)| (least.min(number), most.max(number))),
                );
            }
        }
    }
    Ok((ends, count))
}

/// The squares of a table on a board of side `n`. `usual` is what the format counts from, if it says.
pub fn on_board(context: &Context, table: &Table, n: usize, usual: Option<u32>) -> Result<Vec<Square>> {
    let source = table.source;
    let base = match context.base().or(usual) {
        Some(base) => base,
        None => match reach(source, table)?.0 {
            Some((least, most)) if (least == 0) == (most == n as i64) => {
                let holds = if least == 0 { format!("both 0 and {n}") } else { format!("neither 0 nor {n}") };
                let [zero, one] = [0, 1].map(|base| source.setting("base", base));
                let cause =
                    format!("these squares hold {holds}, so they may count from 0 or from 1; give {zero} or {one}");
                return Err(source.error_at(table.row(0).text, cause));
            }
            ends => u32::from(ends.is_some_and(|(least, _)| least != 0)),
        },
    };
    all_named(table)
        .map(|square| match square? {
            Named::Pair([row, column]) => source.square(row, column, n, base),
            Named::Chess(column, rank) if column as usize >= n => {
                Err(source
                    .error_at(rank, format!("file {} is outside a board of {n}", char::from(b'a' + column as u8))))
            }
            Named::Chess(column, rank) => Ok(Square { row: n as u32 - 1 - source.index("rank", rank, n, 1)?, column }),
        })
        .collect()
}

/// Refuses pairs with no name that are as likely to be blocked squares, or the points of a set of stones.
fn refuse_others(context: &Context, hints: &Hints, board: &Table, problem: &QueensProblem) -> Result<()> {
    let (count, n) = (problem.queens.len(), problem.n);
    if hints.puzzle.is_none() && count > n {
        return Err(points::refusal(board, Some(Layout::Squares)));
    }
    // Programming contests give the side and the number of squares, and then those that are blocked.
    let is_counted = board.row(0).lone_word().is_none() && split_side(board, hints.side).0.is_some();
    let is_hopeless = !context.wants_answers && !hints.states_stars && problem.check_given().is_err();
    if is_counted && count != n || is_hopeless {
        let cause = format!(
            "these squares may be queens or blocked; give {} if they are queens, \
             or name them, as in `n = {n}` and `blocked = [[1, 2], [3, 4]]`",
            board.source.setting("layout", "squares")
        );
        return Err(board.source.error_at(board.row(0).text, cause));
    }
    Ok(())
}

pub(super) fn read<'a>(context: &Rc<Context<'a>>, table: &Table<'a>, hints: &Hints) -> Result<Entries<'a>> {
    if let Some(title) = context.titles.borrow().not_queens {
        let cause = "these squares may not be queens, as this line shows; name them, as in `blocked = [[1, 2]]`";
        return Err(table.source.error_at(title, cause));
    }
    let (context, hints, side) = (context.clone(), hints.clone(), hints.side);
    Ok(of_queens(boards(table).map(move |board| {
        let (source, (stated, squares)) = (board.source, split_side(&board, side));
        let (ends, count) = reach(source, &squares)?;
        let stated = stated.map(|side| source.board(side)).transpose()?.map(|problem| problem.n).or(side);
        let base = ends.map(|(least, _)| context.base().unwrap_or(u32::from(least != 0)));
        let last = ends.zip(base).map_or(count as i64, |((_, most), base)| most.saturating_add(1 - i64::from(base)));
        let place = squares.row(0).text;
        let n = match stated {
            Some(n) => n,
            None if (1..=count as i64).contains(&last) && (ends.is_some() || count > 3) => last as usize,
            None => {
                let cause = format!(
                    "{count} squares do not fill a board, and so do not give its side; write `n = 8` above them"
                );
                return Err(source.error_at(place, cause));
            }
        };
        let mut problem = QueensProblem::new(n).map_err(|cause| source.error_at(place, cause.0))?;
        problem.queens = on_board(&context, &squares, n, base.filter(|_| stated.is_none()))?;
        if ends.is_some() && context.titles.borrow().columns_first {
            problem.queens.iter_mut().for_each(|queen| *queen = Square { row: queen.column, column: queen.row });
        }
        if ends.is_some() && !hints.is_named && hints.layout.is_none() {
            refuse_others(&context, &hints, &board, &problem)?;
        }
        context.note(match base {
            Some(base) => format!("the row and the column of each queen, counted from {base}"),
            None => "the squares of the queens, by their names in chess".into(),
        });
        Ok(problem)
    })))
}
