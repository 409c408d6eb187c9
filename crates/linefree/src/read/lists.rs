//! Files that are bracketed lists: columns, boards as strings, or the matrix of a region puzzle.

use super::grid::{SymbolRows, is_drawing};
use super::scanner::{Scanner, Value};
use super::source::is_number;
use super::{Document, Documents, ReadOptions, Source, columns, regions};
use crate::Result;

pub(super) fn read<'a>(source: &'a Source, text: &'a str, options: &ReadOptions) -> Result<Documents<'a>> {
    let mut scanner = Scanner::new(source, text);
    let mut values = vec![];
    while !scanner.at_end() {
        if !scanner.rest().starts_with(['[', '(']) {
            return Err(scanner.unexpected("another list or nothing"));
        }
        values.push(scanner.value()?);
        let _ = scanner.eat(",") || scanner.eat(";");
    }
    documents(source, values, options)
}

/// Takes the first matrix of strings out of the program text that published puzzles come in.
pub(super) fn read_from_program<'a>(source: &'a Source, text: &'a str, options: &ReadOptions) -> Result<Documents<'a>> {
    let opens_matrix = |rest: &&str| {
        let inner = rest[1..].trim_start().strip_prefix('[');
        inner.is_some_and(|inner| inner.trim_start().starts_with(['"', '\'']))
    };
    let mut starts = text.match_indices('[').map(|(at, _)| &text[at..]).filter(opens_matrix);
    let start = starts.next().ok_or_else(|| source.error("this program text holds no matrix of region labels"))?;
    if let Some(second) = starts.next() {
        return Err(source.error_at(second, "this program text holds a second matrix, and one is needed"));
    }
    documents(source, vec![Scanner::new(source, start).value()?], options)
}

fn documents<'a>(source: &'a Source, values: Vec<Value<'a>>, options: &ReadOptions) -> Result<Documents<'a>> {
    let words = || values.iter().flat_map(|value| &value.words);
    let rows = || values.iter().flat_map(Value::rows);
    if words().next().is_none() {
        return Ok(Documents::new(std::iter::empty()));
    }
    let numeric = words().all(|word| columns::is_gap(word) || is_number(word));
    let single = words().all(|word| word.chars().count() == 1);
    let matrix = rows().count() > 2 && single || words().any(|word| word.len() > 2) || !numeric;
    if matrix && words().all(|word| is_drawing(word)) {
        let mut grid = SymbolRows::new(source);
        for row in rows() {
            match single {
                true => grid.push_row(row)?,
                false => row.iter().try_for_each(|&line| grid.push_row(&[line]))?,
            }
            if !single {
                grid.part();
            }
        }
        return grid.documents(None, options);
    }
    // Boards with a slip in one row must not pass for a matrix of labels.
    let mostly_drawn = 2 * words().filter(|word| word.len() > 1 && is_drawing(word)).count() > words().count();
    if !numeric && rows().count() > 1 && !mostly_drawn || numeric && regions::are_numbered(rows()) {
        options.refuse_base(source)?;
        return Ok(Documents::one(Document::Queens(regions::board(source, rows())?)));
    }
    if let Some(&odd) = words().find(|word| !numeric && word.contains('.') && !is_drawing(word)) {
        SymbolRows::new(source).push_row(&[odd])?;
    }
    if rows().count() > 2 && rows().all(|row| row.len() == 2) {
        return Err(source.error(r#"pairs of numbers do not give the side; write {"n": 8, "queens": [[0, 3], ...]}"#));
    }
    let mut evidence = columns::Evidence::default();
    rows().try_for_each(|row| evidence.add(source, row))?;
    let base = evidence.base(source, options)?;
    let boards =
        move |value: Value<'a>| (0..value.row_count()).map(move |index| columns::board(source, value.row(index), base));
    Ok(Documents::boards(values.into_iter().flat_map(boards)))
}
