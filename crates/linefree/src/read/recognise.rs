//! Telling the formats apart.
//!
//! The first line that is neither a comment nor a title decides: `{` opens JSON, `[` a list,
//! `name =` an assignment, `name(` a fact. What is none of these is laid out in lines.

use super::scanner::Scanner;
use super::{Document, Documents, ReadOptions, Source, assignments, drawn, facts, fen, grid, json, lists};
use crate::Result;

/// How far down a file its first statement may stand.
const MAX_TITLE_LINES: usize = 20;

pub(super) fn documents<'a>(source: &'a Source, options: &ReadOptions) -> Result<Documents<'a>> {
    if options.base.is_some_and(|base| base > 1) {
        return Err(source.error("rows and columns count from 0 or from 1"));
    }
    let text = source.text();
    let mut scanner = Scanner::new(source, text);
    for _ in 0..MAX_TITLE_LINES {
        let rest = scanner.rest();
        let line = rest.lines().next().unwrap_or("");
        let mut ahead = scanner.clone();
        let name = ahead.try_word().unwrap_or("").to_ascii_lowercase();
        let named = name.starts_with(|letter: char| letter.is_alphabetic());
        if rest.strip_prefix('[').unwrap_or(rest).trim_start().starts_with('{') {
            return json::read(source, rest, options);
        } else if rest.starts_with(['[', '(']) {
            return lists::read(source, rest, options);
        } else if ["import", "const", "export", "let", "var"].contains(&name.as_str()) {
            return lists::read_from_program(source, rest, options);
        } else if name == "letting" || name == "language" || named && ahead.eat("=") {
            let problem = assignments::read(source, rest, options)?;
            return Ok(Documents::one(Document::Queens(problem)));
        } else if facts::start(&name, ahead.rest()) {
            return facts::read(source, rest, options);
        } else if fen::is_fen(line) {
            options.refuse_base(source)?;
            return Ok(fen::read(source, rest));
        } else if !grid::is_title(line) {
            break;
        }
        scanner.skip_line();
    }
    drawn::read(source, options)
}
