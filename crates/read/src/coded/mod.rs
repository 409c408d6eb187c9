//! Formats that are codes. Each is one file here, and is known by its own signature before anything is guessed,
//! since `#`, `$` and `%`, which start comments elsewhere, may be data in it.

mod border_code;
mod flammenkamp;
pub mod pace;
pub mod puzzlink;
mod pzprv3;
mod rle;
mod sized_layout;

use std::rc::Rc;

use linefree_model::queens::QueensProblem;
use linefree_run::Result;

use crate::context::Context;
use crate::entry::{Entries, of_queens, until_error};
use crate::text::lines::{Lines, is_frame, is_hashes, is_ordinal};
use crate::{Source, quote};

/// A signature stands within so many lines, below any titles and comments.
const MAX_LINES_ABOVE: usize = 200;
/// The longest side of a puzzle in a code, which may state a large board in a few characters.
const MAX_SIDE: usize = 100;

struct Format {
    /// Whether a line, without the space round it, can only be of this format.
    is_signature: fn(&str) -> bool,
    reader: Reader,
}

enum Reader {
    File(for<'a> fn(Rc<Context<'a>>) -> Entries<'a>),
    /// Each puzzle is one line. The format has this name.
    Line(&'static str, fn(&Context, &str) -> Result<QueensProblem>),
}

const FORMATS: &[Format] = &[
    Format { is_signature: border_code::is_signature, reader: Reader::Line("a border code", border_code::decode) },
    Format {
        is_signature: flammenkamp::is_signature,
        reader: Reader::File(|context| until_error(flammenkamp::read(context))),
    },
    Format { is_signature: pace::is_signature, reader: Reader::File(pace::read) },
    Format { is_signature: puzzlink::is_signature, reader: Reader::Line("an address of puzz.link", puzzlink::decode) },
    Format { is_signature: pzprv3::is_signature, reader: Reader::File(pzprv3::read) },
    Format { is_signature: rle::is_signature, reader: Reader::File(|context| until_error(rle::read(context))) },
    Format {
        is_signature: sized_layout::is_signature,
        reader: Reader::Line("a side, stars and labels", sized_layout::decode),
    },
];

/// The entries of a text in the format of its first signature, if it has one.
pub fn read<'a>(context: &Rc<Context<'a>>) -> Option<Entries<'a>> {
    let (context, text) = (context.clone(), context.source.text());
    let top = || lines(text).take(MAX_LINES_ABOVE);
    let &Format { is_signature, ref reader } =
        top().find_map(|line| FORMATS.iter().find(|format| (format.is_signature)(line)))?;
    let (name, decode) = match *reader {
        Reader::File(read) => return Some(read(context)),
        Reader::Line(name, decode) => (name, decode),
    };
    // One such line among the rows of a board is its source, or its title.
    let others = top().filter(|line| !is_signature(line) && !is_title(&context, line)).count();
    if others > top().filter(|line| is_signature(line)).count() {
        return None;
    }
    context.note(name);
    Some(of_queens(lines(text).filter_map(move |line| match is_signature(line) {
        true => Some(decode(&context, line)),
        false => pass_title(&context, line, name).err().map(Err),
    })))
}

/// The lines that are not blank, without the space or the quotes of a spreadsheet round them.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(|line| line.trim().trim_matches('"')).filter(|line| !line.is_empty())
}

/// Whether a line is a title, a comment, a number such as `#8` or a rule.
fn is_title(context: &Context, line: &str) -> bool {
    let tests = Lines(&context.options.symbols);
    tests.is_comment(line) || tests.is_prose(line) || is_ordinal(line) || is_hashes(line) || is_frame(line)
}

/// Passes over a title. Any other line is refused as no `wanted`.
fn pass_title<'a>(context: &Context<'a>, line: &'a str, wanted: &str) -> Result<()> {
    if is_title(context, line) {
        context.heed(line);
        return Ok(());
    }
    Err(context.source.error_at(line, format!("expected {wanted}, found {}", quote(line))))
}

/// The side of a puzzle with these rows and columns.
fn side(source: &Source, rows: &str, columns: &str) -> Result<usize> {
    match (source.board(rows)?.n, source.board(columns)?.n) {
        (n, width) if n != width => Err(source.error_at(rows, format!("a region puzzle is square, not {n}x{width}"))),
        (n @ ..=MAX_SIDE, _) => Ok(n),
        (n, _) => Err(source.error_at(rows, format!("a puzzle in a code has a side of up to {MAX_SIDE}, not {n}"))),
    }
}

fn stars(source: &Source, word: &str) -> Result<usize> {
    let most = QueensProblem::MAX_STARS;
    let stars = word.parse().ok().filter(|stars| (1..=most).contains(stars));
    stars.ok_or_else(|| source.error_at(word, format!("a row has from 1 to {most} stars, not {}", quote(word))))
}
