//! Lines that name a value: `letting n = 8`, `const level = {...};`, `stars: 1` or `shape 2x3x3`.

use linefree_run::Result;

use super::lines::Lines;
use super::{Scanner, holds_objects};
use crate::is_digits;
use crate::keys::Key;
use crate::signs::words_of;

/// A name stands within so many bytes of the start of its line.
const MAX_HEAD: usize = 200;

const DECLARATIONS: [&str; 14] = [
    "const", "let", "var", "val", "export", "static", "final", "public", "private", "int", "char", "String", "array",
    "par",
];

/// How a value is named, which is all that says what its squares count from.
#[derive(Clone, Copy, PartialEq)]
pub enum Notation {
    Object,
    Assignment,
    Label,
}

#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub name: &'a str,
    pub key: Key,
    /// Its whole text, with brackets and quotes.
    pub value: &'a str,
    pub notation: Notation,
}

impl<'a> Field<'a> {
    pub fn new(name: &'a str, value: &'a str, notation: Notation) -> Self {
        Self { name, key: Key::of(name), value, notation }
    }

    /// The value with no quotes.
    pub fn word(self) -> &'a str {
        self.value.trim_matches(['"', '\'', '“', '”', '‘', '’'])
    }

    pub fn is_list(self) -> bool {
        self.value.starts_with(['[', '(', '{']) || self.value.ends_with(')') && self.value.contains('[')
    }
}

/// The start of a statement.
pub struct Head<'a> {
    pub name: &'a str,
    pub notation: Notation,
    /// The text after the `=` or the colon, to the end of the file.
    pub after: &'a str,
}

impl<'a> Head<'a> {
    pub fn of(text: &'a str) -> Option<Self> {
        let line = first_bytes(text);
        let head = |name: &'a str, notation, end: &str| {
            let after = &text[end.as_ptr().addr() - text.as_ptr().addr()..];
            Some(Self { name: name.trim().trim_matches('"'), notation, after })
        };
        let first = identifiers(line).next().filter(|first| line.trim_start_matches('"').starts_with(first))?;
        let after_first = &line.trim_start_matches('"')[first.len()..];
        if first.eq_ignore_ascii_case("letting") {
            let name = identifiers(after_first).next()?;
            let rest = after_first.trim_start().strip_prefix(name)?.trim_start();
            let be = rest.get(..2).filter(|word| word.eq_ignore_ascii_case("be")).map(|_| &rest[2..]);
            return head(name, Notation::Assignment, be.or(rest.strip_prefix('='))?);
        }
        let sides = after_first.trim_start_matches([' ', ':', '=', ',', ';', '\t', '"']);
        if first.eq_ignore_ascii_case("shape") && sides.starts_with(|letter: char| letter.is_ascii_digit()) {
            return head(first, Notation::Label, sides);
        }
        if let Some((left, right)) = line.split_once('=').filter(|(_, right)| !right.starts_with('=')) {
            let is_typed = |name: &&str| left.contains(&format!("{name}:")) && !DECLARATIONS.contains(name);
            let opens = right.trim_start().starts_with(['[', '{']);
            let name = match DECLARATIONS.contains(&first) && !left.contains([';', '"']) {
                _ if left.trim().trim_matches('"') == first => Some(first),
                true => identifiers(left).find(is_typed).or(identifiers(left.trim_end_matches([' ', '[', ']'])).last()),
                false => Some(first).filter(|first| is_typed(first) && opens),
            };
            // `N=47:` is a heading, and no line of a program.
            let is_heading = right.trim().strip_suffix(':').is_some_and(is_digits);
            if let Some(name) = name {
                return head(name, if is_heading { Notation::Label } else { Notation::Assignment }, right);
            }
        }
        let (left, right) = line.split_once([':', '='])?;
        let is_label = left.chars().all(|letter| letter.is_alphanumeric() || " _-#\"".contains(letter));
        head(left, Notation::Label, right).filter(|_| is_label && !right.starts_with("//"))
    }

    /// The rest of the line.
    pub fn line(&self) -> &'a str {
        self.after.split('\n').next().unwrap_or("").trim()
    }

    /// Reads the value, and leaves `scanner` after it.
    pub fn field(&self, scanner: &mut Scanner<'a>, lines: Lines) -> Result<Field<'a>> {
        scanner.rest = self.after;
        let (start, is_list) = (scanner.rest(), scanner.at_bracket());
        let value = match scanner.value() {
            Ok(value) if is_list && self.notation == Notation::Assignment || holds_objects(scanner.source, value) => {
                value
            }
            Ok(value) if ends_value(first_bytes(scanner.rest), lines) => value,
            Err(error) if is_list || start.is_empty() => return Err(error),
            _ => {
                let end = start.find(if self.notation == Notation::Label { &['\n'][..] } else { &['\n', ';'] });
                scanner.rest = &start[end.unwrap_or(start.len())..];
                lines.uncommented(&start[..end.unwrap_or(start.len())]).trim_end_matches([' ', '\t', ',', ';', '"'])
            }
        };
        Ok(Field::new(self.name, value, self.notation))
    }
}

/// Whether what follows a word on its line is no part of the value.
fn ends_value(line: &str, lines: Lines) -> bool {
    let rest = line.trim_start_matches([' ', '\t', ',', ';', ':', '"']).trim_end();
    let is_ended = line.trim_start().starts_with(';') && !rest.starts_with(|letter: char| letter.is_ascii_digit());
    rest.is_empty()
        || is_ended
        || rest.starts_with("/*")
        || lines.is_comment(rest)
        || line.starts_with([' ', '\t', ',']) && Head::of(rest).is_some()
        || line.starts_with([' ', ',']) && words_of(rest).next().is_some_and(|word| word.starts_with("queen"))
}

/// Passes over a line of program text that holds no data.
pub fn skip_code(scanner: &mut Scanner) -> Result<bool> {
    let line = first_bytes(scanner.rest);
    if let Some(after) =
        ["export default", "module.exports ="].iter().find_map(|start| scanner.rest.strip_prefix(start))
    {
        scanner.rest = after;
        if !scanner.at_bracket() {
            scanner.word()?;
        }
        return Ok(true);
    }
    let is_import = line.starts_with("import ") || line.starts_with("from ") && line.contains(" import ");
    let is_language = line.get(..16).is_some_and(|start| start.eq_ignore_ascii_case("language essence"));
    let is_print = line.starts_with("print(") && !line.contains(['[', '"']);
    if let Some(brace) = line.find('{').filter(|_| is_import) {
        scanner.rest = &scanner.rest[brace..];
        scanner.value()?;
    }
    let is_code = is_import || is_language || is_print || line.starts_with("as const");
    if is_code {
        scanner.skip_line();
    }
    Ok(is_code)
}

/// The start of the first line.
pub fn first_bytes(text: &str) -> &str {
    let end = text.char_indices().find(|&(at, letter)| letter == '\n' || at >= MAX_HEAD);
    &text[..end.map_or(text.len(), |(at, _)| at)]
}

fn identifiers(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    words.filter(|word| word.starts_with(|letter: char| letter.is_alphabetic() || letter == '_'))
}
