//! Rows of cells, whether they came as lines or as bracketed lists.
//!
//! A table holds only where each row starts and ends. The cells are found again whenever they are
//! asked for, so a table takes far less room than its text.

use std::iter::once;
use std::ops::Range;
use std::rc::Rc;

use itertools::Either;

use super::Scanner;
use crate::Source;
use crate::signs::{BLANK, MINUS_ONE, is_foreign};
use crate::source::whole_float;

/// What stands between a row and the one before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Break {
    None,
    /// A blank line or a title, which may part layers or boards.
    Blank,
    /// The start of another board, beyond doubt.
    Board,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    Line,
    /// The inside of a list that stands alone.
    List,
    /// The inside of a list in a list.
    Inner,
    /// `{"row": 0, "col": 3}`
    Object,
    /// A line of words, until its neighbours show whether it is a title or a row of labels.
    Prose,
    /// A line such as `- - - -`, until its neighbours show whether it is a rule or a row.
    Frame,
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub source: &'a Source,
    pub text: &'a str,
    pub before: Break,
    pub syntax: Syntax,
}

impl<'a> Row<'a> {
    pub fn is_listed(self) -> bool {
        matches!(self.syntax, Syntax::List | Syntax::Inner | Syntax::Object)
    }

    /// The line inside a spreadsheet's quotes, if they are round all of it.
    fn unquoted(self) -> &'a str {
        let inside = self.text.trim().strip_prefix('"').and_then(|text| text.strip_suffix('"'));
        inside.filter(|inside| !inside.contains('"')).unwrap_or(self.text)
    }

    pub fn delimiter(self) -> Option<char> {
        let boxed = self.text.trim_ascii_start().starts_with('[').then_some(b']');
        boxed
            .or_else(|| b",;\t|".iter().copied().find(|delimiter| self.text.as_bytes().contains(delimiter)))
            .map(char::from)
    }

    /// The entries of a list, the fields of a spreadsheet's line, or else the words of the line.
    pub fn fields(self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        let mut scanner = Scanner::new(self.source, self.text);
        match (self.syntax, (!self.is_listed()).then(|| self.delimiter()).flatten()) {
            (Syntax::Object, _) => Either::Left(Either::Left(scanner.square().into_iter().flatten())),
            (Syntax::List | Syntax::Inner, _) => Either::Left(Either::Right(std::iter::from_fn(move || {
                let (_, word) = scanner.entry()?;
                scanner.eat(";");
                Some(word)
            }))),
            (_, Some(delimiter)) => Either::Right(Either::Left(delimited(self.unquoted(), delimiter))),
            (_, None) => Either::Right(Either::Right(self.text.split_whitespace().map(unquote))),
        }
    }

    /// The fields, parted further at spaces unless they are labels such as `sky blue`. Only a blank cell is empty.
    pub fn words(self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.fields().flat_map(move |field| {
            let is_word = |word: &str| word.chars().nth(1).is_some() && word.contains(is_foreign);
            match self.is_listed() || !field.contains(' ') || field.trim().is_empty() || field.split(' ').any(is_word) {
                true => Either::Left(once(field.trim())),
                false => Either::Right(field.split_whitespace()),
            }
        })
    }

    /// The words, less the blank cells at either end.
    pub fn filled(self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        let text = self.text.trim_end_matches([',', ';', '\t', ' ']);
        Self { text, ..self }.words().skip_while(|word| word.is_empty())
    }

    /// The one word of a line that has no separators.
    pub fn lone_word(self) -> Option<&'a str> {
        let mut words = self.filled();
        words.next().filter(|_| !self.is_listed() && words.next().is_none())
    }

    /// The words, or the letters of a lone word.
    pub fn cells(self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        match self.lone_word() {
            Some(word) => Either::Left(letters(word).map(|(_, place)| place)),
            None => Either::Right(self.filled()),
        }
    }

    /// The row as a drawing: a sign for each cell, with its place.
    pub fn signs(self) -> impl Iterator<Item = (char, &'a str)> + use<'a> {
        let whole = if self.is_listed() { usize::MAX } else { self.text.trim().len() };
        self.words().flat_map(move |word| {
            let spelled = match word {
                "" => Some(BLANK),
                _ if word.len() == 1 || word.len() == whole => None,
                "-1" => Some(MINUS_ONE),
                "true" | "True" | "TRUE" => Some('1'),
                "false" | "False" | "FALSE" => Some('0'),
                "null" | "None" => Some('.'),
                _ => whole_float(word).and_then(|digit| char::from_digit(u32::try_from(digit).ok()?, 10)),
            };
            match spelled {
                Some(sign) => Either::Left(once((sign, word))),
                None => Either::Right(letters(word).filter(|(sign, _)| !sign.is_whitespace())),
            }
        })
    }

    /// The part of the row from one of its cells to another.
    pub fn between(self, first: &str, last: &str) -> Self {
        let offset = |place: &str| place.as_ptr().addr() - self.text.as_ptr().addr();
        let (start, end) = (offset(first), offset(last) + last.len());
        let is_quoted = self.text[..start].ends_with(['"', '\'']) && self.text[end..].starts_with(['"', '\'']);
        Self { text: &self.text[start - usize::from(is_quoted)..end + usize::from(is_quoted)], ..self }
    }

    /// Adds the row to `rows` as a board of its own, with `width` of its `cells` to a row.
    pub fn cut(self, mut cells: impl Iterator<Item = &'a str>, width: usize, rows: &mut Rows<'a>) {
        let top = rows.len();
        while let Some(first) = cells.next() {
            let last = cells.by_ref().take(width - 1).last().unwrap_or(first);
            rows.add(self.between(first, last).text, self.syntax);
        }
        rows.enclose(top, Break::Board);
    }

    /// A piece of the row's text as a line of its own.
    pub fn line(self, text: &'a str) -> Self {
        Self { text, before: Break::None, syntax: Syntax::Line, ..self }
    }
}

fn letters(word: &str) -> impl Iterator<Item = (char, &str)> + Clone {
    word.char_indices().map(|(at, letter)| (letter, &word[at..at + letter.len_utf8()]))
}

fn unquote(field: &str) -> &str {
    field.trim_matches(['"', '\''])
}

fn delimited(line: &str, delimiter: char) -> impl Iterator<Item = &str> + Clone {
    let framed = match delimiter {
        '|' => line.trim().strip_prefix('|').and_then(|line| line.strip_suffix('|')),
        ']' => line.trim().strip_suffix(']'),
        _ => None,
    };
    let mut rest = Some(framed.unwrap_or(line));
    std::iter::from_fn(move || {
        let text = rest?;
        let inside = text.trim_start_matches(' ').strip_prefix('"');
        let quoted = inside.and_then(|inside| Some(text.len() - inside.len() + inside.find('"')?)).unwrap_or(0);
        let end = text.as_bytes()[quoted..].iter().position(|&byte| byte == delimiter as u8).map(|end| quoted + end);
        rest = end.map(|end| &text[end + 1..]);
        Some(unquote(text[..end.unwrap_or(text.len())].trim().trim_start_matches('[')).trim())
    })
}

#[derive(Clone, Copy)]
struct Span {
    start: u32,
    end: u32,
    before: Break,
    syntax: Syntax,
}

/// A table in the making.
pub struct Rows<'a> {
    source: &'a Source,
    spans: Vec<Span>,
    pending: Break,
}

impl<'a> Rows<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, spans: vec![], pending: Break::None }
    }

    pub fn len(&self) -> usize {
        self.spans.len()
    }

    /// Puts a break before the next row.
    pub fn part(&mut self, gap: Break) {
        self.pending = self.pending.max(gap);
    }

    /// Parts the rows from `first` on from those before and after.
    pub fn enclose(&mut self, first: usize, gap: Break) {
        if let Some(span) = self.spans.get_mut(first) {
            span.before = span.before.max(gap);
        }
        self.part(gap);
    }

    pub fn add(&mut self, text: &'a str, syntax: Syntax) {
        let start = (text.as_ptr().addr() - self.source.text().as_ptr().addr()) as u32;
        let before = std::mem::replace(&mut self.pending, Break::None);
        self.spans.push(Span { start, end: start + text.len() as u32, before, syntax });
    }

    pub fn push(&mut self, row: Row<'a>) {
        self.part(row.before);
        self.add(row.text, row.syntax);
    }

    pub fn finish(self) -> Table<'a> {
        Table { source: self.source, range: 0..self.spans.len(), spans: Rc::new(self.spans) }
    }
}

#[derive(Clone)]
pub struct Table<'a> {
    pub source: &'a Source,
    spans: Rc<Vec<Span>>,
    range: Range<usize>,
}

impl<'a> Table<'a> {
    pub fn len(&self) -> usize {
        self.range.len()
    }

    pub fn is_empty(&self) -> bool {
        self.range.is_empty()
    }

    pub fn row(&self, index: usize) -> Row<'a> {
        let Span { start, end, before, syntax } = self.spans[self.range.start + index];
        Row { source: self.source, text: &self.source.text()[start as usize..end as usize], before, syntax }
    }

    pub fn rows(&self) -> impl DoubleEndedIterator<Item = Row<'a>> + ExactSizeIterator + Clone + use<'a> {
        let table = self.clone();
        (0..self.len()).map(move |index| table.row(index))
    }

    /// So many rows are enough to tell a layout by.
    pub const SAMPLE: usize = 64;

    pub fn sample(&self) -> Self {
        self.slice(0..Self::SAMPLE)
    }

    /// As many of these rows as there are.
    pub fn slice(&self, rows: Range<usize>) -> Self {
        let at = |row: usize| self.range.start + row.min(self.len());
        Self { range: at(rows.start)..at(rows.end), ..self.clone() }
    }

    /// The runs of rows between breaks of at least this strength.
    pub fn parts(&self, gap: Break) -> impl Iterator<Item = Self> + Clone + use<'a> {
        let mut rest = self.clone();
        std::iter::from_fn(move || {
            let length = (1..rest.len()).find(|&row| rest.row(row).before >= gap).unwrap_or(rest.len());
            let part = rest.slice(0..length);
            rest.range.start += length;
            (length > 0).then_some(part)
        })
    }

    /// The runs of rows between blank lines, unless the whole table is double-spaced.
    pub fn blocks(&self) -> impl Iterator<Item = Self> + Clone + use<'a> {
        self.parts(self.gap_of_blocks())
    }

    pub fn gap_of_blocks(&self) -> Break {
        let spaced = self.rows().skip(1).filter(|row| row.before > Break::None).count();
        if 3 * spaced > 2 * self.len() - self.len().min(2) { Break::Board } else { Break::Blank }
    }
}
