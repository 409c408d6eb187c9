//! Bracketed lists as tables: each innermost list is a row.
//!
//! Index sets say how a model numbers its entries, not what the entries count from. So they are
//! held to the order and the number of the entries, and give nothing else.

use linefree_run::Result;

use super::{Break, Rows, Scanner, Syntax, Table};
use crate::Source;

/// A list of boards is three deep, and a call or an object round a list counts as one more.
const MAX_DEPTH: usize = 6;

/// A named value as a table: a list, a string, or the rest of a line.
pub fn table_of<'a>(source: &'a Source, value: &'a str) -> Result<Table<'a>> {
    let (mut scanner, mut rows) = (Scanner::new(source, value), Rows::new(source));
    if !scanner.at_bracket() {
        rows.add(value, Syntax::Line);
        return Ok(rows.finish());
    }
    while !scanner.at_end() {
        scanner.list(&mut rows)?;
        scanner.eat(",");
    }
    Ok(rows.finish())
}

/// Whether a text starts with an object, or a list of them, other than squares and rows.
pub fn holds_objects(source: &Source, text: &str) -> bool {
    let mut scanner = Scanner::new(source, text);
    let is_listed = scanner.eat("[");
    scanner.at_object() && !(is_listed && (scanner.clone().square().is_some() || scanner.colours().is_some()))
}

impl<'a> Scanner<'a> {
    /// Adds the rows of the list that comes next.
    pub(super) fn list(&mut self, rows: &mut Rows<'a>) -> Result<()> {
        self.nested(rows, 0)
    }

    fn nested(&mut self, rows: &mut Rows<'a>, depth: usize) -> Result<()> {
        if depth == MAX_DEPTH {
            return Err(self.source.error_at(self.rest, format!("lists are nested more than {MAX_DEPTH} deep")));
        } else if self.eat_wrapper() {
            return self.wrapped(rows, depth);
        } else if self.at_object() {
            return self.object_as_row(rows, depth);
        }
        let brackets = [("[|", "]"), ("[", "]"), ("(", ")"), ("{", "}")];
        let (open, close) =
            brackets.into_iter().find(|(open, _)| self.eat(open)).ok_or_else(|| self.unexpected("`[`"))?;
        let (first, is_outer) = (rows.len(), self.at_bracket());
        if is_outer {
            while self.at_bracket() {
                self.nested(rows, depth + 1)?;
                let _ = self.eat(",") || self.eat(";") && self.eat_index_set()?;
            }
        } else if open == "[|" {
            self.barred(rows)?;
        } else {
            self.flat(rows, depth)?;
        }
        if !self.eat(close) {
            return Err(self.unexpected(&format!("{} or `{close}`", if is_outer { "`[`" } else { "a value" })));
        }
        if is_outer || rows.len() > first + 1 {
            rows.enclose(first, if depth == 0 { Break::Board } else { Break::Blank });
        }
        Ok(())
    }

    /// One row, or several that semicolons part, as in MATLAB.
    fn flat(&mut self, rows: &mut Rows<'a>, depth: usize) -> Result<()> {
        loop {
            let (start, mut row) = (self.rest(), self.entries()?);
            // Between single entries, a semicolon is as a comma.
            let mut is_single = Self::new(self.source, row).is_one_entry();
            while is_single && self.rest().starts_with(';') && !self.rest[1..].trim_start().starts_with("int") {
                self.eat(";");
                is_single = Self::new(self.source, self.entries()?).is_one_entry();
                row = &start[..start.len() - self.rest.len()];
            }
            if depth > 0 || !row.is_empty() {
                rows.add(row, if depth == 0 { Syntax::List } else { Syntax::Inner });
            }
            if !self.eat(";") || self.eat_index_set()? || self.rest().starts_with(']') {
                return Ok(());
            }
        }
    }

    fn is_one_entry(&mut self) -> bool {
        self.entry().is_some() && self.at_end()
    }

    /// MiniZinc's `[| 1, 0 | 0, 1 |]`, which may start with a row of indices.
    fn barred(&mut self, rows: &mut Rows<'a>) -> Result<()> {
        let mut heading = self.clone();
        while heading.try_word().is_some() && heading.eat(":") {
            if heading.eat("|") {
                *self = heading;
                break;
            }
        }
        while !self.rest().starts_with(']') {
            let row = self.entries()?;
            self.expect("|")?;
            if !row.is_empty() {
                rows.add(row, Syntax::Inner);
            }
        }
        Ok(())
    }

    /// The text of the entries that come next.
    fn entries(&mut self) -> Result<&'a str> {
        let start = self.rest();
        let (mut end, mut position, mut first_index) = (start, 0, None);
        while let Some((index, _)) = self.entry() {
            if let Some(index) = index {
                let number = self.source.integer(index)? - position;
                if *first_index.get_or_insert(number) != number {
                    return Err(self.source.error_at(index, format!("the index {index} is out of order")));
                }
            }
            (end, position) = (self.rest, position + 1);
        }
        self.rest = end;
        Ok(&start[..start.len() - end.len()])
    }

    /// Essence's `int(1..n)`, after the semicolon that ends a list's entries.
    fn eat_index_set(&mut self) -> Result<bool> {
        Ok(self.eat("int") && self.value().map(|_| true)?)
    }

    /// The inside of `array2d(1..4, 1..2, [...])` or `np.array([...], dtype=int)`.
    fn wrapped(&mut self, rows: &mut Rows<'a>, depth: usize) -> Result<()> {
        let (start, mut lengths) = (self.rest(), vec![]);
        while !self.at_bracket() {
            let first = self.word()?;
            let last = if self.eat("..") { self.word()? } else { "" };
            let ends = first.parse::<i32>().ok().zip(last.parse::<i32>().ok());
            lengths.push(ends.and_then(|(first, last)| usize::try_from(i64::from(last) - i64::from(first) + 1).ok()));
            self.expect(",")?;
        }
        let mut inner = Rows::new(self.source);
        self.nested(if lengths.is_empty() { rows } else { &mut inner }, depth + 1)?;
        let _ = self.eat(",") && self.eat("dtype") && self.eat("=") && self.try_word().is_some();
        self.expect(")")?;
        let stated = lengths.iter().try_fold(1_usize, |product, length| product.checked_mul((*length)?));
        for row in inner.finish().rows() {
            let found = row.fields().count();
            if let Some(stated) = stated.filter(|&stated| stated != found) {
                let cause = format!("the index sets have room for {stated} entries, and the list has {found}");
                return Err(self.source.error_at(start, cause));
            }
            match lengths[..] {
                [_, Some(width @ 1..)] => row.cut(row.fields(), width, rows),
                [_] | [_, _] => rows.push(row),
                _ => return Err(self.source.error_at(start, "write an array of three dimensions as nested lists")),
            }
        }
        Ok(())
    }

    /// A square as `{"row": 0, "col": 3}`, or a row as `{"colors": [...]}`.
    fn object_as_row(&mut self, rows: &mut Rows<'a>, depth: usize) -> Result<()> {
        let object = Self::new(self.source, self.value()?);
        if object.clone().square().is_some() {
            rows.add(object.rest, Syntax::Object);
            return Ok(());
        }
        match object.clone().colours() {
            Some(row) => Self::new(self.source, row).nested(rows, depth + 1),
            None => Err(self.source.error_at(object.rest, "an object in this list needs just `row` and `col`")),
        }
    }

    fn colours(&mut self) -> Option<&'a str> {
        match self.object().ok()?[..] {
            [("colors", row)] => Some(row),
            _ => None,
        }
    }
}
