//! Files of named values: Essence Prime parameters, MiniZinc data and PyCSP3's JSON.
//!
//! The names say what a value means and what it counts from. A name that is not known is refused,
//! since skipping it would solve another problem than the one that the user has.

use linefree_model::queens::{Diagonal, QueensProblem, Square};

use super::scanner::{Scanner, Value};
use super::{ReadOptions, Source, columns, quote, regions};
use crate::Result;

const NAMES: [&str; 11] = ["n", "init", "blocks", "numdiags", "diags", "m", "row", "col", "q", "queens", "regions"];

/// Reads `letting name = value` or `name = value;`.
pub(super) fn read<'a>(source: &'a Source, text: &'a str, options: &ReadOptions) -> Result<QueensProblem> {
    let mut scanner = Scanner::new(source, text);
    let mut values = Values { source, named: vec![] };
    if scanner.eat_keyword("language") {
        scanner.skip_line();
    }
    while !scanner.at_end() {
        // MiniZinc rules a line under each answer.
        if scanner.eat("-----") || scanner.eat("=====") {
            scanner.skip_line();
            continue;
        }
        scanner.eat_keyword("letting");
        let name = scanner.word()?;
        if !scanner.eat_keyword("be") {
            scanner.expect("=")?;
        }
        values.add(name, scanner.value()?)?;
        let _ = scanner.eat(";") || scanner.eat(",");
    }
    values.problem(options, 1)
}

/// Reads `{"name": value, ...}`.
pub(super) fn read_object<'a>(source: &'a Source, text: &'a str, options: &ReadOptions) -> Result<QueensProblem> {
    let mut scanner = Scanner::new(source, text);
    let mut values = Values { source, named: vec![] };
    scanner.expect("{")?;
    while !scanner.eat("}") {
        let name = scanner.try_word().ok_or_else(|| scanner.unexpected("a key or `}`"))?;
        scanner.expect(":")?;
        values.add(name, scanner.value()?)?;
        scanner.eat(",");
    }
    if !scanner.at_end() {
        return Err(scanner.unexpected("nothing after the object"));
    }
    values.problem(options, 0)
}

struct Values<'a> {
    source: &'a Source,
    named: Vec<(&'a str, Value<'a>)>,
}

impl<'a> Values<'a> {
    fn add(&mut self, name: &'a str, value: Value<'a>) -> Result<()> {
        if self.get(name).is_some() {
            return Err(self.source.error_at(name, format!("{} is given twice", quote(name))));
        }
        self.named.push((name, value));
        // Any name will do for a lone value: it can only be the side, or a board.
        let unknown = |name: &&str| !NAMES.iter().any(|known| name.eq_ignore_ascii_case(known));
        match self.named.iter().map(|(name, _)| *name).find(unknown).filter(|_| self.named.len() > 1) {
            Some(name) => {
                let cause = format!("{} is not a known name; these are: {}", quote(name), NAMES.join(", "));
                Err(self.source.error_at(name, cause))
            }
            None => Ok(()),
        }
    }

    fn get(&self, wanted: &str) -> Option<&Value<'a>> {
        self.named.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|(_, value)| value)
    }

    /// The words of a value that must have this depth.
    fn words(&self, name: &str, depth: usize) -> Result<Option<&[&'a str]>> {
        let Some(value) = self.get(name) else { return Ok(None) };
        if value.depth != depth && !(depth == 2 && value.depth == 1 && value.words.is_empty()) {
            let kind = ["a number", "a list of numbers", "a list of pairs"][depth];
            return Err(self.source.error_at(value.start, format!("`{name}` must be {kind}")));
        }
        match value.rows().find(|row| value.depth == 2 && row.len() != 2) {
            Some(row) => {
                let cause = format!("an entry of `{name}` is a pair of numbers, and this one has {}", row.len());
                Err(self.source.error_at(row.first().unwrap_or(&value.start), cause))
            }
            None => Ok(Some(&value.words)),
        }
    }

    fn pairs(&self, name: &str) -> Result<&[[&'a str; 2]]> {
        Ok(self.words(name, 2)?.unwrap_or(&[]).as_chunks().0)
    }

    fn squares(&self, name: &str, n: usize, base: u32) -> Result<Vec<Square>> {
        self.pairs(name)?.iter().map(|[row, column]| self.source.square(row, column, n, base)).collect()
    }

    /// Holds a list to the length that the file states for it.
    fn confirm(&self, count: &str, list: &str, length: usize) -> Result<()> {
        match self.words(count, 0)? {
            Some(&[stated]) if self.source.integer(stated)? != length as i64 => {
                Err(self.source.error_at(stated, format!("`{count}` is {stated}, but `{list}` has {length} entries")))
            }
            _ => Ok(()),
        }
    }

    /// The board, before anything is added to it.
    fn board(&self, options: &ReadOptions) -> Result<QueensProblem> {
        let source = self.source;
        let lone = match &self.named[..] {
            [(name, value)] if !NAMES[1..8].iter().any(|known| name.eq_ignore_ascii_case(known)) => Some(value),
            _ => None,
        };
        let listed = self.get("q").or(self.get("queens")).or(lone).filter(|value| value.depth == 1);
        let problem = if let Some(matrix) = self.get("regions") {
            regions::board(source, matrix.rows())?
        } else if let Some(list) = listed.filter(|list| !list.words.is_empty()) {
            let mut evidence = columns::Evidence::default();
            evidence.add(source, &list.words)?;
            columns::board(source, &list.words, evidence.base(source, options)?)?
        } else if let Some(side) = lone.filter(|value| value.depth == 0) {
            source.board(side.words[0])?
        } else {
            source
                .board(self.words("n", 0)?.ok_or_else(|| source.error("`n`, the side of the board, is missing"))?[0])?
        };
        self.confirm("n", "the board", problem.n).map(|()| problem)
    }

    /// `usual_base` is what `blocks` and `queens` count from in this syntax.
    fn problem(&self, options: &ReadOptions, usual_base: u32) -> Result<QueensProblem> {
        let source = self.source;
        let mut problem = self.board(options)?;
        let (n, base) = (problem.n, |own: u32| options.base.unwrap_or(own));
        if self.named.iter().all(|(name, value)| value.depth == 0 || name.eq_ignore_ascii_case("diags")) {
            options.refuse_base(source)?;
        }
        problem.queens.extend(self.squares("init", n, base(0))?);
        for name in ["q", "queens"] {
            if self.get(name).is_some_and(|value| value.depth == 2) {
                problem.queens.extend(self.squares(name, n, base(usual_base))?);
            }
        }
        problem.blocked = self.squares("blocks", n, base(usual_base))?;

        let (rows, columns) = (self.words("row", 1)?.unwrap_or(&[]), self.words("col", 1)?.unwrap_or(&[]));
        if rows.len() != columns.len() {
            return Err(source.error(format!("`row` has {} entries and `col` has {}", rows.len(), columns.len())));
        }
        self.confirm("m", "row", rows.len())?;
        for (row, column) in rows.iter().zip(columns) {
            problem.blocked.push(source.square(row, column, n, base(1))?);
        }

        self.confirm("numdiags", "diags", self.pairs("diags")?.len())?;
        for [word, kind] in self.pairs("diags")? {
            let (number, last) = (source.integer(word)?, 2 * n as i64 - 2);
            if !(0..=last).contains(&number) {
                return Err(source.error_at(word, format!("a board of {n} has diagonals 0 to {last}, not {number}")));
            }
            problem.diagonals.push(match source.integer(kind)? {
                0 => Diagonal::Difference(number as u32),
                1 => Diagonal::Sum(number as u32),
                other => return Err(source.error_at(kind, format!("a diagonal is of kind 0 or 1, not {other}"))),
            });
        }
        Ok(problem)
    }
}
