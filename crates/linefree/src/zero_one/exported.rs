//! What a model file says that an answer to it depends on.
//!
//! The header gives the problem. The objective is not in it: the same three queens are 3 in LP,
//! -3 in OPB, and in WCNF the number of the other cells. So that is read from the file's body,
//! which also keeps it right for MPS files that maximise with `OBJSENSE`.

use linefree_read::Source;
use linefree_run::Result;

use super::header;
use super::model::Subject;

/// The objective of a model file, in terms of the variables of the cells.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Objective {
    None,
    Ones,
    NegatedOnes,
    Zeros,
}

impl Objective {
    pub fn value(self, ones: usize, cells: u32) -> i64 {
        match self {
            Self::None => 0,
            Self::Ones => ones as i64,
            Self::NegatedOnes => -(ones as i64),
            Self::Zeros => i64::from(cells) - ones as i64,
        }
    }

    /// How many variables are 1 where it has this value.
    pub fn ones(self, value: f64, cells: u32) -> f64 {
        match self {
            Self::None | Self::Ones => value,
            Self::NegatedOnes => -value,
            Self::Zeros => f64::from(cells) - value,
        }
    }
}

/// A model file.
pub(crate) struct Exported {
    pub subject: Subject,
    pub objective: Objective,
    /// If the file numbers its variables, how many it has, with the helpers of its clauses.
    pub numbered: Option<u32>,
}

/// Reads a model file, or gives `None` if the file has no header of ours.
pub(crate) fn read_subject(source: &Source) -> Result<Option<Exported>> {
    let Some((subject, comment)) = header::read(source)? else { return Ok(None) };
    let lines = || source.text().lines().map(str::trim_start);
    let after = |start: &str| lines().find_map(|line| line.strip_prefix(start)?.split_whitespace().next());
    let count = |start: &str| after(start).and_then(|word| word.parse().ok());
    let (maximising, numbered) = match comment {
        "c" if after("p ") == Some("cnf") => (Objective::None, count("p cnf")),
        "c" => (Objective::Zeros, count("p wcnf").or_else(|| largest_variable(lines()))),
        "*" if lines().any(|line| line.starts_with("OBJSENSE")) => (Objective::Ones, None),
        "*" => (Objective::NegatedOnes, count("* #variable=")),
        _ => (Objective::Ones, None),
    };
    let objective = match subject {
        Subject::Most { .. } => maximising,
        Subject::Stones { .. } if maximising != Objective::None => Objective::Ones,
        _ => Objective::None,
    };
    Ok(Some(Exported { subject, objective, numbered }))
}

/// In WCNF with no header, where each clause starts with its weight.
fn largest_variable<'a>(lines: impl Iterator<Item = &'a str>) -> Option<u32> {
    let literals = lines.filter(|line| !line.starts_with('c')).flat_map(|clause| clause.split_whitespace().skip(1));
    literals.filter_map(|literal| literal.trim_start_matches('-').parse().ok()).max()
}
