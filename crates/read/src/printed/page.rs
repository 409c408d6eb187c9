//! The lines of a printed text: headlines, rows of boards, and what stands between one answer and the next.

use std::iter::Peekable;
use std::str::Lines;

use itertools::Itertools;
use linefree_model::Shape;
use linefree_model::text::RULES_IN_FULL;
use linefree_run::{Error, Result};

use crate::keys::Key;
use crate::text::Head;
use crate::{Source, quote};

/// No headline is longer, so the rows of a large grid are never searched for one.
const MAX_HEADLINE: usize = 2000;

#[derive(Clone, Copy)]
pub enum Kind {
    /// `6x7, k = 5: remove 8, keep 34 (optimal)`, or `6x7, k = 5: unsolvable`
    Stones,
    /// `2-D crystal, k = 5: remove 5 of every 25 (optimal for this period)`
    Crystal { axes: usize },
    /// `5x5x5: 13 queens, optimal`
    Most,
}

pub struct Headline<'a> {
    pub line: &'a str,
    pub kind: Kind,
    /// What stands before the colon, and after it.
    pub problem: &'a str,
    pub claim: &'a str,
    /// The two numbers of a `Not proved` above it.
    pub between: Option<[u64; 2]>,
    /// Whether those count the stones that stay.
    pub is_between_kept: bool,
}

impl<'a> Headline<'a> {
    pub fn of(line: &'a str) -> Option<Self> {
        let line = Some(trimmed(line)).filter(|line| line.len() <= MAX_HEADLINE)?;
        let (problem, claim) = unnumbered(line).split_once(": ")?;
        let is_sized = problem.split([',', ' ']).next().is_some_and(|size| size.parse::<Shape>().is_ok());
        let removes = claim.strip_prefix("remove ").is_some_and(|rest| rest.starts_with(char::is_numeric));
        let places = claim.ends_with(", optimal") || claim.ends_with(", the best found");
        let kind = match problem.split_once("-D crystal, ") {
            Some((axes, _)) if removes => Kind::Crystal { axes: axes.parse().ok()? },
            None if is_sized && problem.contains(", ") && (removes || claim == "unsolvable") => Kind::Stones,
            None if is_sized && places && claim.contains(" queen") => Kind::Most,
            _ => return None,
        };
        Some(Self { line, kind, problem, claim, between: None, is_between_kept: false })
    }

    pub fn is_optimal(&self) -> bool {
        self.claim.contains("optimal")
    }

    /// The number that follows these words of the claim.
    pub fn after(&self, words: &str) -> Option<u64> {
        numbers(self.claim.split_once(words)?.1).next()
    }
}

/// A line without what a spreadsheet or a quotation puts round it.
fn trimmed(line: &str) -> &str {
    line.trim_matches([' ', '\t', '"', ',', ';'])
}

/// A line without its `puzzle 2: `, `board 2: ` or `cell 2: `.
fn unnumbered(line: &str) -> &str {
    let is_numbering = |start: &str| {
        start
            .split_once(' ')
            .is_some_and(|(noun, at)| ["puzzle", "board", "cell"].contains(&noun) && crate::is_digits(at))
    };
    line.split_once(':').filter(|(start, _)| is_numbering(start)).map_or(line, |(_, rest)| rest.trim_start())
}

pub fn numbers(text: &str) -> impl Iterator<Item = u64> {
    text.split(|letter: char| !letter.is_ascii_digit()).filter_map(|digits| digits.parse().ok())
}

/// Whether a line is a sentence, a title or a heading, and so neither a row nor a value that bears on a problem.
fn is_words(line: &str) -> bool {
    let is_word = |word: &str| word.len() >= 3 && word.contains(|c: char| c.is_lowercase() && !"oxq".contains(c));
    let is_value = Head::of(line).is_some_and(|head| !matches!(Key::of(head.name), Key::Unknown | Key::Describes));
    line.split(|letter: char| !letter.is_alphabetic()).any(is_word) && !is_value && !line.starts_with(['{', '[', '('])
}

#[derive(Clone)]
pub struct Page<'a> {
    source: &'a Source,
    lines: Peekable<Lines<'a>>,
    /// How many rows of figures the sentences so far have announced.
    pub figure_rows: usize,
}

impl<'a> Page<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, lines: source.text().lines().peekable(), figure_rows: 0 }
    }

    pub fn error(&self, line: &str, cause: impl Into<String>) -> Error {
        self.source.error_at(line, cause)
    }

    /// Takes the next line that is not blank, if it passes the test. It never takes the start of another answer.
    pub fn take_if(&mut self, test: impl Fn(&str) -> bool) -> Option<&'a str> {
        while self.lines.next_if(|line| trimmed(line).is_empty()).is_some() {}
        let is_own = |line: &str| Headline::of(line).is_none() && !unnumbered(line).starts_with("Not proved");
        self.lines.next_if(|line| is_own(trimmed(line)) && test(trimmed(line))).map(trimmed)
    }

    /// The rules in JSON, if they follow the headline.
    pub fn rules_in_full(&mut self) -> Result<Option<&'a str>> {
        let in_full = self.take_if(|line| line.starts_with(RULES_IN_FULL)).map(|line| &line[RULES_IN_FULL.len()..]);
        match in_full.filter(|rules| !rules.starts_with('[')) {
            Some(words) => Err(self.error(words, "this text does not hold its rules; only the answer's JSON has them")),
            None => Ok(in_full),
        }
    }

    /// The lines of words that come next.
    pub fn words(&mut self) -> Vec<&'a str> {
        std::iter::from_fn(|| self.take_if(is_words)).collect()
    }

    /// The next row of a board, past the names of layers.
    pub fn row(&mut self) -> Option<&'a str> {
        while self.take_if(|line| line.starts_with("layer ")).is_some() {}
        self.take_if(|line| !is_words(line))
    }

    /// The cells of a row, each of which is one of `signs`.
    pub fn cells(&self, row: &'a str, signs: &str) -> Result<Vec<char>> {
        let cells = row.chars().filter(|sign| !" \t\",;".contains(*sign)).collect_vec();
        match cells.iter().find(|sign| !signs.contains(**sign)) {
            None => Ok(cells),
            Some(sign) => {
                let known = signs.chars().map(|sign| format!("`{sign}`")).join(", ");
                Err(self.error(row, format!("`{sign}` is none of the signs of this answer, which are {known}")))
            }
        }
    }

    /// The cells of the board that comes next, in reading order.
    pub fn board(&mut self, headline: &Headline, shape: &Shape, signs: &str) -> Result<Vec<char>> {
        let (width, mut cells) = (shape.sides()[shape.dimensions() - 1], vec![]);
        while Some(cells.len()) != shape.volume() {
            let Some(row) = self.row() else {
                let cause = match cells.len() / width {
                    0 => "this answer does not draw its board; only its JSON has it".into(),
                    rows => format!("{rows} rows of {width} do not make a board of {shape}"),
                };
                return Err(self.error(headline.line, cause));
            };
            match self.cells(row, signs)? {
                own if own.len() == width => cells.extend(own),
                own => {
                    let cause = format!("this row has {} cells, and a row of {shape} has {width}", own.len());
                    return Err(self.error(row, cause));
                }
            }
        }
        Ok(cells)
    }

    /// Passes over what explains the last answer, and refuses all else that comes before the next.
    pub fn next_headline(&mut self) -> Result<Option<Headline<'a>>> {
        let (mut between, mut is_between_kept) = (None, false);
        while let Some(line) = self.lines.next().map(trimmed) {
            if let Some(headline) = Headline::of(line) {
                self.figure_rows = 0;
                return Ok(Some(Headline { between, is_between_kept, ..headline }));
            } else if unnumbered(line).starts_with("Not proved") {
                between = line.rsplit_once("between").and_then(|(_, ends)| numbers(ends).collect_array());
                is_between_kept = line.contains("to keep");
            } else if line.is_empty() || unnumbered(line).is_empty() || is_words(line) {
                // The crystal that a board is cut from is drawn too.
                let period = line.split_once("a cell of ").and_then(|(_, rest)| rest.split(' ').next()?.parse().ok());
                self.figure_rows = self.figure_rows.saturating_add(period.as_ref().map_or(0, rows_of));
            } else if self.figure_rows > 0 && line.split([' ', '\t', ',', ';']).all(|sign| sign.len() <= 1) {
                self.figure_rows -= 1;
            } else {
                let cause = format!("{} is no part of an answer; another board needs a file of its own", quote(line));
                return Err(self.error(line, cause));
            }
        }
        Ok(None)
    }
}

pub fn rows_of(shape: &Shape) -> usize {
    shape.volume().map_or(0, |cells| cells / shape.sides()[shape.dimensions() - 1])
}
