//! Words and lists, as Essence Prime, MiniZinc, ASP, JSON and Python all spell them.
//!
//! No format has lists more than two deep, so a list is kept flat, as slices of the text, and
//! is read without recursion.

use super::{Source, quote};
use crate::{Error, Result};

/// A word, a list of words, or a list of such lists.
pub(super) struct Value<'a> {
    /// The text from the value's first character on.
    pub start: &'a str,
    pub depth: usize,
    /// Every word, with no quotes.
    pub words: Vec<&'a str>,
    /// Where each inner list ends in `words`.
    ends: Vec<usize>,
}

impl<'a> Value<'a> {
    /// The inner lists, or a flat list as one.
    pub fn rows(&self) -> impl Iterator<Item = &[&'a str]> + Clone {
        (0..self.row_count()).map(|index| self.row(index))
    }

    pub fn row_count(&self) -> usize {
        self.ends.len()
    }

    pub fn row(&self, index: usize) -> &[&'a str] {
        &self.words[index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]]
    }
}

#[derive(Clone)]
pub(super) struct Scanner<'a> {
    source: &'a Source,
    rest: &'a str,
}

impl<'a> Scanner<'a> {
    /// Starts at `rest`, a slice of the source's text.
    pub fn new(source: &'a Source, rest: &'a str) -> Self {
        Self { source, rest }
    }

    /// What is left, from the next character that is neither space nor comment.
    pub fn rest(&mut self) -> &'a str {
        loop {
            self.rest = self.rest.trim_ascii_start();
            let end = match self.rest.as_bytes() {
                [b'/', b'*', ..] => "*/",
                [b'%', b'*', b' ' | b'\n', ..] => "*%",
                [b'%' | b'$' | b'#', ..] | [b'/', b'/', ..] => "\n",
                _ => return self.rest,
            };
            match self.rest.split_once(end) {
                Some((_, after)) => self.rest = after,
                None if end == "\n" => self.rest = &self.rest[self.rest.len()..],
                // A comment that never ends is left for the caller to stumble on.
                None => return self.rest,
            }
        }
    }

    pub fn at_end(&mut self) -> bool {
        self.rest().is_empty()
    }

    /// Passes over `symbol` if it comes next.
    pub fn eat(&mut self, symbol: &str) -> bool {
        self.rest().strip_prefix(symbol).map(|after| self.rest = after).is_some()
    }

    /// Passes over `keyword`, in any letter case, if it is the next word.
    pub fn eat_keyword(&mut self, keyword: &str) -> bool {
        let mut ahead = self.clone();
        let found = ahead.try_word().is_some_and(|word| word.eq_ignore_ascii_case(keyword));
        if found {
            *self = ahead;
        }
        found
    }

    pub fn skip_line(&mut self) {
        self.rest = &self.rest[self.rest.find('\n').unwrap_or(self.rest.len())..];
    }

    pub fn expect(&mut self, symbol: &str) -> Result<()> {
        if self.eat(symbol) { Ok(()) } else { Err(self.unexpected(&format!("`{symbol}`"))) }
    }

    pub fn unexpected(&mut self, wanted: &str) -> Error {
        let cause = match self.rest() {
            "" => format!("the file ends where {wanted} should follow; is it cut short?"),
            rest => format!("expected {wanted}, found {}", quote(rest)),
        };
        self.source.error_at(self.rest, cause)
    }

    /// A name, a number, or the inside of a string.
    pub fn word(&mut self) -> Result<&'a str> {
        self.try_word().ok_or_else(|| self.unexpected("a name, a number or a whole string"))
    }

    pub fn try_word(&mut self) -> Option<&'a str> {
        let rest = self.rest();
        let mut letters = rest.chars();
        let closing = match letters.next()? {
            '"' => '"',
            '\'' => '\'',
            '“' => '”',
            '‘' => '’',
            _ => return self.bare_word(),
        };
        let inside = letters.as_str();
        let mut escaped = false;
        let end = inside.find(|letter| {
            let ends = letter == '\n' || letter == closing && !escaped;
            escaped = letter == '\\' && !escaped;
            ends
        })?;
        self.rest = inside[end..].strip_prefix(closing)?;
        Some(&inside[..end])
    }

    fn bare_word(&mut self) -> Option<&'a str> {
        let bytes = self.rest.as_bytes();
        let belongs = |at: usize| match bytes[at] {
            b'.' => at > 0 && bytes.get(at + 1).is_some_and(u8::is_ascii_digit),
            byte => byte.is_ascii_alphanumeric() || b"_-+?".contains(&byte) || !byte.is_ascii(),
        };
        let (word, after) = self.rest.split_at((0..bytes.len()).find(|&at| !belongs(at)).unwrap_or(bytes.len()));
        self.rest = after;
        (!word.is_empty()).then_some(word)
    }

    /// Passes over an opening bracket, and returns the one that closes it.
    fn open(&mut self) -> Option<&'static str> {
        [("[", "]"), ("(", ")")].into_iter().find(|(open, _)| self.eat(open)).map(|(_, close)| close)
    }

    pub fn value(&mut self) -> Result<Value<'a>> {
        let mut value = Value { start: self.rest(), depth: 0, words: vec![], ends: vec![] };
        let Some(close) = self.open() else {
            value.words.push(self.word()?);
            return Ok(value);
        };
        if !self.rest().starts_with(['[', '(']) {
            value.depth = 1;
            self.words(close, &mut value)?;
            return Ok(value);
        }
        value.depth = 2;
        while !self.eat(close) {
            let inner = self.open().ok_or_else(|| self.unexpected(&format!("`[` or `{close}`")))?;
            self.words(inner, &mut value)?;
            self.eat(",");
        }
        Ok(value)
    }

    fn words(&mut self, close: &str, value: &mut Value<'a>) -> Result<()> {
        while !self.eat(close) {
            if self.rest.starts_with(['[', '(']) {
                let cause = "a list starts where a value should; no format has lists more than two deep";
                return Err(self.source.error_at(self.rest, cause));
            }
            value.words.push(self.try_word().ok_or_else(|| self.unexpected(&format!("a value or `{close}`")))?);
            let _ = self.eat(",") || self.eat(";");
        }
        value.ends.push(value.words.len());
        Ok(())
    }
}
