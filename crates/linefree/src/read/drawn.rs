//! Files laid out in lines: drawn boards, stone grids, lists of columns and grids of labels.
//!
//! Cells may be parted by nothing, by spaces, or by a spreadsheet's commas, semicolons or tabs.
//! Titles and comments count as blank lines.

use linefree_model::Shape;

use super::grid::{SymbolRows, is_drawing, is_title};
use super::source::{is_number, whole_float};
use super::{Document, Documents, Puzzle, ReadOptions, Source, columns, regions};
use crate::Result;

/// The fields of a line. Only a spreadsheet's can be empty.
fn fields(line: &str) -> Vec<&str> {
    let delimiter = [',', ';', '\t', '|'].into_iter().find(|&delimiter| line.contains(delimiter));
    let mut fields = vec![];
    for field in line.split(|letter| Some(letter) == delimiter) {
        let field = field.trim().trim_matches(['"', '\'']);
        let before = fields.len();
        fields.extend(field.split_whitespace());
        if fields.len() == before && delimiter.is_some() {
            fields.push(field);
        }
    }
    if delimiter == Some('|') && line.trim().starts_with('|') && line.trim().ends_with('|') {
        fields.pop();
        fields.remove(0);
    }
    fields
}

/// The fields of a line, less the empty ones at its ends.
fn filled(line: &str) -> Vec<&str> {
    let mut fields = fields(line);
    fields.truncate(fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1));
    fields.drain(..fields.iter().position(|field| !field.is_empty()).unwrap_or(0));
    fields
}

/// Whether a line is part of a frame, such as `+---+---+`.
fn is_rule(line: &str) -> bool {
    (line.contains('+') || line.contains("--") && line.contains('|'))
        && line.chars().all(|letter| "+-|: ".contains(letter))
}

/// The text after `shape`, if the line starts with that word.
fn shape_line(line: &str) -> Option<&str> {
    let line = line.trim().trim_matches(['"', ',', ';', '\t']);
    let (word, sides) = line.split_at_checked(5)?;
    word.eq_ignore_ascii_case("shape").then(|| sides.trim_start_matches([' ', ':', '=', ',', ';', '\t', '"']))
}

pub(super) fn read<'a>(source: &'a Source, options: &ReadOptions) -> Result<Documents<'a>> {
    if let Some(puzzle) = labelled(source)? {
        options.refuse_base(source)?;
        return Ok(Documents::one(puzzle));
    }
    let content = || source.text().lines().filter(|line| !is_title(line) && !is_rule(line));
    let has_digit =
        |digits: std::ops::RangeInclusive<char>| content().any(|line| line.contains(|c| digits.contains(&c)));
    let stones = options.puzzle == Some(Puzzle::Stones) || options.k.is_some();
    let lone_line = content().filter(|line| !line.trim().is_empty()).nth(1).is_none();
    let drawn = || content().any(|line| line.contains(['Q', 'q', 'O', 'o', '#']));
    let short = || lone_line && content().any(|line| filled(line).len() > 1 || line.trim().len() == 1);
    let listed = has_digit('2'..='9') || has_digit('0'..='1') && options.puzzle.is_some() && short();
    if !stones && (listed || source.text().trim() == "1") && !drawn() && !has_shape(source) {
        return numbers(source, options);
    }
    let mut grid = SymbolRows::new(source);
    let mut shape = None;
    for line in source.text().lines().filter(|line| !is_rule(line)) {
        if let Some(sides) = shape_line(line) {
            if shape.is_some() || !grid.is_empty() {
                return Err(source.error_at(line, "a `shape` line comes once, before the grid"));
            }
            shape = Some(sides.parse::<Shape>().map_err(|cause| source.error_at(line, cause.0))?);
        } else if is_title(line) || line.trim().is_empty() {
            grid.part();
        } else if line.contains([',', ';', '\t', '|', '"', '\'']) || is_floats(line) {
            grid.push_row(&fields(line))?;
        } else {
            grid.push_row(&[line])?;
        }
    }
    grid.documents(shape, options)
}

fn is_floats(line: &str) -> bool {
    line.split_whitespace().all(|word| whole_float(word).is_some())
}

fn has_shape(source: &Source) -> bool {
    source.text().lines().any(|line| shape_line(line).is_some())
}

/// A region puzzle drawn in letters: the last n lines, each of n labels.
fn labelled(source: &Source) -> Result<Option<Document>> {
    fn labels(line: &str) -> Vec<&str> {
        match filled(line)[..] {
            [word] => word.char_indices().map(|(at, letter)| &word[at..at + letter.len_utf8()]).collect(),
            ref words => words.to_vec(),
        }
    }
    let lines = || source.text().lines().rev().filter(|line| line.contains(char::is_alphanumeric));
    let lettered = |line: &str| {
        line.contains(|c: char| c.is_alphabetic() && !is_drawing(c.encode_utf8(&mut [0; 4])))
            && !filled(line).into_iter().all(is_number)
    };
    let Some(last) = lines().next().filter(|last| !last.contains(['.', '#']) && lettered(last)) else {
        return Ok(None);
    };
    let n = labels(last).len();
    let mut rows: Vec<_> = lines().map(labels).take_while(|row| row.len() == n).collect();
    if rows.len() < 3 || rows.iter().filter(|row| row.iter().any(|label| lettered(label))).count() < 3 {
        return Ok(None);
    }
    rows.reverse();
    if let Some(odd) = lines().nth(rows.len()).filter(|_| rows.len() < n) {
        return Err(source.error_at(odd, format!("this row has {} labels, and the last has {n}", labels(odd).len())));
    }
    regions::board(source, rows.iter().map(Vec::as_slice)).map(|problem| Some(Document::Queens(problem)))
}

/// Lists of columns, one to a line; or one list, down the page; or a side alone; or numbered regions.
fn numbers<'a>(source: &'a Source, options: &ReadOptions) -> Result<Documents<'a>> {
    let lists = || source.text().lines().filter(|line| !is_title(line)).map(filled).filter(|list| !list.is_empty());
    let count = lists().count();
    let width = lists().next().map_or(0, |first| first.len());
    let mut evidence = columns::Evidence::default();
    if width <= 1 && lists().all(|list| list.len() == 1) {
        let list: Vec<&str> = lists().flatten().collect();
        if count == 1 && source.integer(list[0]).is_ok_and(|side| side > 1) {
            options.refuse_base(source)?;
            return Ok(Documents::one(Document::Queens(source.board(list[0])?)));
        }
        evidence.add(source, &list)?;
        return Ok(Documents::one(Document::Queens(columns::board(source, &list, evidence.base(source, options)?)?)));
    }
    if count == width {
        let rows: Vec<_> = lists().collect();
        if regions::are_numbered(rows.iter().map(Vec::as_slice)) {
            options.refuse_base(source)?;
            return Ok(Documents::one(Document::Queens(regions::board(source, rows.iter().map(Vec::as_slice))?)));
        }
    }
    lists().try_for_each(|list| evidence.add(source, &list))?;
    let base = evidence.base(source, options)?;
    let padded = source
        .text()
        .lines()
        .filter(|line| !is_title(line))
        .find(|line| line.contains([',', ';']) && line.trim().starts_with([',', ';']) && !filled(line).is_empty());
    if let Some(line) = padded.filter(|line| filled(line).iter().any(|word| word.is_empty())) {
        return Err(
            source.error_at(line, "an empty first cell may be a margin or an open row; mark open rows with `.`")
        );
    }
    Ok(Documents::boards(lists().map(move |list| columns::board(source, &list, base))))
}
