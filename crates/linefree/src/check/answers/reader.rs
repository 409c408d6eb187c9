//! What the dialects share: the lines of the file, and the board that is being read.

use std::mem::take;

use fixedbitset::FixedBitSet;
use linefree_read::{Source, is_digits, quote};
use linefree_run::{Error, Result};

use super::status::{Status, may_claim};
use super::transcript::{Claim, TOLERANCE, Transcript};
use crate::zero_one::model::Model;

/// No line that is matched as a whole has more words than this.
const MAX_WORDS: usize = 16;

pub(super) struct Reader<'a> {
    pub source: &'a Source,
    pub model: &'a Model,
    numbered: Option<u32>,
    /// The text that is not yet read.
    pub rest: &'a str,
    /// What an error blames.
    pub place: &'a str,
    /// Whether the file names a variable outside its comments. A line of bare numbers is then no board.
    pub has_names: bool,
    pub transcript: Transcript,
    given: FixedBitSet,
    ones: FixedBitSet,
    open: Open<'a>,
    /// The first line that was passed over, in words, and how many were.
    unread: (String, usize),
}

/// The rest of what is known of the board that is being read.
#[derive(Default)]
struct Open<'a> {
    exists: bool,
    first: Option<u32>,
    values: u32,
    has_zero: bool,
    has_objective: bool,
    /// The first value that is not 0 or 1. A status further on may yet say that the values mean nothing.
    fraction: Option<(&'a str, u32, f64)>,
}

/// The first words of a line.
pub(super) fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().take(MAX_WORDS).collect()
}

/// The first line that is not blank, and what follows it.
fn split_line(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start();
    let (line, rest) = text.split_at(text.find('\n').unwrap_or(text.len()));
    (!line.is_empty()).then(|| (line.trim_end(), rest))
}

pub(super) fn is_comment(line: &str) -> bool {
    line.starts_with(['%', '#']) || line.split_whitespace().next() == Some("c")
}

impl<'a> Reader<'a> {
    pub fn new(source: &'a Source, model: &'a Model, numbered: Option<u32>) -> Self {
        let cells = || FixedBitSet::with_capacity(model.variables as usize);
        let (rest, (transcript, open, unread)) = (source.text(), Default::default());
        let (place, has_names, given, ones) = (rest, false, cells(), cells());
        let reader = Self { source, model, numbered, rest, place, has_names, transcript, given, ones, open, unread };
        Self { has_names: rest.lines().any(|line| !is_comment(line) && reader.names_any(line)), ..reader }
    }

    pub fn peek(&self) -> Option<&'a str> {
        Some(split_line(self.rest)?.0)
    }

    pub fn peek_second(&self) -> Option<&'a str> {
        Some(split_line(split_line(self.rest)?.1)?.0)
    }

    pub fn next_line(&mut self) -> Option<&'a str> {
        self.next_if(|_| true)
    }

    pub fn next_if(&mut self, accept: impl FnOnce(&'a str) -> bool) -> Option<&'a str> {
        (self.place, self.rest) = split_line(self.rest).filter(|(line, _)| accept(line))?;
        Some(self.place)
    }

    /// The next line of a table, which starts with its number.
    pub fn next_row(&mut self) -> Option<&'a str> {
        self.next_if(|line| line.trim_start_matches('*').split_whitespace().next().is_some_and(is_digits))
    }

    pub fn error(&self, cause: impl Into<String>) -> Error {
        self.source.error_at(self.place, cause)
    }

    /// Names the file's dialect, unless it has a name.
    pub fn recognise(&mut self, dialect: &'static str) {
        self.transcript.dialect.get_or_insert(dialect);
    }

    /// Accounts for text that means nothing to us.
    pub fn pass_over(&mut self, text: &str) -> Result<()> {
        if self.names_any(text) {
            return Err(self.error(format!("{} names a variable, but is in no form that is known", quote(text))));
        } else if text.contains(|letter: char| letter.is_ascii_digit()) || may_claim(text) {
            if self.unread.1 == 0 {
                self.unread.0 = format!("{} in line {}", quote(text), self.source.line_of(self.place).unwrap_or(1));
            }
            self.unread.1 += 1;
        }
        Ok(())
    }

    /// Whether a word is made like the name of a variable: `q_3_5`, or in a model that numbers them, `x17`.
    pub fn is_name(&self, word: &str) -> bool {
        let Some(rest) = word.strip_prefix(['q', 'Q', 'x', 'X']) else { return false };
        match rest.strip_prefix('_') {
            Some(coordinates) => coordinates.split('_').all(is_digits),
            None => self.numbered.is_some() && word.starts_with('x') && is_digits(rest),
        }
    }

    pub fn names_any(&self, text: &str) -> bool {
        text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').any(|word| self.is_name(word))
    }

    /// Takes the value of a variable. One that a user has added to the model is passed over.
    pub fn named(&mut self, name: &str, value: &str) -> Result<()> {
        if !self.is_name(name) {
            return self.pass_over(&format!("{name} {value}"));
        }
        let value = match value {
            _ if value.eq_ignore_ascii_case("true") => 1.0,
            _ if value.eq_ignore_ascii_case("false") => 0.0,
            "" => return Err(self.error(format!("{name} has no value"))),
            _ => value.parse().map_err(|_| self.error(format!("{name} is {}, not 0 or 1", quote(value))))?,
        };
        let Some((letter, coordinates)) = name.split_once('_') else { return self.numbered(&name[1..], value) };
        let shape = &self.model.shape;
        let from_zero = |at: &str| at.parse().map_or(usize::MAX, |at: usize| at.wrapping_sub(1));
        let cell: Vec<usize> = coordinates.split('_').take(shape.dimensions() + 1).map(from_zero).collect();
        if !shape.contains(&cell) || !letter.to_ascii_lowercase().starts_with(self.model.letter()) {
            return Err(self.error(format!("{} is no variable of this model of {shape}", quote(name))));
        }
        self.set(shape.index(&cell) as u32, value)
    }

    /// Takes the value of a variable by its number, from 1. Those past the cells are the helpers of clauses.
    pub fn numbered(&mut self, number: &str, value: f64) -> Result<()> {
        let all = self.variables();
        let cause =
            || format!("{} is none of the model's {all} variables; is this the answer to another?", quote(number));
        let number = number.parse().ok().filter(|number| (1..=all).contains(number));
        let number: u32 = number.ok_or_else(|| self.error(cause()))?;
        self.expect_board();
        if number <= self.model.variables { self.set(number - 1, value) } else { Ok(()) }
    }

    /// How many variables the model has, with its helpers.
    pub fn variables(&self) -> u32 {
        self.numbered.unwrap_or(0).max(self.model.variables)
    }

    pub fn set(&mut self, cell: u32, value: f64) -> Result<()> {
        // Some lists of boards have nothing between them.
        if self.open.values == self.model.variables && self.open.first == Some(cell) {
            self.close()?;
        }
        let (name, is_one) = (self.model.name(cell), (value - 1.0).abs() < TOLERANCE);
        if self.given.put(cell as usize) {
            let how = if self.ones[cell as usize] == is_one { "twice" } else { "both as 0 and as 1" };
            return Err(self.error(format!("{name} is given {how}")));
        }
        let is_whole = is_one || value.abs() < TOLERANCE;
        if !is_whole {
            self.open.fraction.get_or_insert((self.place, cell, value));
        }
        self.ones.set(cell as usize, is_one);
        self.open.first.get_or_insert(cell);
        self.open.values += 1;
        self.open.has_zero |= value == 0.0;
        self.expect_board();
        Ok(())
    }

    /// There is a board here, even if no value follows: some solvers list only the ones.
    pub fn expect_board(&mut self) {
        self.open.exists = true;
    }

    pub fn has_board(&self) -> bool {
        self.open.exists
    }

    pub fn number(&self, word: &str) -> Result<f64> {
        word.parse().map_err(|_| self.error(format!("expected a number, found {}", quote(word))))
    }

    /// Takes the objective of the open board, or else of the next.
    pub fn objective(&mut self, word: &str) -> Result<()> {
        self.open.has_objective = true;
        self.claim(Claim::Objective(self.number(word)?));
        Ok(())
    }

    /// Takes a bound on the objective.
    pub fn bound(&mut self, word: &str) -> Result<()> {
        let bound = self.number(word)?;
        self.transcript.bounds.extend(Some(bound).filter(|bound| !bound.is_nan()));
        Ok(())
    }

    pub fn has_objective(&self) -> bool {
        self.open.has_objective
    }

    /// Adds a claim about the open board, or else about the next. If none follows, it is about the last.
    pub fn claim(&mut self, claim: Claim) {
        self.transcript.claims.push((self.transcript.ends.len(), claim));
    }

    /// Adds a claim about the latest board, or if there has been none, about the first.
    pub fn claim_latest(&mut self, claim: Claim) {
        let board = self.transcript.ends.len().saturating_sub(usize::from(!self.open.exists));
        self.transcript.claims.push((board, claim));
    }

    pub fn status(&mut self, status: Status) {
        match status {
            Status::Optimal => self.claim(Claim::Optimal),
            Status::Infeasible => self.transcript.is_infeasible = true,
            Status::Other => {}
        }
    }

    /// Ends the open board, if there is one.
    pub fn close(&mut self) -> Result<()> {
        if !self.open.exists {
            return Ok(());
        }
        let (Open { values, has_zero, fraction, .. }, all) = (take(&mut self.open), self.model.variables);
        if let Some((place, cell, value)) = fraction {
            return Err(self.source.error_at(place, format!("{} is {value}, not 0 or 1", self.model.name(cell))));
        }
        // Some solvers list only the ones, but none lists only some of the zeros.
        if has_zero && values < all {
            let cause = format!("the board has values for {values} of the model's {all} cells");
            return Err(self.error(format!("{cause}; is it cut short, or the answer to another model?")));
        }
        self.transcript.ones.extend(self.ones.ones().map(|cell| cell as u32));
        self.transcript.ends.push(self.transcript.ones.len());
        self.forget_values();
        Ok(())
    }

    /// Ends a board of a solver that prints its values whatever its status is.
    pub fn close_with(&mut self, status: Status) -> Result<()> {
        self.status(status);
        if status != Status::Infeasible {
            return self.close();
        } else if self.open.values == 0 || self.open.fraction.is_some() {
            self.forget_values();
        } else {
            self.open.has_zero = false;
            self.claim(Claim::Leftover);
        }
        self.close()
    }

    fn forget_values(&mut self) {
        self.open = Open::default();
        self.given.clear();
        self.ones.clear();
    }

    /// For a status which says that the values under it are no solution, though there may be one.
    pub fn stopped(&self, status: &str) -> Error {
        self.error(format!("the solver stopped with no solution: its status is {}", quote(status)))
    }

    pub fn finish(mut self) -> Result<Transcript> {
        self.close()?;
        let mut transcript = self.transcript;
        match transcript.ends.len().checked_sub(1) {
            Some(last) => transcript.claims.iter_mut().for_each(|(board, _)| *board = last.min(*board)),
            None if transcript.is_infeasible || !transcript.unchecked.is_empty() => transcript.claims.clear(),
            None => {
                let cause = format!("it gives no values for the model's variables, such as {}", self.model.name(0));
                return Err(self.source.error(cause));
            }
        }
        transcript.claims.sort_unstable_by_key(|claim| claim.0);
        transcript.remark = match self.unread {
            (_, 0) => None,
            (first, 1) => Some(format!("{first}, which was passed over")),
            (first, all) => Some(format!("{first}, and {} more like it, which were passed over", all - 1)),
        };
        Ok(transcript)
    }
}
