//! The few things in a title or a comment that would change the problem.
//!
//! `Star Battle, two stars` and `no 3 in a row` state the rule of the boards below them. `A toroidal board` and
//! `no three in line` may, so a check asks. `Daily puzzle, 12 May` says nothing.

use std::collections::BTreeMap;

use itertools::Itertools;

/// A line of more words is no title, and only its start is looked at.
const MAX_WORDS: usize = 1000;
/// How the words begin beside which stars may be a rating.
const RATINGS: &[&str] = &["difficult", "rate", "rating", "review", "score"];
/// How the words begin that call squares blocked.
const BARRING: &[&str] = &["block", "forbid", "exclu", "remov", "hole", "wall", "obstacle"];

/// Titles by their address in the text, each with the number that it states.
type Numbered<'a> = BTreeMap<usize, (&'a str, Option<usize>)>;

#[derive(Default)]
pub struct Titles<'a> {
    /// Those that speak of a number of stars. The number is left out where it may be a rating.
    pub stars: Numbered<'a>,
    /// Those that give the length of a forbidden row.
    pub k: Numbered<'a>,
    /// One that speaks of another rule of stones.
    pub other_rule: Option<&'a str>,
    pub torus: Option<&'a str>,
    /// One that calls a list of squares blocked.
    pub not_queens: Option<&'a str>,
    /// Whether a heading puts the column of a square before its row.
    pub columns_first: bool,
}

impl<'a> Titles<'a> {
    pub fn heed(&mut self, title: &'a str) {
        let lower = title.to_lowercase().replace(['★', '☆', '⭐'], " star ");
        let words = lower.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
        let words = words.take(MAX_WORDS).collect_vec();
        let has = |starts: &[&str]| words.iter().any(|word| starts.iter().any(|start| word.starts_with(start)));
        let (mut stars, mut lengths) = (vec![], vec![]);
        for at in 0..words.len() {
            match words[at..] {
                [count, "star" | "stars", ..] => stars.extend(small_number(count)),
                ["k", count, ..] if lower.contains('=') => lengths.extend(small_number(count)),
                ["no", count, "in", "a", "row", ..] => lengths.extend(small_number(count)),
                ["avoiding" | "collinear", ..]
                | ["no", _, "in" | "on", "line", ..]
                | ["in" | "on", "a", "line", ..] => {
                    self.other_rule = Some(title);
                }
                [first, "row", ..] if first.starts_with("col") => self.columns_first = true,
                _ => {}
            }
        }
        let address = title.as_ptr().addr();
        if let Some(&first) = stars.first() {
            let is_rule = stars.iter().all_equal() && (first == 1 || !has(RATINGS));
            self.stars.insert(address, (title, is_rule.then_some(first)));
        }
        if let Ok(&k @ 2..) = lengths.iter().all_equal_value() {
            self.k.insert(address, (title, Some(k)));
        }
        self.torus = has(&["torus", "toroidal"]).then_some(title).or(self.torus);
        self.not_queens = has(BARRING).then_some(title).or(self.not_queens);
    }
}

/// The last of these titles that stands above `top`.
pub fn last_above<'a>(titles: &Numbered<'a>, top: &str) -> Option<(&'a str, Option<usize>)> {
    titles.range(..top.as_ptr().addr()).next_back().map(|(_, title)| *title)
}

fn small_number(word: &str) -> Option<usize> {
    let spelled = ["one", "two", "three", "four", "five", "six"].iter().position(|name| *name == word);
    spelled.map(|at| at + 1).or(word.parse().ok()).filter(|number| (1..=10).contains(number))
}
