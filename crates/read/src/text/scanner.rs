//! Words, brackets and comments, as Essence Prime, MiniZinc, ASP, JSON, JavaScript and Python all spell them.

use linefree_run::{Error, Result};

use crate::{Source, quote};

#[derive(Clone)]
pub struct Scanner<'a> {
    pub(super) source: &'a Source,
    pub(super) rest: &'a str,
    is_asp: bool,
    /// Whether no `*%` is left in the text, so that `%***` is only a line of stars.
    has_banner: bool,
}

impl<'a> Scanner<'a> {
    /// Starts at `rest`, a slice of the source's text.
    pub fn new(source: &'a Source, rest: &'a str) -> Self {
        Self { source, rest, is_asp: false, has_banner: false }
    }

    /// In ASP, `%*` opens a comment that `*%` closes, and `#const` is no comment.
    pub fn of_asp(source: &'a Source, rest: &'a str) -> Self {
        Self { is_asp: true, ..Self::new(source, rest) }
    }

    /// What is left, from the next character that is neither space nor comment.
    #[inline]
    pub fn rest(&mut self) -> &'a str {
        self.rest = self.rest.trim_ascii_start();
        if matches!(self.rest.as_bytes(), [b'/' | b'%' | b'$' | b'#', ..]) { self.after_comments() } else { self.rest }
    }

    fn after_comments(&mut self) -> &'a str {
        loop {
            self.rest = self.rest.trim_ascii_start();
            let after = match self.rest.as_bytes() {
                [b'/', b'*', ..] => self.rest[2..].split_once("*/").map(|(_, after)| after),
                [b'%', b'*', ..] if self.is_asp && !self.has_banner => {
                    let after = after_nested_comment(self.rest);
                    self.has_banner = after.is_none() && !self.rest.contains("*%");
                    after.or(self.has_banner.then(|| self.after_line()))
                }
                [b'#', b'a'..=b'z', ..] if self.is_asp => None,
                [b'%' | b'$' | b'#', ..] | [b'/', b'/', ..] => Some(self.after_line()),
                _ => None,
            };
            // A comment that never ends is left for the caller to stumble on.
            let Some(after) = after else { return self.rest };
            self.rest = after;
        }
    }

    fn after_line(&self) -> &'a str {
        &self.rest[self.rest.find('\n').unwrap_or(self.rest.len())..]
    }

    pub fn skip_line(&mut self) {
        self.rest = self.after_line();
    }

    pub fn at_end(&mut self) -> bool {
        self.rest().is_empty()
    }

    /// Passes over `symbol` if it comes next.
    #[inline]
    pub fn eat(&mut self, symbol: &str) -> bool {
        self.rest().strip_prefix(symbol).map(|after| self.rest = after).is_some()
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

    /// Passes over a call that only wraps a list, such as `array1d(` or `np.array(`.
    pub(super) fn eat_wrapper(&mut self) -> bool {
        let rest = self.rest();
        let name = ["np.", "numpy."].iter().find_map(|module| rest.strip_prefix(module)).unwrap_or(rest);
        let after = name.strip_prefix("array").map(|after| after.trim_start_matches(['1', '2', '3', 'd', ' ']));
        after.and_then(|after| after.strip_prefix('(')).map(|inside| self.rest = inside).is_some()
    }

    /// Whether a list or an object comes next.
    pub fn at_bracket(&mut self) -> bool {
        self.rest().starts_with(['[', '(', '{']) || self.rest.starts_with(['a', 'n']) && self.clone().eat_wrapper()
    }

    /// Whether an object comes next, and not a list in braces.
    pub fn at_object(&mut self) -> bool {
        self.rest();
        let mut ahead = self.clone();
        ahead.eat("{") && (ahead.eat("}") || ahead.try_word().is_some() && ahead.eat(":"))
    }

    /// The whole text of the next value: a word with its quotes, or everything up to the matching bracket.
    pub fn value(&mut self) -> Result<&'a str> {
        let start = self.rest();
        let mut depth = usize::from(self.eat_wrapper());
        if depth == 0 && !self.at_bracket() {
            self.word()?;
            return Ok(&start[..start.len() - self.rest.len()]);
        }
        loop {
            let plain = self.rest.bytes().take_while(|byte| byte.is_ascii_digit() || b", ".contains(byte)).count();
            self.rest = &self.rest[plain..];
            match self.rest().chars().next() {
                None => return Err(self.unexpected("a closing bracket")),
                Some('"' | '\'' | '“' | '‘') => drop(self.word()?),
                Some(letter) => {
                    self.rest = &self.rest[letter.len_utf8()..];
                    depth = depth + usize::from("[({".contains(letter)) - usize::from("])}".contains(letter));
                }
            }
            if depth == 0 {
                return Ok(&start[..start.len() - self.rest.len()]);
            }
        }
    }

    /// The keys of an object, each with the text of its value.
    pub fn object(&mut self) -> Result<Vec<(&'a str, &'a str)>> {
        self.expect("{")?;
        let mut members = vec![];
        while !self.eat("}") {
            let name = self.try_word().ok_or_else(|| self.unexpected("a key or `}`"))?;
            self.expect(":")?;
            members.push((name, self.value()?));
            self.eat(",");
        }
        Ok(members)
    }

    /// The row and the column of `{"row": 0, "col": 3}`.
    pub(super) fn square(&mut self) -> Option<[&'a str; 2]> {
        let members = self.object().ok().filter(|members| members.len() == 2)?;
        let named = |names: &[&str]| {
            let is_named = |name: &str| names.iter().any(|known| name.eq_ignore_ascii_case(known));
            members.iter().find(|(name, _)| is_named(name)).map(|(_, value)| *value)
        };
        Some([named(&["row", "r", "y"])?, named(&["col", "column", "c", "x"])?])
    }

    /// The next entry of a flat list, with its index if it has one, as in `0: 3`.
    pub(super) fn entry(&mut self) -> Option<(Option<&'a str>, &'a str)> {
        let first = self.cell()?;
        let entry = if self.eat(":") { (Some(first), self.cell()?) } else { (None, first) };
        self.eat(",");
        Some(entry)
    }

    fn cell(&mut self) -> Option<&'a str> {
        let word = self.try_word();
        // NumPy ends a whole number with a dot. Three dots stand for entries that were left out.
        if self.rest.starts_with('.') && !self.rest.starts_with("..") || word.is_none() && self.rest.starts_with('*') {
            let mark;
            (mark, self.rest) = self.rest.split_at(1);
            return word.or(Some(mark));
        }
        word
    }
}

/// The text after an ASP comment, in which others may nest.
fn after_nested_comment(text: &str) -> Option<&str> {
    let (mut depth, mut at) = (0, 0);
    loop {
        match text.as_bytes().get(at..at + 2)? {
            b"%*" => (depth, at) = (depth + 1, at + 2),
            b"*%" if depth == 1 => return Some(&text[at + 2..]),
            b"*%" => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
}
