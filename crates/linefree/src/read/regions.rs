//! Region puzzles: n rows of n labels, n of them different.

use std::borrow::Cow;

use linefree_model::queens::{QueensProblem, Regions};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Source;
use crate::Result;

/// Whether rows of numbers are a region puzzle rather than lists of columns, which seldom repeat a number.
pub(super) fn are_numbered<'a, 'b: 'a>(rows: impl Iterator<Item = &'a [&'b str]> + Clone) -> bool {
    let n = rows.clone().count();
    let different = |words: &mut dyn Iterator<Item = &&str>| words.collect::<FxHashSet<_>>().len();
    n > 2
        && rows.clone().all(|row| row.len() == n)
        && different(&mut rows.clone().flatten()) == n
        && 2 * rows.filter(|row| different(&mut row.iter()) < n).count() > n
}

pub(super) fn board<'a, 'b: 'a>(
    source: &Source,
    rows: impl Iterator<Item = &'a [&'b str]> + Clone,
) -> Result<QueensProblem> {
    let n = rows.clone().count();
    let mut regions = Regions { labels: vec![], squares: vec![] };
    let mut numbers = FxHashMap::default();
    for row in rows {
        if row.len() != n {
            let cause = format!("this row has {} labels, but the puzzle has {n} rows", row.len());
            return Err(source.error_at(row.first().unwrap_or(&""), cause));
        }
        for word in row {
            let number = *numbers.entry(unescape(word.trim())).or_insert_with_key(|label| {
                regions.labels.push(label.to_string());
                regions.labels.len() as u32 - 1
            });
            regions.squares.push(number);
        }
    }
    if regions.labels.len() != n {
        return Err(source.error(format!("a puzzle of {n} rows needs {n} regions, not {}", regions.labels.len())));
    }
    let mut problem = QueensProblem::new(n).map_err(|cause| source.error(cause.0))?;
    problem.regions = Some(regions);
    Ok(problem)
}

fn unescape(word: &str) -> Cow<'_, str> {
    let decoded = word.contains('\\').then(|| serde_json::from_str(&format!("\"{word}\"")).ok()).flatten();
    decoded.map_or(Cow::Borrowed(word), Cow::Owned)
}
