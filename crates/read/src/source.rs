//! A file as plain text, however it was saved.
//!
//! Encodings, line ends and the characters that word processors put in place of plain ones are
//! dealt with here, once. The readers work on slices of the text, and a slice is enough to find
//! its line, so they carry no positions around.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::OnceLock;

use linefree_model::queens::{QueensProblem, Square};
use linefree_run::{Error, Result};

/// The text of a file, with a name for messages.
#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    text: String,
    /// The line on which each stretch of the text starts. Trying a layout makes errors, so a line must be quick to find.
    lines: OnceLock<Vec<usize>>,
    /// Whether messages spell options as the command line does.
    pub(super) has_flags: bool,
}

impl Source {
    /// The largest file, in bytes.
    pub const MAX_BYTES: u64 = 2_000_000_000;

    /// Text that is already in memory.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let mut text = text.into();
        if text.contains('\r') {
            text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
        }
        if text.contains('\u{1b}') {
            text = without_colours(&text);
        }
        if !text.is_ascii() {
            text = text.chars().filter_map(plain).collect::<String>().replace('…', "...");
        }
        // What Markdown and Excel wrap round a file. The lines stay, so that their numbers do.
        let wrapping = |line: &str| line.starts_with("```") || line.starts_with("sep=") && line.len() == 5;
        if text.lines().any(wrapping) {
            text = text.lines().flat_map(|line| [if wrapping(line) { "" } else { line }, "\n"]).collect();
        }
        text.truncate(text.trim_end_matches(['\u{1a}', '\0']).len());
        Self { name: name.into(), text, lines: OnceLock::new(), has_flags: false }
    }

    /// Reads a file in UTF-8, or in UTF-16 with a byte order mark. Other bytes, as in a title in Latin-1, become U+FFFD.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let file = File::open(path).map_err(Error::io(path))?;
        let size = file.metadata().map_or(0, |metadata| metadata.len());
        Self::load(path, file, size)
    }

    /// Whether a text is an address on the web, and not the name of a file.
    pub fn is_address(text: &str) -> bool {
        ["http://", "https://", "puzz.link/"].iter().any(|start| text.starts_with(start))
    }

    /// An address of puzz.link, which holds its whole puzzle. Any other is refused, since nothing is fetched.
    pub fn of_address(address: &str) -> Result<Self> {
        let source = Self::new("the address", address);
        match crate::coded::puzzlink::is_signature(source.text().trim()) {
            true => Ok(source),
            false => Err(source.error("nothing is fetched, and only an address of puzz.link holds its puzzle; save the page's puzzle as a file")),
        }
    }

    /// Reads standard input to its end.
    pub fn stdin() -> Result<Self> {
        Self::load(Path::new("standard input"), io::stdin().lock(), 0)
    }

    fn load(path: &Path, reader: impl Read, size: u64) -> Result<Self> {
        let unread = Self::new(path.display().to_string(), "");
        unread.refuse_size(size)?;
        let mut bytes = Vec::with_capacity(size as usize);
        reader.take(Self::MAX_BYTES + 1).read_to_end(&mut bytes).map_err(Error::io(path))?;
        unread.refuse_size(bytes.len() as u64)?;
        let source = Self::new(unread.name, encoding_rs::UTF_8.decode(&bytes).0);
        if source.text.contains('\0') || source.text.starts_with("PK\u{3}\u{4}") {
            return Err(source.error("this is not a text file; unpack it, or save it as text or CSV in UTF-8"));
        }
        Ok(source)
    }

    pub(super) fn refuse_size(&self, bytes: u64) -> Result<()> {
        if bytes > Self::MAX_BYTES { Err(self.error("it is larger than the limit of 2 GB")) } else { Ok(()) }
    }

    /// The name that messages use.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text, with `\n` for every line end.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Makes messages name options by their flags, as `--base 1` in place of `base=1`.
    pub fn with_flags(self) -> Self {
        Self { has_flags: true, ..self }
    }

    /// A field of the options, as whoever reads this file names it.
    pub fn option(&self, field: &str) -> String {
        match field {
            _ if !self.has_flags => format!("the option `{field}`"),
            "k" => "-k".into(),
            _ => format!("--{field}"),
        }
    }

    /// The same with a value.
    pub fn setting(&self, field: &str, value: impl Display) -> String {
        match field {
            _ if !self.has_flags => format!("{field}={value}"),
            "skip_keys" => format!("--skip-key {value}"),
            _ => format!("--{field} {value}"),
        }
    }

    /// Blames the file as a whole.
    pub fn error(&self, cause: impl Into<String>) -> Error {
        Error::Input { file: self.name.clone(), line: None, cause: cause.into() }
    }

    /// Blames the line on which `place`, a slice of the text, starts.
    pub fn error_at(&self, place: &str, cause: impl Into<String>) -> Error {
        Error::Input { file: self.name.clone(), line: self.line_of(place), cause: cause.into() }
    }

    /// The line on which `place` starts, if it is a slice of the text.
    pub fn line_of(&self, place: &str) -> Option<usize> {
        let offset = place.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        (offset <= self.text.len()).then(|| self.line_at(offset))
    }

    /// The end of the file is on its last line that is not blank.
    fn line_at(&self, offset: usize) -> usize {
        const STRETCH: usize = 256;
        let ends = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte == b'\n').count();
        let starts = self.lines.get_or_init(|| {
            let stretches = self.text.as_bytes().chunks(STRETCH).map(ends).chain([0]);
            stretches.scan(1, |line, ends| Some(std::mem::replace(line, *line + ends))).collect()
        });
        let offset =
            if self.text[offset..].trim_start().is_empty() { self.text.trim_end().len().min(offset) } else { offset };
        starts[offset / STRETCH] + ends(&self.text.as_bytes()[offset / STRETCH * STRETCH..offset])
    }

    /// The whole number that `word` spells.
    pub(super) fn integer(&self, word: &str) -> Result<i64> {
        let cause = || format!("expected a whole number of at most 18 digits, found {}", quote(word));
        word.parse().ok().or_else(|| whole_float(word)).ok_or_else(|| self.error_at(word, cause()))
    }

    /// The empty queens board whose side `word` gives.
    pub(super) fn board(&self, word: &str) -> Result<QueensProblem> {
        let side = self.integer(word)?;
        let side = usize::try_from(side).map_err(|_| self.error_at(word, format!("a side cannot be {side}")))?;
        QueensProblem::new(side).map_err(|cause| self.error_at(word, cause.0))
    }

    /// A row or column of a board of side `n`, counted from 0.
    pub(super) fn index(&self, axis: &str, word: &str, n: usize, base: u32) -> Result<u32> {
        let number = self.integer(word)?;
        if (i64::from(base)..n as i64 + i64::from(base)).contains(&number) {
            return Ok(number as u32 - base);
        }
        Err(self.error_at(word, format!("{axis} {number} is outside a board of {n} (counting from {base})")))
    }

    pub(super) fn square(&self, row: &str, column: &str, n: usize, base: u32) -> Result<Square> {
        Ok(Square { row: self.index("row", row, n, base)?, column: self.index("column", column, n, base)? })
    }
}

/// A whole number as spreadsheets and NumPy write it: `3.0` or `3.000e+00`.
pub(super) fn whole_float(word: &str) -> Option<i64> {
    let digit = |letter: char| letter.is_ascii_digit();
    let spelled = word.contains(['.', 'e', 'E']) && word.starts_with(digit) && word.ends_with(digit);
    let number = spelled.then(|| word.parse::<f64>().ok())??;
    (number.fract() == 0.0 && number < 1e15).then_some(number as i64)
}

/// The start of a user's text, fit for a message.
pub fn quote(text: &str) -> String {
    let line = text.lines().next().unwrap_or("");
    let shown: String = line.chars().take(24).map(|letter| if letter.is_control() { ' ' } else { letter }).collect();
    format!("`{shown}{}`", if line.chars().nth(24).is_some() { "..." } else { "" })
}

/// A text without the codes, such as `ESC[1;31m`, that a terminal or `grep` colours it with.
fn without_colours(text: &str) -> String {
    let mut pieces = text.split("\u{1b}[");
    let first = pieces.next();
    let after_codes = pieces.map(|piece| {
        let rest = piece.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == ';');
        rest.strip_prefix(['m', 'K']).unwrap_or(piece)
    });
    first.into_iter().chain(after_codes).collect()
}

fn plain(letter: char) -> Option<char> {
    match letter {
        '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{fe0e}' | '\u{fe0f}' => None,
        '│' | '┃' | '║' => Some('|'),
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => Some(' '),
        '\u{2028}' | '\u{2029}' => Some('\n'),
        '！'..='～' => char::from_u32(letter as u32 - 0xfee0),
        '−' => Some('-'),
        _ => Some(letter),
    }
}

pub fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

pub(super) fn is_number(word: &str) -> bool {
    let (whole, fraction) = word.split_once('.').unwrap_or((word, "0"));
    is_digits(whole.trim_start_matches(['-', '+'])) && is_digits(fraction) || whole_float(word).is_some()
}
