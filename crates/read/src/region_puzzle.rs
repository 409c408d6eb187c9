//! A region puzzle from what its formats give: a label for each square or the walls, the stars, and a player's marks.

use std::borrow::Cow;

use itertools::Itertools;
use linefree_model::queens::{QueensProblem, Regions, Square};
use linefree_run::Result;
use rustc_hash::FxHashMap;

use crate::Source;
use crate::context::Context;

/// The labels of squares in no region, on a board that has regions enough without them.
const OUTSIDE: [&str; 2] = ["@", "#"];

/// The labels of a puzzle of side `n` that are not regions, if any.
pub fn are_outside(labels: &[&str], n: usize) -> &'static [&'static str] {
    if labels.len() > n { &OUTSIDE } else { &[] }
}

/// `words` are the labels of the n * n squares. Errors blame `top`.
pub fn of_labels<'a>(
    source: &Source,
    top: &str,
    n: usize,
    words: impl Iterator<Item = &'a str> + Clone,
) -> Result<QueensProblem> {
    let mut labels = words.clone().unique().take(2 * n + 1).collect_vec();
    if labels.len() > 2 * n {
        return Err(source.error_at(top, format!("a puzzle of {n} rows needs {n} regions, not over {}", 2 * n)));
    }
    let outside = are_outside(&labels, n);
    labels.retain(|label| !outside.contains(label));
    let numbers: FxHashMap<&str, u32> = labels.iter().copied().zip(0..).collect();
    let squares = words.map(|word| numbers.get(word).copied().unwrap_or(Regions::OUTSIDE)).collect();
    of_regions(
        source,
        top,
        n,
        Regions { labels: labels.into_iter().map(|label| unescape(label).into()).collect(), squares },
    )
}

pub fn of_regions(source: &Source, top: &str, n: usize, regions: Regions) -> Result<QueensProblem> {
    let (mut problem, found) =
        (QueensProblem::new(n).map_err(|cause| source.error_at(top, cause.0))?, regions.labels.len());
    if found != n {
        let is_cased = regions.labels.iter().unique_by(|label| label.to_lowercase()).count() == n;
        let advice = if is_cased { "; a capital letter is another label than a small one" } else { "" };
        return Err(source.error_at(top, format!("a puzzle of {n} rows needs {n} regions, not {found}{advice}")));
    }
    problem.regions = Some(regions);
    Ok(problem)
}

fn unescape(word: &str) -> Cow<'_, str> {
    let decoded = word.contains('\\').then(|| serde_json::from_str(&format!("\"{word}\"")).ok()).flatten();
    decoded.map_or(Cow::Borrowed(word), Cow::Owned)
}

/// Whether these queens solve the puzzle that they are stored with, and so are no part of it as a problem to solve.
pub fn is_answer(puzzle: &QueensProblem, queens: &[Square]) -> bool {
    let mut solved = puzzle.clone();
    solved.queens = queens.to_vec();
    queens.len() == solved.n.saturating_mul(solved.per_row()) && solved.check_given().is_ok()
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Open,
    RuledOut,
    Star,
}

/// Adds a player's mark for each square, as moves. A finished game is passed over by those who are to solve it.
pub fn add_marks(context: &Context, puzzle: &mut QueensProblem, marks: &[Mark]) {
    let marked =
        |kind: Mark| puzzle.squares().zip(marks).filter(move |(_, mark)| **mark == kind).map(|(square, _)| square);
    let (stars, ruled_out) = (marked(Mark::Star).collect_vec(), marked(Mark::RuledOut).collect_vec());
    if !context.wants_answers && is_answer(puzzle, &stars) {
        context.pass_over("marks");
    } else {
        (puzzle.queens, puzzle.blocked) = (stars, ruled_out);
    }
}
