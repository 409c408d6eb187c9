//! Other solvers' answers to our models.
//!
//! Solvers print either named values (HiGHS, MiniZinc and most MIP solvers) or signed variable
//! numbers (SAT, MaxSAT and pseudo-Boolean solvers). Either way the answer becomes a set of cells,
//! and that is checked against the rules of the puzzle, not against the model's constraints: a
//! fault in the export cannot vouch for itself.

use linefree_model::queens::{MostBound, MostQueens, MostStatus, QueensAnswer, Square};
use linefree_model::{Cell, Report, Verdict, Violation};
use rustc_hash::FxHashMap;

use super::queens::check_queens;
use crate::Result;
use crate::read::{Source, quote};
use crate::zero_one::model::{Goal, Model, Subject};

/// How far a MIP solver's value may be from 0 or 1.
const TOLERANCE: f64 = 1e-4;

#[derive(Default)]
struct Answer {
    values: FxHashMap<u32, bool>,
    objective: Option<f64>,
}

struct Reader<'a> {
    source: &'a Source,
    model: &'a Model,
    answers: Vec<Answer>,
    current: Answer,
    /// Whether the solver says that its board is optimal, that there is none, or that it has a board.
    optimal: bool,
    unsolvable: bool,
    solved: bool,
}

/// Checks each board in a solver's output.
pub(super) fn check_answers(source: &Source, subject: Subject) -> Result<Vec<Result<Verdict, Violation>>> {
    let model = Model::new(subject)?;
    let (answers, current) = Default::default();
    let mut reader =
        Reader { source, model: &model, answers, current, optimal: false, unsolvable: false, solved: false };
    // HiGHS repeats the names in these sections.
    let primal = |line: &&str| !line.starts_with("# Dual solution") && !line.starts_with("# Basis");
    source.text().lines().take_while(primal).try_for_each(|line| reader.line(line))?;
    reader.finish()?;
    if reader.answers.is_empty() && reader.unsolvable {
        return Ok(vec![match model.subject {
            Subject::Queens { problem } => Report::from(QueensAnswer::unsolvable(problem, "")).check(),
            _ => Ok(Verdict::default().trusted("the solver's claim that the model has no solution")),
        }]);
    } else if reader.answers.is_empty() && reader.solved {
        // A sparse file lists nothing where every variable is 0.
        reader.answers.push(reader.current);
    } else if reader.answers.is_empty() {
        return Err(source.error(format!("it gives no values for the model's variables, such as {}", model.name(0))));
    }
    let mut outcomes: Vec<_> = reader.answers.iter().map(|answer| verify(&model, answer)).collect();
    if let (Some(Ok(last)), true) = (outcomes.last_mut(), reader.optimal && model.goal != Goal::Satisfy) {
        last.unchecked.push("the solver's claim that no board is better".into());
    }
    Ok(outcomes)
}

impl Reader<'_> {
    fn line(&mut self, line: &str) -> Result<()> {
        let parts = |letter: char| letter.is_whitespace() || "=;:,\"[]{}".contains(letter);
        let words: Vec<&str> = line.split(parts).filter(|word| !word.is_empty()).collect();
        let says = |phrases: &[&str]| {
            words.len() < 6 && words.iter().any(|word| phrases.iter().any(|phrase| word.eq_ignore_ascii_case(phrase)))
        };
        match words[..] {
            _ if line.starts_with('%') || words.first() == Some(&"c") => {}
            [] => self.optimal |= line.starts_with("=========="),
            ["----------"] | ["SAT"] | ["s", "SATISFIABLE"] => self.finish()?,
            ["v", bits]
                if bits.len() >= self.model.variables.max(2) as usize && bits.bytes().all(|b| b"01".contains(&b)) =>
            {
                (0..self.model.variables)
                    .zip(bits.bytes())
                    .try_for_each(|(cell, bit)| self.set(cell, bit == b'1', line))?;
            }
            ["v", ..] => words[1..].iter().try_for_each(|word| self.literal(word))?,
            ["Objective", value] | ["Objective", "value", value] => self.current.objective = value.parse().ok(),
            ["o", value] if self.model.goal == Goal::Minimise => self.current.objective = value.parse().ok(),
            ["#", "Columns", _, "sparse"] => self.solved = true,
            _ if says(&["unsatisfiable", "unsat", "infeasible"]) => self.unsolvable = true,
            _ if says(&["optimal", "optimum"]) => self.optimal = true,
            _ if words.iter().all(|word| word.parse::<i64>().is_ok()) => {
                words.iter().try_for_each(|word| self.literal(word))?;
            }
            _ => self.named(&words)?,
        }
        Ok(())
    }

    /// Ends one board of several.
    fn finish(&mut self) -> Result<()> {
        let (given, all) = (self.current.values.len(), self.model.variables as usize);
        // Some solvers list only the ones, but none lists only some of the zeros.
        if given < all && self.current.values.values().any(|one| !one) {
            let cause = format!("it has values for {given} of the model's {all} cells");
            return Err(self.source.error(format!("{cause}; is it cut short, or the answer to another model?")));
        } else if given > 0 {
            self.answers.push(std::mem::take(&mut self.current));
        }
        Ok(())
    }

    fn set(&mut self, cell: u32, value: bool, place: &str) -> Result<()> {
        match self.current.values.insert(cell, value) {
            Some(earlier) if earlier != value => {
                Err(self.source.error_at(place, format!("{} is given both as 0 and as 1", self.model.name(cell))))
            }
            _ => Ok(()),
        }
    }

    /// Takes `7`, `-7`, `x7` or `-x7`. Variables past the cells are the encoding's helpers.
    fn literal(&mut self, word: &str) -> Result<()> {
        let (digits, value) = word.strip_prefix(['-', '~']).map_or((word, true), |rest| (rest, false));
        match digits.trim_start_matches('x').parse::<u32>() {
            Ok(number) if (1..=self.model.variables).contains(&number) => self.set(number - 1, value, word),
            Ok(_) => Ok(()),
            Err(_) => Err(self.source.error_at(word, format!("{} is not a literal", quote(word)))),
        }
    }

    /// The value is the first number after a name; in HiGHS's tables, which end in the name, it is the fourth.
    fn named(&mut self, words: &[&str]) -> Result<()> {
        let number = |word: &&str| match *word {
            "true" => Some(1.0),
            "false" => Some(0.0),
            digits => digits.parse::<f64>().ok(),
        };
        for (at, word) in words.iter().enumerate() {
            let Some(cell) = self.cell(word)? else { continue };
            let value = match at + 1 == words.len() {
                true => words.iter().filter_map(number).nth(3),
                false => words[at + 1..].iter().take(2).find_map(number),
            };
            match value {
                Some(value) if value.abs() < TOLERANCE => self.set(cell, false, word)?,
                Some(value) if (value - 1.0).abs() < TOLERANCE => self.set(cell, true, word)?,
                Some(value) => return Err(self.source.error_at(word, format!("{word} is {value}, not 0 or 1"))),
                None => return Err(self.source.error_at(word, format!("{word} has no value"))),
            }
        }
        Ok(())
    }

    /// The cell that a word names, if it is a name like ours.
    fn cell(&self, word: &str) -> Result<Option<u32>> {
        let Some((letter @ ("q" | "Q" | "x" | "X"), coordinates)) = word.split_once('_') else { return Ok(None) };
        let parsed = coordinates.split('_').map(|at| at.parse::<usize>().ok().map(|at| at.wrapping_sub(1)));
        let Some(cell) = parsed.collect::<Option<Vec<_>>>() else { return Ok(None) };
        let shape = &self.model.shape;
        if !shape.contains(&cell) || !letter.to_ascii_lowercase().starts_with(self.model.letter()) {
            return Err(self.source.error_at(word, format!("{} is no variable of this model of {shape}", quote(word))));
        }
        Ok(Some(shape.index(&cell) as u32))
    }
}

fn verify(model: &Model, answer: &Answer) -> Result<Verdict, Violation> {
    let ones = answer.values.iter().filter(|(_, one)| **one);
    let mut cells: Vec<Cell> = ones.map(|(&cell, _)| model.shape.cell(cell as usize)).collect();
    cells.sort_unstable();
    let count = cells.len();
    let wrong = |claim: String| Err(Violation::Claim(claim));
    let verdict = match &model.subject {
        Subject::Queens { problem } => {
            let queens: Vec<Square> = cells.iter().map(|cell| (cell[0] as u32, cell[1] as u32).into()).collect();
            return check_queens(problem, &queens, false);
        }
        Subject::Most { at_least: Some(least), .. } if count < *least => {
            return wrong(format!("the board holds {count} queens, and the model asks for at least {least}"));
        }
        Subject::Most { problem, .. } => {
            let (status, certificate) = (MostStatus::Feasible, MostBound::Search);
            let board =
                MostQueens { problem: problem.clone(), status, placed: count, upper_bound: count, cells, certificate };
            if let Some((first, second)) = board.clash() {
                return wrong(format!("the queens at {first} and {second} attack each other"));
            }
            Verdict::default().proved(format!("none of the {count} queens attacks another"))
        }
        Subject::Stones { at_most: Some(most), .. } | Subject::Avoid { at_most: Some(most), .. } if count > *most => {
            return wrong(format!("the board removes {count} stones, and the model allows at most {most}"));
        }
        Subject::Stones { problem, .. } => {
            check_removable(&cells, &problem.fixed, &problem.empty)?;
            let mut grid = problem.clone();
            grid.empty.extend(cells);
            grid.check_grid()?.proved(format!("the board removes {count} stones"))
        }
        Subject::Avoid { problem, .. } => {
            check_removable(&cells, &problem.fixed, &problem.empty)?;
            let mut grid = problem.clone();
            grid.empty.extend(cells);
            grid.check_grid()?.proved(format!("the board removes {count} stones"))
        }
    };
    match answer.objective {
        Some(stated) if (stated - count as f64).abs() >= 0.5 => {
            wrong(format!("the objective is stated as {stated}, but the board gives {count}"))
        }
        _ => Ok(verdict),
    }
}

fn check_removable(sorted: &[Cell], fixed: &[Cell], empty: &[Cell]) -> Result<(), Violation> {
    for (given, what) in [(fixed, "its stone must stay"), (empty, "it holds no stone")] {
        if let Some(cell) = given.iter().find(|cell| sorted.binary_search(cell).is_ok()) {
            return Err(Violation::Claim(format!("cell {cell} is removed, but {what}")));
        }
    }
    Ok(())
}
