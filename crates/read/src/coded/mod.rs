//! Formats that are codes. Each is one file here, and is known by its own signature before anything is guessed,
//! since `#`, `$` and `%`, which start comments elsewhere, may be data in it.

mod flammenkamp;
pub mod pace;
mod rle;

use std::rc::Rc;

use linefree_run::Result;

use crate::context::Context;
use crate::entry::Entries;
use crate::quote;
use crate::text::lines::{Lines, is_frame, is_hashes, is_ordinal};

/// A signature stands within so many lines, below any titles and comments.
const MAX_LINES_ABOVE: usize = 200;

pub struct Format {
    /// Whether a line, without the space round it, can only be of this format.
    is_signature: fn(&str) -> bool,
    pub read: for<'a> fn(Rc<Context<'a>>) -> Entries<'a>,
}

const FORMATS: &[Format] = &[
    Format { is_signature: flammenkamp::is_signature, read: flammenkamp::read },
    Format { is_signature: pace::is_signature, read: pace::read },
    Format { is_signature: rle::is_signature, read: rle::read },
];

/// The format of the first signature in a text.
pub fn format_of(text: &str) -> Option<&'static Format> {
    let of_line = |line| FORMATS.iter().find(|format| (format.is_signature)(line));
    lines(text).take(MAX_LINES_ABOVE).find_map(of_line)
}

/// The lines that are not blank, without the space or the quotes of a spreadsheet round them.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(|line| line.trim().trim_matches('"')).filter(|line| !line.is_empty())
}

/// Passes over a title, a comment, a number such as `#8` or a rule. Any other line is refused as no `wanted`.
fn pass_title<'a>(context: &Context<'a>, line: &'a str, wanted: &str) -> Result<()> {
    let tests = Lines(&context.options.symbols);
    if tests.is_comment(line) || tests.is_prose(line) || is_ordinal(line) || is_hashes(line) || is_frame(line) {
        context.heed(line);
        return Ok(());
    }
    Err(context.source.error_at(line, format!("expected {wanted}, found {}", quote(line))))
}
