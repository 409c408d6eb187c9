//! The run-length code of the Game of Life.
//!
//! ```text
//! x = 3, y = 3          the columns and the rows; without this line, the least box      O O .
//! 2o$obo$b2o!           `o` is a point, `b` an empty cell, `$` ends a row and `!`        O . O
//!                       the board; a number repeats the sign after it                   . O O
//! ```

use std::rc::Rc;

use linefree_model::Shape;
use linefree_run::Result;

use super::{lines, pass_title};
use crate::context::Context;
use crate::entry::{Entries, Entry};
use crate::point_set::{MAX_SET_CELLS, PointSet};

pub(super) fn is_signature(line: &str) -> bool {
    // Words may follow a whole board.
    let runs = line.find("! ").map_or(line, |end| &line[..=end]);
    let has_end = || runs.contains('$') || runs.ends_with('!') && runs.contains(char::is_numeric);
    header(line).is_some() || runs.chars().all(is_sign) && runs.contains('o') && has_end()
}

fn is_sign(letter: char) -> bool {
    letter.is_ascii_digit() || "bo$!".contains(letter)
}

/// The rows and the columns in `x = 3, y = 2, rule = B3/S23`, and whether it has a rule.
fn header(line: &str) -> Option<([usize; 2], bool)> {
    let mut parts = line.strip_prefix('x').map(|_| line.splitn(3, ','))?;
    let mut value = |name: &str| Some(parts.next()?.trim().strip_prefix(name)?.trim_start().strip_prefix('=')?.trim());
    let (columns, rows) = (value("x")?.parse().ok()?, value("y")?.parse().ok()?);
    let has_rule = value("rule").is_some();
    (has_rule || line.matches('=').count() == 2).then_some(([rows, columns], has_rule))
}

/// Whether a line holds runs, though perhaps with a bad sign among them.
fn has_runs(line: &str) -> bool {
    let word = line.split_whitespace().next().unwrap_or(line);
    word.chars().all(is_sign) && word.contains(['b', 'o', '!']) || line.starts_with(is_sign) && word[1..].contains('$')
}

/// The points of the board that starts with the line `top`.
fn decode<'a>(context: &Context<'a>, top: &'a str, rest: impl Iterator<Item = &'a str>) -> Result<PointSet<'a>> {
    let (source, mut set) = (context.source, PointSet::new(top, 2));
    let (mut row, mut column, mut count) = (0_usize, 0_usize, None::<usize>);
    let mut last = top;
    for line in std::iter::once(top).chain(rest) {
        last = line;
        for (at, sign) in line.char_indices().filter(|(_, sign)| !sign.is_whitespace()) {
            if let Some(digit) = sign.to_digit(10) {
                count = Some((10 * count.unwrap_or(0) + digit as usize).min(MAX_SET_CELLS + 1));
                continue;
            }
            let run = count.take().unwrap_or(1);
            match sign {
                'b' => column = column.saturating_add(run),
                '$' => (row, column) = (row.saturating_add(run), 0),
                'o' => {
                    let columns = column..column.saturating_add(run);
                    column = columns.end;
                    // From the far end, so that a run past the limit is refused at once.
                    columns.rev().try_for_each(|column| set.add(context, vec![row, column], line))?;
                }
                // Words may follow a board, but another board would be lost.
                '!' if line[at + 1..].contains(['!', '$']) => {
                    return Err(source.error_at(line, "this line has several boards; start each on a line of its own"));
                }
                '!' => return Ok(set),
                _ => return Err(source.error_at(line, format!("RLE has numbers, `b`, `o`, `$` and `!`, not `{sign}`"))),
            }
        }
    }
    Err(source.error_at(last, "this board does not end with `!`; is the file cut short?"))
}

fn next_board<'a>(context: &Context<'a>, lines: &mut impl Iterator<Item = &'a str>) -> Result<Option<Entry>> {
    let source = context.source;
    let (top, shape) = loop {
        let Some(line) = lines.next() else { return Ok(None) };
        if let Some((sides, has_rule)) = header(line) {
            // It is the rule of a game of Life.
            if has_rule {
                context.pass_over("rule");
            }
            let shape = Shape::new(sides).map_err(|cause| source.error_at(line, cause.0))?;
            let top = lines.find(|line| !line.starts_with('#'));
            break (top.ok_or_else(|| source.error_at(line, "there is no board below this size"))?, Some(shape));
        } else if has_runs(line) {
            break (line, None);
        } else if line.starts_with('#') {
            context.heed(line);
        } else {
            pass_title(context, line, "a board in RLE")?;
        }
    };
    let entry = decode(context, top, lines)?.into_entry(context, shape, None)?;
    if context.wants_answers {
        context.refuse_hinted_rules(!context.has_rule(), !context.options.torus)?;
    }
    Ok(Some(entry))
}

pub(super) fn read(context: Rc<Context<'_>>) -> Entries<'_> {
    context.note("points in RLE");
    let mut lines = lines(context.source.text());
    Box::new(std::iter::from_fn(move || next_board(&context, &mut lines).transpose()))
}
