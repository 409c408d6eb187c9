//! What one line is, by itself: a comment, prose, a piece of a frame, or data.
//!
//! The tests lean towards data. A row with a bad cell, or with a note beside it, is refused by its
//! layout; taken for a title, it would be lost.

use itertools::Itertools;

use super::Break;
use crate::Symbols;
use crate::signs::{is_date, is_sign, words_of};
use crate::source::is_number;

/// The break that a heading makes, if it speaks of layers or of boards.
pub fn break_under(heading: &str) -> Option<Break> {
    let says = |names: &[&str]| words_of(heading).any(|word| names.contains(&word.as_str()));
    let boards = ["board", "puzzle", "solution", "answer", "grid", "case", "game", "example", "pattern", "id"];
    let layers = says(&["layer", "slice", "plane", "floor", "z"]).then_some(Break::Blank);
    layers.or(says(&boards).then_some(Break::Board))
}

/// Whether a line has only the strokes that frames are made of.
pub fn is_frame(line: &str) -> bool {
    line.chars().all(|letter| "+-|:=_~*– \t".contains(letter) || ('─'..='╿').contains(&letter))
}

/// Whether a line is like `####` or `#1`, which may be a row, a banner or a number.
pub fn is_hashes(line: &str) -> bool {
    line.starts_with('#') && line.trim_start_matches('#').trim().bytes().all(|byte| b"01".contains(&byte))
}

/// Whether a `#` may be a label, and no comment: it takes `# 1 1 2`, `#AAB` and `#c00,#ccc`, and leaves `# 1 2 3` and `# a note`.
pub fn has_hash_among_labels(line: &str) -> bool {
    let words = line.split([' ', '\t', ',', ';', '|']).filter(|word| !word.is_empty());
    let mut labels = words.map(|word| if word.starts_with('#') { "#" } else { word });
    let has_double_capital =
        || !line.contains(char::is_lowercase) && line.chars().tuple_windows().any(|(a, b)| a == b && a.is_uppercase());
    match labels.clone().nth(1) {
        None => line.starts_with('#') && (has_double_capital() || is_repetitive(&line.trim().replace('#', "0"))),
        Some(_) => line.contains('#') && labels.clone().all(|label| label.len() <= 2) && !labels.all_unique(),
    }
}

/// Whether a line only numbers what follows: `2:`, `2)` or `#2`.
pub fn is_ordinal(line: &str) -> bool {
    let number = line.strip_suffix([':', ')']).or(line.strip_prefix('#'));
    number.is_some_and(|number| number.trim().parse::<u32>().is_ok()) && !is_hashes(line)
}

/// Whether a line is a square in brackets after another, as in `[ ][Q][ ]`.
pub fn is_boxed(text: &str) -> bool {
    fn after_box(text: &str) -> Option<&str> {
        let inside = text.trim_start_matches(' ').strip_prefix('[')?.trim_start_matches(' ');
        let mut letters = inside.chars();
        inside
            .strip_prefix(']')
            .or_else(|| letters.next().and(letters.as_str().trim_start_matches(' ').strip_prefix(']')))
    }
    after_box(text).and_then(after_box).is_some()
}

/// The tests that depend on the signs which the user has named.
#[derive(Clone, Copy)]
pub struct Lines<'a>(pub &'a Symbols);

impl Lines<'_> {
    fn is_sign(self, letter: char) -> bool {
        is_sign(letter) || self.0.meaning(letter).is_some()
    }

    /// Whether a word could be a row of a drawing, in one colour or in two.
    fn is_drawing(self, word: &str) -> bool {
        let in_colours = |colours: &str| word.chars().all(|c| colours.contains(c) || !c.is_alphabetic() && is_sign(c));
        word.chars().all(|letter| letter == ' ' || self.is_sign(letter)) || in_colours("BbWw") || in_colours("RrYy")
    }

    /// `line` starts at its first character.
    pub fn is_comment(self, line: &str) -> bool {
        if line.starts_with("//") || line.starts_with(['%', '$']) && !line.starts_with(|mark| self.is_sign(mark)) {
            return true;
        }
        // `#` is a cell too, and starts a spreadsheet's errors.
        let Some(text) = line.strip_prefix('#') else { return false };
        let is_sheet_error =
            ["N/A", "DIV/0!", "VALUE!", "REF!", "NAME?", "NUM!", "NULL!"].iter().any(|error| text.starts_with(error));
        let is_other = |letter: &char| letter.is_alphanumeric() && !self.is_sign(*letter);
        let text = text.trim_start_matches('#');
        let signs = || text.chars().filter(|&letter| self.is_sign(letter) && !letter.is_ascii_digit()).count();
        let has_word = || words_of(text).any(|word| word.len() >= 3 && word.chars().filter(is_other).count() > 1);
        let starts_with_row = || text.split(' ').next().is_some_and(|word| word.len() > 2 && self.is_drawing(word));
        match text.chars().filter(is_other).count() {
            0 => false,
            _ if is_sheet_error => false,
            others if text.starts_with(' ') => others > signs() || has_word(),
            _ => has_word() && !starts_with_row(),
        }
    }

    /// A row without the comment at its end.
    pub fn uncommented(self, line: &str) -> &str {
        let mut marks = line.match_indices([' ', '\t']).filter(|(at, _)| line[at + 1..].starts_with(['#', '/', '%']));
        match marks.next_back().filter(|_| !has_hash_among_labels(line)) {
            Some((at, _)) if self.is_comment(&line[at + 1..]) && !line[at + 2..].starts_with(char::is_alphanumeric) => {
                &line[..at]
            }
            _ => line,
        }
    }

    /// Whether a line reads as words. It may still be a row of labels.
    pub fn is_prose(self, line: &str) -> bool {
        // Rows may be very long, and nearly all are ruled out by their bytes alone.
        if line.bytes().all(|byte| byte < b'A' || b"OQ".contains(&byte)) {
            return is_date(line.trim());
        }
        // As in `10x10 2★`.
        let count = line.trim_end().strip_suffix('★').map(str::trim_end);
        if count.is_some_and(|count| count.ends_with(char::is_numeric) && !count.contains(['★', '.', '_', '|', '\t']))
        {
            return true;
        }
        let foreign = |letter: &char| letter.is_alphabetic() && !self.is_sign(*letter);
        let is_data = |word: &str| !word.is_empty() && (self.is_drawing(word) || is_number(word));
        let words = || line.split([' ', ',', ';', '\t', '|', '"']).filter(|word| word.contains(|c| !"-*#".contains(c)));
        // The 100 of `Solution 100` is no row of ones and zeros.
        let is_count = |word: &str| {
            is_number(word) && !word.starts_with('0') && !line.starts_with(word) && break_under(line).is_some()
        };
        let has_row = || words().any(|word| word.len() > 2 && self.is_drawing(word) && !is_count(word));
        let has_cell = || line.split([',', ';', '\t', '|']).any(|field| is_data(field.trim().trim_matches('"')));
        let mostly_words = || 2 * words().filter(|word| is_data(word)).count() <= words().count();
        let drawn = || line.chars().filter(|&letter| self.is_sign(letter) && !"-*#".contains(letter)).count();
        let mostly_letters = || 2 * line.chars().filter(foreign).count() > drawn();
        let varied = || !line.chars().filter(foreign).map(|letter| letter.to_ascii_lowercase()).all_equal();
        let has_word = line.split(|letter: char| !letter.is_alphabetic()).any(|word| word.len() >= 3);
        has_word
            && varied()
            && mostly_letters()
            && mostly_words()
            && !(has_row() || has_cell() || has_pair(line) || is_repetitive(line))
    }
}

/// Whether a line holds something like `(2, 3)`.
fn has_pair(line: &str) -> bool {
    line.split(['(', '[']).skip(1).any(|inside| {
        let mut entries = inside.split([',', ')', ']']).map(str::trim);
        entries.next().is_some_and(is_number) && entries.next().is_some_and(is_number)
    })
}

/// Whether a line has too few different letters for words: as a row of labels has, or a whole puzzle of n times n.
fn is_repetitive(line: &str) -> bool {
    let letters = || line.chars().filter(|letter| letter.is_alphanumeric());
    let (count, different) = (letters().count(), letters().unique().count());
    let n = count.isqrt();
    let is_row = count == line.trim().chars().count() && count <= 26 && 2 * different <= count;
    is_row || n >= 3 && n * n == count && different <= n + usize::from(n > 4)
}
