//! The output of the SAT, MaxSAT and pseudo-Boolean competitions, and bare literals as MiniSat writes them.
//!
//! ```text
//! o 1
//! s OPTIMUM FOUND
//! v -1 2 -3 -4 0        or  v -x1 x2 -x3 -x4        or  v 0100
//! ```
//!
//! Most solvers print an objective before its board, but clasp on WCNF prints it after. Whichever
//! comes first in a file settles that.

use linefree_read::{is_digits, quote};
use linefree_run::Result;

use super::pairs;
use super::reader::{Reader, is_comment, words};
use super::status::Status;
use super::transcript::Claim;

/// A word of more digits is no variable's number.
const MAX_DIGITS: usize = 9;

fn literals(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|letter: char| letter.is_whitespace() || "[],".contains(letter)).filter(|word| !word.is_empty())
}

fn is_bare(reader: &Reader, line: &str) -> bool {
    let is_integer = |word: &str| word.parse::<i64>().is_ok() || is_digits(word);
    !reader.has_names && literals(line).next().is_some() && literals(line).all(is_integer)
}

fn is_own(reader: &Reader, line: &str) -> bool {
    matches!(line.split_whitespace().next(), Some("s" | "v" | "o")) || line == "SAT" || is_bare(reader, line)
}

pub(super) fn read(reader: &mut Reader) -> Result<bool> {
    if !reader.peek().is_some_and(|line| is_own(reader, line)) {
        return Ok(false);
    }
    reader.close()?;
    reader.recognise("the output of a SAT, MaxSAT or pseudo-Boolean solver");
    let mut run = Run { first_board: reader.transcript.ends.len(), objective_leads: None, waiting: None };
    while let Some(line) = reader.peek() {
        if !is_own(reader, line) && !is_comment(line) && reader.names_any(line) {
            break;
        }
        reader.next_line();
        run.line(reader, line)?;
    }
    reader.close()?;
    if let Some((value, _)) = run.waiting {
        reader.claim_latest(Claim::Objective(value));
    }
    Ok(true)
}

struct Run<'a> {
    first_board: usize,
    objective_leads: Option<bool>,
    /// The objective that waits for its board, and its line.
    waiting: Option<(f64, &'a str)>,
}

impl<'a> Run<'a> {
    fn line(&mut self, reader: &mut Reader<'a>, line: &'a str) -> Result<()> {
        match words(line)[..] {
            ["v", ..] => self.values(reader, &line[1..])?,
            _ if is_bare(reader, line) => self.values(reader, line)?,
            ["o", value, ..] => self.objective(reader, reader.number(value)?, line)?,
            ["s", ..] | ["SAT" | "UNSAT"] => self.status(reader, line)?,
            ["c", "Answer:", _] => reader.close()?,
            ["c", "Optimization", ":", value] => reader.claim_latest(Claim::Objective(reader.number(value)?)),
            _ => pairs::read_line(reader, line)?,
        }
        Ok(())
    }

    fn objective(&mut self, reader: &mut Reader<'a>, value: f64, line: &'a str) -> Result<()> {
        reader.close()?;
        if !*self.objective_leads.get_or_insert(true) {
            reader.claim_latest(Claim::Objective(value));
        } else if let Some((earlier, line)) = self.waiting.replace((value, line))
            && earlier < value
        {
            // A worse objective is only progress, but a better one speaks of a board that the file lacks.
            let claim = format!("{}, the objective of a board that the file lacks; add that board", quote(line));
            reader.transcript.unchecked = vec![claim];
        }
        Ok(())
    }

    fn status(&mut self, reader: &mut Reader, line: &str) -> Result<()> {
        reader.close()?;
        let boards = reader.transcript.ends.len() - self.first_board;
        match (&words(line)[..], Status::of(line)) {
            (["s", "SOLUTIONS", "0"], _) | (_, Status::Infeasible) if boards == 0 => reader.status(Status::Infeasible),
            (["s", "SOLUTIONS", count], _) if count.parse() != Ok(boards) => {
                return Err(reader.error(format!("it counts {count} solutions and lists {boards}; is it cut short?")));
            }
            // A solver that lists boards ends so when it has shut them all out.
            (["s", "SOLUTIONS", _], _) | (_, Status::Infeasible) => reader.transcript.is_exhausted = true,
            (_, Status::Optimal) if self.waiting.is_some() || boards == 0 => reader.claim(Claim::Optimal),
            (_, Status::Optimal) => reader.transcript.has_optimum = true,
            (["SAT"] | ["s", "SATISFIABLE" | "UNKNOWN"], _) => {}
            _ => reader.pass_over(line)?,
        }
        Ok(())
    }

    fn values(&mut self, reader: &mut Reader, text: &str) -> Result<()> {
        self.objective_leads.get_or_insert(false);
        if let Some((value, _)) = self.waiting.take() {
            reader.claim(Claim::Objective(value));
        }
        let (word, cells) = (text.trim(), reader.model.variables as usize);
        let is_no_literal = word.starts_with('0') || word.len() >= cells || word.len() > MAX_DIGITS;
        if !reader.has_board() && word.len() > 1 && is_no_literal && word.bytes().all(|byte| b"01".contains(&byte)) {
            return bits(reader, word);
        }
        reader.expect_board();
        let mut words = literals(text);
        for word in words.by_ref() {
            if word == "0" {
                reader.close()?;
                break;
            }
            literal(reader, word)?;
        }
        words
            .next()
            .map_or(Ok(()), |word| Err(reader.error(format!("{} follows the 0 that ends a board", quote(word)))))
    }
}

fn bits(reader: &mut Reader, bits: &str) -> Result<()> {
    let (given, all) = (bits.len(), reader.variables());
    if !(reader.model.variables as usize..=all as usize).contains(&given) {
        let cause = format!("it has {given} bits for the model's {all} variables");
        return Err(reader.error(format!("{cause}; is it cut short, or the answer to another model?")));
    }
    (0..reader.model.variables).zip(bits.bytes()).try_for_each(|(cell, bit)| reader.set(cell, (bit - b'0').into()))?;
    reader.close()
}

/// Takes `7`, `-7`, `x7`, `-x7` or `~x7`.
pub(super) fn literal(reader: &mut Reader, word: &str) -> Result<()> {
    let (variable, value) = word.strip_prefix(['-', '~']).map_or((word, 1.0), |variable| (variable, 0.0));
    let number = variable.strip_prefix(['x', '+']).unwrap_or(variable);
    if !is_digits(number) {
        return Err(reader.error(format!("{} is not a literal", quote(word))));
    }
    reader.numbered(number, value)
}
